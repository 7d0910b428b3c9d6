"""Checks and damage sums that explain themselves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from msgspec import Struct, structs

from rollwright.engine.base.core_rules import CALLED_MODIFIER
from rollwright.engine.base.rules import Rule
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.mechanics.house_rules import Situation, in_play
from rollwright.events.audience import narrowest
from rollwright.events.catalogue import CheckResolved, DamageStepped, DiceKept, ModifierApplied, NeedsTold, Prose


@dataclass(frozen=True)
class Modifier:
    rule: Rule
    value: int
    label: str = ""
    suppressed: str | None = None

    def unless(self, blocked: bool, reason: str) -> "Modifier":
        """If `blocked`, the modifier is still listed, with the reason that it does not count."""
        return replace(self, suppressed=reason) if blocked and not self.suppressed else self

    def applied(self, check: str) -> ModifierApplied:
        return ModifierApplied(check, self.rule.id, self.value, self.label, self.suppressed)


class Cap(NamedTuple):
    """Bounds on the sum of a check's modifiers."""

    rule: Rule
    low: int
    high: int


class Terms(Struct, frozen=True):
    """All that went into a check before its dice, so that it can be made again."""

    name: str
    piece: str
    base: int
    label: Prose
    modifiers: tuple[ModifierApplied, ...]
    against: str | None

    @property
    def value(self) -> int:
        return self.base + sum(modifier.value for modifier in self.modifiers if not modifier.suppressed)


class Check:
    """Making one records its modifiers, with the table's house rules and the sender's one-off ones.

    Then `roll`, and `resolve`.
    """

    def __init__(
        self,
        name: str,
        piece: Piece[Any],
        base: int,
        label: str = "",
        modifiers: Iterable[Modifier | None] = (),
        against: Piece[Any] | None = None,
        cap: Cap | None = None,
        situation: Situation | None = None,
    ) -> None:
        listed = [each.applied(name) for each in modifiers if each]
        for rule, excepted in in_play(name, piece, against, situation or Situation()):
            listed.append(ModifierApplied(name, rule.id, rule.value, "", "its exception holds" if excepted else None))
        for called in piece.table.called:
            if called.check == name:
                listed.append(ModifierApplied(name, CALLED_MODIFIER.id, called.value, called.label))
        total = sum(modifier.value for modifier in listed if not modifier.suppressed)
        if cap and (excess := total - min(max(total, cap.low), cap.high)):
            listed.append(ModifierApplied(name, cap.rule.id, -excess))
        self._open(piece.table, Terms(name, piece.id, base, label, tuple(listed), against.id if against else None))

    @classmethod
    def again(cls, table: Referee, terms: Terms, *more: Modifier) -> "Check":
        check = cls.__new__(cls)
        added = (each.applied(terms.name) for each in more)
        check._open(table, structs.replace(terms, modifiers=(*terms.modifiers, *added)))
        return check

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return self._table.roll(self.terms.name, count, sides, self._audience, self.terms.piece)

    def keep(self, faces: tuple[int, ...], sides: int) -> None:
        """Show the faces of an earlier roll, which this one builds on."""
        if faces:
            self._table.emit(self._audience, DiceKept(self.terms.name, sides, faces, self.terms.piece))

    def resolve(
        self,
        score: int,
        success: bool,
        rule: Rule,
        needs: int | None = None,
        limit: int | None = None,
        using: Piece[Any] | None = None,
        critical: int | None = None,
    ) -> None:
        """`needs` is the score that succeeds. If it comes from the sheet or roll of `using`, it is as secret."""
        name, piece, base, label, _, against = structs.astuple(self.terms)
        few = narrowest(self._audience, using.sheet_audience) if using else self._audience
        shown = needs if few == self._audience else None
        self._table.emit(
            self._audience,
            CheckResolved(
                name, piece, base, self.value, score, success, rule.id, label, against, shown, limit, critical
            ),
        )
        if needs is not None and shown is None:
            self._table.emit(few, NeedsTold(piece, needs))

    def _open(self, table: Referee, terms: Terms) -> None:
        self.terms, self.value, self._table = terms, terms.value, table
        self._audience = table.piece(terms.piece).audience_against(
            table.piece(terms.against) if terms.against else None
        )
        for modifier in terms.modifiers:
            table.emit(self._audience, modifier)


class Damage:
    """The running sum of one hit, which never falls below 0.

    Each total gives away the steps before it, so once a step is secret, all later ones are.
    """

    def __init__(self, source: Piece[Any], target: Piece[Any]) -> None:
        self.total = 0
        self.source = source
        self._target = target
        self._audience = source.audience_against(target)
        self._steps = 0

    def add(self, rule: Rule, value: int, label: str = "", using: Piece[Any] | None = None) -> None:
        """`using` is the piece, other than the source, whose sheet or tracks gave the value."""
        if using:
            self._audience = narrowest(self._audience, using.sheet_audience)
        value = max(value, -self.total)
        self.total += value
        step = DamageStepped(self._target.id, self._steps, rule.id, value, self.total, label)
        self._target.table.emit(self._audience, step)
        self._steps += 1

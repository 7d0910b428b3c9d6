"""Checks and damage sums. Both log every step, so that players can see how a result was reached."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import Struct, structs

from rollwright.engine.base.normalize import spoken
from rollwright.engine.base.rules import Rule
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.mechanics.effects import Stat
from rollwright.engine.mechanics.modifiers import Modifier
from rollwright.engine.mechanics.situations import OPPONENT, Situation
from rollwright.events.audience import narrowest
from rollwright.events.catalogue import CheckResolved, DamageStepped, DiceKept, ModifierApplied, NeedsTold, Prose


class Cap(NamedTuple):
    """The lowest and highest total that a check's modifiers may have, and the rule that says so."""

    rule: Rule
    low: int
    high: int


class Terms(Struct, frozen=True):
    """Everything that went into a check before its dice. Save `check.terms` to repeat it with `Check.again`."""

    name: str
    piece: str
    base: int
    label: Prose
    modifiers: tuple[ModifierApplied, ...]
    against: str | None

    @property
    def value(self) -> int:
        """The base plus the modifiers that count."""
        return self.base + sum(modifier.value for modifier in self.modifiers if not modifier.suppressed)


class Check:
    """A roll that succeeds or fails, such as an attack or a skill test.

    Create it, call `roll`, read the dice by your game's rules, and call `resolve`:

        check = Check("strike", actor, actor.sheet.skill, "Skill", [Modifier(AIMED, 1)])
        hits = sum(face >= 5 for face in check.roll(check.value, 6))
        check.resolve(hits, hits > 0, POOL)

    Creating it logs the modifiers, including those from abilities, house rules and one-off modifiers. `value` is
    then the base plus the modifiers that count. The arguments are:

    - `name`: the name of the check, which must be in the command's `checks`.
    - `piece`: the piece that rolls.
    - `base`: the number before modifiers, such as a skill or a dice pool. `label` says where it comes from.
    - `modifiers`: the game's modifiers. Any None is skipped.
    - `against`: the opposing piece. Seats that cannot see it do not see the check.
    - `cap`: limits on the total of the modifiers.
    - `situation`: the item in use, and the details that effects can match.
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
        own = [each for each in modifiers if each]
        listed = [each.applied(name) for each in (*own, *Stat(name, piece, base, against, situation, own).modifiers)]
        total = sum(modifier.value for modifier in listed if not modifier.suppressed)
        if cap and (excess := total - min(max(total, cap.low), cap.high)):
            listed.append(ModifierApplied(name, cap.rule.id, -excess))
        self._start(piece.table, Terms(name, piece.id, base, label, tuple(listed), against.id if against else None))

    @classmethod
    def again(cls, table: Referee, terms: Terms, *more: Modifier) -> "Check":
        """Repeat an earlier check from its `terms`, as for a reroll, with any `more` modifiers added."""
        check = cls.__new__(cls)
        added = (each.applied(terms.name) for each in more)
        check._start(table, structs.replace(terms, modifiers=(*terms.modifiers, *added)))
        return check

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        """Roll and log `count` dice with `sides` sides, and return their faces."""
        return self._table.roll(self.terms.name, count, sides, self._audience, self.terms.piece)

    def keep(self, faces: tuple[int, ...], sides: int) -> None:
        """Log the faces that are kept from an earlier roll, such as the hits when only the misses are rerolled."""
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
        """Log the result of the check.

        - `score` is how well it went, such as degrees of success or hits, and `rule` is the rule for reading the dice.
        - `needs` is the score needed to succeed. If it comes from another piece's sheet or roll, pass that piece as
          `using`, and it is shown only to those who can see that sheet.
        - `limit` is the highest score allowed.
        - `critical` is the roll at or above which the dice succeed regardless of the score.
        """
        name, piece, base, label, _, against = structs.astuple(self.terms)
        needs_audience = narrowest(self._audience, using.sheet_audience) if using else self._audience
        shown = needs if needs_audience == self._audience else None
        self._table.emit(
            self._audience,
            CheckResolved(
                name, piece, base, self.value, score, success, rule.id, label, against, shown, limit, critical
            ),
        )
        if needs is not None and shown is None:
            self._table.emit(needs_audience, NeedsTold(piece, needs))

    def _start(self, table: Referee, terms: Terms) -> None:
        self.terms, self.value, self._table = terms, terms.value, table
        self._audience = table.piece(terms.piece).audience_against(
            table.piece(terms.against) if terms.against else None
        )
        for modifier in terms.modifiers:
            table.emit(self._audience, modifier)


class Damage:
    """The running total of one hit by `source` on `target`. Call `add` for each step, then read `total`.

    It only logs the sum: the game applies the total to the target's tracks. The total never falls below 0. A later
    total would reveal the earlier steps, so once one step is secret, all the later ones are secret too.
    """

    def __init__(self, source: Piece[Any], target: Piece[Any]) -> None:
        self.total = 0
        self.source = source
        self._target = target
        self._audience = source.audience_against(target)
        self._steps = 0

    def add(self, rule: Rule, value: int, label: str = "", using: Piece[Any] | None = None) -> None:
        """Add one step, such as the roll, or armour as a negative `value`.

        If the value comes from the sheet or tracks of a piece other than the source, pass that piece as `using`. The
        step is then shown only to those who can see that sheet.
        """
        if using:
            self._audience = narrowest(self._audience, using.sheet_audience)
        value = max(value, -self.total)
        self.total += value
        step = DamageStepped(self._target.id, self._steps, rule.id, value, self.total, label)
        self._target.table.emit(self._audience, step)
        self._steps += 1

    def add_modifier(self, modifier: Modifier, using: Piece[Any] | None = None) -> None:
        """Add one of a `Stat`'s modifiers as a step. One that does not count is logged as 0, with the reason."""
        value, label = (0, modifier.suppressed) if modifier.suppressed else (modifier.value, modifier.label)
        self.add(modifier.rule, value, label, self._target if modifier.source == OPPONENT else using)

    def explain(self, stat: Stat, using: Piece[Any] | None = None) -> None:
        """Log how a stat such as penetration was changed, as steps of 0 that each give its new value."""
        for modifier, value in stat.running_totals():
            label = ", ".join(filter(None, (modifier.label, f"{spoken(stat.name)} {value}")))
            self.add_modifier(replace(modifier, value=0, label=label), using)

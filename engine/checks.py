"""Checks and damage sums that explain themselves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rollwright.engine.core_rules import CALLED_MODIFIER
from rollwright.engine.piece import Piece
from rollwright.engine.rules import Rule
from rollwright.events.audience import narrowest
from rollwright.events.catalogue import CheckResolved, DamageStepped, ModifierApplied


@dataclass(frozen=True)
class Modifier:
    rule: Rule
    value: int
    label: str = ""
    suppressed: str | None = None

    def unless(self, blocked: bool, reason: str) -> "Modifier":
        """If `blocked`, the modifier is still listed, with the reason that it does not count."""
        return replace(self, suppressed=reason) if blocked and not self.suppressed else self


class Cap(NamedTuple):
    """Bounds on the sum of a check's modifiers."""

    rule: Rule
    low: int
    high: int


class Check:
    """Making one records its modifiers, the sender's one-off ones included. Then `roll`, and `resolve`."""

    def __init__(
        self,
        name: str,
        piece: Piece[Any],
        base: int,
        label: str = "",
        modifiers: Iterable[Modifier | None] = (),
        against: Piece[Any] | None = None,
        cap: Cap | None = None,
    ) -> None:
        self._name, self._piece, self._against, self._label = name, piece, against, label
        self.base = self.value = base
        for modifier in filter(None, modifiers):
            self._apply(modifier)
        for called in piece.table.called:
            if called.check == name:
                self._apply(Modifier(CALLED_MODIFIER, called.value, called.label))
        if cap and (excess := self.value - min(max(self.value, base + cap.low), base + cap.high)):
            self._apply(Modifier(cap.rule, -excess))

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return self._piece.roll(self._name, count, sides, self._against)

    def resolve(self, score: int, success: bool, rule: Rule) -> None:
        against = self._against.id if self._against else None
        self._emit(
            CheckResolved(
                self._name,
                self._piece.id,
                self.base,
                self.value,
                score,
                success,
                rule.id,
                self._label,
                against,
            )
        )

    def _apply(self, modifier: Modifier) -> None:
        self._emit(ModifierApplied(self._name, modifier.rule.id, modifier.value, modifier.label, modifier.suppressed))
        if not modifier.suppressed:
            self.value += modifier.value

    def _emit(self, event: ModifierApplied | CheckResolved) -> None:
        self._piece.table.emit(self._piece.audience_against(self._against), event)


class Damage:
    """The running sum of one hit, which never falls below 0.

    Each total gives away the steps before it, so once a step is secret, all later ones are.
    """

    def __init__(self, source: Piece[Any], target: Piece[Any]) -> None:
        self.total = 0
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

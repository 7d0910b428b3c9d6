"""Positions, which are whole numbers, so that no distance needs rounding."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from math import isqrt
from typing import NamedTuple

from rollwright.engine.base.fields import Length
from rollwright.engine.base.refusal import invalid
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of


def position(table: Referee, typed: Sequence[Length] | None, field: str = "at") -> tuple[int, ...] | None:
    """A typed position as it is stored."""
    if typed is None:
        return None
    scale, unit = system_of(table).scale, system_of(table).unit
    if any((length * scale).denominator != 1 for length in typed):
        raise invalid(f"positions go in steps of {Length(1, scale).stored()} {unit}", field)
    return tuple(int(length * scale) for length in typed)


def squared_distance(one: Sequence[int] | None, other: Sequence[int] | None) -> int | None:
    if one is None or other is None:
        return None
    return sum((a - b) ** 2 for a, b in zip_longest(one, other, fillvalue=0))


class Distance(NamedTuple):
    """Compare it by its square, which is exact for any two positions."""

    squared: Fraction
    label: str

    @classmethod
    def between(
        cls, table: Referee, one: Sequence[int] | None, other: Sequence[int] | None, stated: Length | None = None
    ) -> "Distance | None":
        """What the sender stated, or else what the positions give. If there are both, the label shows both."""
        measured, scale, unit = None, system_of(table).scale, system_of(table).unit
        if (squared := squared_distance(one, other)) is not None:
            whole = f"{Length(isqrt(squared), scale).stored()} {unit}"
            measured = cls(Fraction(squared, scale**2), whole if isqrt(squared) ** 2 == squared else f"over {whole}")
        if stated is None:
            return measured
        if stated < 0:
            raise invalid("expected 0 or more", "distance")
        both = f" stated, {measured.label} measured" if measured else ""
        return cls(stated * stated, f"{stated.stored()} {unit}{both}")

    def within(self, length: int | Fraction) -> bool:
        return self.squared <= length**2

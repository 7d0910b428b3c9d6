"""Positions, which are whole numbers, so that no distance needs rounding."""

from collections.abc import Sequence
from itertools import zip_longest

from rollwright.engine.fields import Length
from rollwright.engine.referee import Referee
from rollwright.engine.refusal import invalid


def position(table: Referee, typed: Sequence[Length] | None, field: str = "at") -> tuple[int, ...] | None:
    """A typed position as it is stored."""
    if typed is None:
        return None
    scale, unit = table.system.scale, table.system.unit
    if any((length * scale).denominator != 1 for length in typed):
        raise invalid(f"positions go in steps of {Length(1, scale).stored()} {unit}", field)
    return tuple(int(length * scale) for length in typed)


def squared_distance(one: Sequence[int] | None, other: Sequence[int] | None) -> int | None:
    if one is None or other is None:
        return None
    return sum((a - b) ** 2 for a, b in zip_longest(one, other, fillvalue=0))

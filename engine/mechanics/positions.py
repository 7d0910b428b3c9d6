"""Positions and distances. Positions are stored as whole numbers, so distances can be compared exactly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, zip_longest
from math import isqrt
from typing import NamedTuple

from rollwright.engine.base.fields import Length
from rollwright.engine.base.refusal import invalid
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.state.sheets import Sheet

_MOST_RINGS = 20


def position(table: Referee, typed: Sequence[Length] | None, field: str = "at") -> tuple[int, ...] | None:
    """Convert a position typed in the game's unit to the whole numbers that are stored.

    A position that is more precise than `System.scale` allows is refused, naming `field`.
    """
    if typed is None:
        return None
    scale, unit = system_of(table).scale, system_of(table).unit
    if any((length * scale).denominator != 1 for length in typed):
        raise invalid(f"positions go in steps of {Length(1, scale).stored()} {unit}", field)
    return tuple(int(length * scale) for length in typed)


def squared_distance(one: Sequence[int] | None, other: Sequence[int] | None) -> int | None:
    """The square of the distance between two stored positions, or None if either is None."""
    if one is None or other is None:
        return None
    return sum((a - b) ** 2 for a, b in zip_longest(one, other, fillvalue=0))


class Distance(NamedTuple):
    """A distance in the game's unit. Compare it with `within`.

    It is kept `squared`, because that needs no rounding. `label` is the text for players, such as "12 m".
    """

    squared: Fraction
    label: str

    @classmethod
    def between(
        cls, table: Referee, one: Sequence[int] | None, other: Sequence[int] | None, stated: Length | None = None
    ) -> "Distance | None":
        """The distance that the sender `stated`, or else the distance between two stored positions.

        Returns None if neither is known. If both are known, the stated one is used and the label shows both.
        """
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
        """Whether the distance is at most `length`, in the game's unit."""
        return self.squared <= length**2


def typed_position(table: Referee, at: Sequence[int]) -> list[int | str]:
    """A position in stored units, as a command gives it. This is the reverse of `position`."""
    return [Length(each, system_of(table).scale).stored() for each in at]


def free_spots(table: Referee, centre: tuple[int, ...], sheet: Sheet, hidden: bool) -> Iterator[tuple[int, ...]]:
    """The free spots on a grid around `centre` for pieces with this sheet, nearest first.

    Hidden pieces are only in the way of other hidden ones, because a gap would give them away.
    """
    system, shape = system_of(table), sheet.shape()
    step = max(shape.width, shape.depth or 0) + system.scale if shape else 2 * system.scale
    others = (each.at for each in table.state.pieces.values() if each.at and (hidden or not each.hidden))
    taken = {tuple((at[axis] - centre[axis] + step // 2) // step for axis in (0, 1)) for at in others}
    board = system.board(table) if system.board else None
    for ring in count():
        edge = {cell for n in range(-ring, ring + 1) for side in (-ring, ring) for cell in ((n, side), (side, n))}
        for x, y in sorted(edge - taken, key=lambda cell: (cell[0] ** 2 + cell[1] ** 2, abs(cell[1]), cell)):
            spot = (centre[0] + x * step, centre[1] + y * step, *centre[2:])
            # Far from the centre, the board is full or the centre is off it.
            if not board or ring > _MOST_RINGS or all(0 <= spot[axis] <= board[axis] for axis in (0, 1)):
                yield spot

"""Bases, boxes of terrain, and the distances between them, all in half millimetres.

Comparisons use whole numbers and are never rounded. So a result is the same on every machine, and when the table is
mirrored.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import isqrt
from typing import NamedTuple

from rollwright.engine.systems.skirmish.board.lengths import PER_MM, in_cm

# The scale of fixed-point numbers. They are used only to sort or add irrational lengths, and to rotate a direction.
FIXED_POINT = 10**9
_PI = 3_141_592_654


class Gap(NamedTuple):
    """The distance between the edges of two shapes, stored without a square root so that it stays exact.

    `squared` is the square of the horizontal distance between their centres, `radii` the sum of their radii, and `rise`
    the difference in height.
    """

    squared: int
    radii: int
    rise: int = 0

    def compare(self, length: int) -> int:
        """Negative if the gap is shorter than `length`, 0 if it is equal, and positive if it is longer."""
        flat = length**2 - self.rise**2
        if flat < 0 or self.squared <= self.radii**2:
            return -flat
        excess = self.squared - self.radii**2 - flat
        return excess if excess < 0 else excess**2 - 4 * self.radii**2 * flat

    def within(self, length: int) -> bool:
        """Whether the gap is at most this long."""
        return self.compare(length) <= 0

    def under(self, length: int) -> bool:
        """Whether the gap is shorter than this."""
        return self.compare(length) < 0

    @property
    def fixed_point(self) -> int:
        """The length times `FIXED_POINT`, rounded down."""
        return isqrt(
            max(0, isqrt(self.squared * FIXED_POINT**2) - self.radii * FIXED_POINT) ** 2
            + (self.rise * FIXED_POINT) ** 2
        )

    def __str__(self) -> str:
        whole = self.fixed_point // (FIXED_POINT * PER_MM) * PER_MM
        return in_cm(whole) if self.within(whole) else f"over {in_cm(whole)}"


class Base(NamedTuple):
    """The space that a unit takes up, as an upright cylinder. With no radius or height, it is a point."""

    x: int
    y: int
    z: int
    radius: int = 0
    height: int = 0

    @classmethod
    def at(cls, mm: Sequence[int], radius: int = 0, height: int = 0) -> "Base":
        """Make a base from a stored position, which is in millimetres."""
        x, y, z = (PER_MM * each for each in (*mm, 0)[:3])
        return cls(x, y, z, radius, height)

    @property
    def position(self) -> tuple[int, ...]:
        """The position to store, in millimetres. The height is left out if it is 0."""
        return tuple(each // PER_MM for each in self[: 3 if self.z else 2])

    @property
    def top(self) -> int:
        return self.z + self.height

    def gap_to(self, other: "Base") -> Gap:
        return Gap(_squared(self, other), self.radius + other.radius, abs(self.z - other.z))

    def touches(self, other: "Base") -> bool:
        """Whether the two are in base contact: less than 1 mm apart.

        Positions are whole millimetres, so the gap can seldom be exactly 0.
        """
        return self.gap_to(other).under(PER_MM)

    def overlaps(self, other: "Base") -> bool:
        """Whether the two take up some of the same space."""
        return self.is_level_with(other) and _squared(self, other) < (self.radius + other.radius) ** 2

    def is_level_with(self, other: "Base") -> bool:
        """Whether the two overlap in height."""
        return self.z < other.top and other.z < self.top

    def runs_into(self, end: "Base", other: "Base") -> bool:
        """Whether this base would hit `other` on a straight move to `end`, seen from above.

        Moving away from a base that it already overlaps does not count.
        """
        heads_for = (other.x - self.x) * (end.x - self.x) + (other.y - self.y) * (end.y - self.y) > 0
        return heads_for and _is_near(self, end, other, self.radius + other.radius)

    def moved_into_contact(self, other: "Base") -> "Base":
        """Where this base first touches `other` if it moves straight towards it, in whole millimetres."""
        radii, (dx, dy) = self.radius + other.radius, (self.x - other.x, self.y - other.y)
        ideal = [_scaled(abs(each), radii, _squared(self, other) or 1) for each in (dx, dy)]
        steps = range(-2 * PER_MM, 3 * PER_MM, PER_MM)
        spots = [(ideal[0] + x, ideal[1] + y) for x, y in product(steps, steps)]
        x, y = min(
            (
                spot
                for spot in spots
                if radii**2 <= spot[0] ** 2 + spot[1] ** 2 < (radii + PER_MM) ** 2 and min(spot) >= 0
            ),
            key=lambda spot: (abs(spot[0] * abs(dy) - spot[1] * abs(dx)), sum(spot), spot),
            default=(0, radii + radii % PER_MM),
        )
        return self._replace(x=other.x + (x if dx >= 0 else -x), y=other.y + (y if dy >= 0 else -y), z=other.z)

    def drifted(self, origin: "Base", degrees: int, length: int) -> "Base":
        """Where this point ends up after drifting `length`, to the nearest millimetre.

        The direction is `degrees` clockwise from the line of fire, which runs from `origin` to this point.
        """
        dx, dy, sin, cos = self.x - origin.x, self.y - origin.y, _sine(degrees), _sine(degrees + 90)
        x, y = dx * cos + dy * sin, dy * cos - dx * sin
        return self._replace(x=self.x + _scaled(x, length, x * x + y * y), y=self.y + _scaled(y, length, x * x + y * y))


class Box(NamedTuple):
    """The space that a piece of terrain takes up. `centre` is the middle of its bottom face, and holds its height."""

    centre: Base
    half_width: int
    half_depth: int

    def gap_to(self, base: Base) -> Gap:
        """The distance from this box to the edge of a base, seen from above."""
        dx, dy = abs(base.x - self.centre.x) - self.half_width, abs(base.y - self.centre.y) - self.half_depth
        return Gap(max(0, dx) ** 2 + max(0, dy) ** 2, base.radius)

    def is_under(self, base: Base) -> bool:
        """Whether the centre of the base is inside this box, seen from above."""
        return not self.gap_to(base).squared

    def crosses(self, one: Base, other: Base) -> bool:
        """Whether this box touches the line between the centres of two bases, seen from above."""
        x, y, dx, dy = self.centre.x - one.x, self.centre.y - one.y, other.x - one.x, other.y - one.y
        return (
            min(0, dx) - self.half_width <= x <= max(0, dx) + self.half_width
            and min(0, dy) - self.half_depth <= y <= max(0, dy) + self.half_depth
            and abs(x * dy - y * dx) <= self.half_width * abs(dy) + self.half_depth * abs(dx)
        )

    def obstructs_move(self, start: Base, end: Base) -> bool:
        """Whether any part of a base meets this box on a straight move from `start` to `end`, seen from above."""
        centre, sides = self.centre, product((-self.half_width, self.half_width), (-self.half_depth, self.half_depth))
        return (
            self.crosses(start, end)
            or self.gap_to(end).squared < end.radius**2
            or any(_is_near(start, end, Base(centre.x + x, centre.y + y, 0), start.radius) for x, y in sides)
        )

    def hidden_height(self, base: Base) -> int:
        """How much of the base's height is level with this box."""
        return max(0, min(self.centre.top, base.top) - max(self.centre.z, base.z))


def boxes_cover_line(boxes: Iterable[Box], start: Base, end: Base) -> bool:
    """Whether the boxes lie under the whole line from `start` to `end`, with no gaps."""
    reached = Fraction(0)
    for enters, leaves in sorted(_entry_and_exit(box, start, end) for box in boxes if box.crosses(start, end)):
        reached = max(reached, leaves) if enters <= reached else reached
    return reached == 1


def _entry_and_exit(box: Box, start: Base, end: Base) -> tuple[Fraction, Fraction]:
    """Where a line enters and leaves a box that it crosses, as fractions of the line's length."""
    enters, leaves = Fraction(0), Fraction(1)
    for one, other, middle, half in zip(start, end, box.centre, (box.half_width, box.half_depth), strict=False):
        if one != other:
            near, far = sorted(Fraction(middle + side - one, other - one) for side in (-half, half))
            enters, leaves = max(enters, near), min(leaves, far)
    return enters, leaves


def path_length(points: Sequence[Base]) -> Gap:
    """The length of a path, seen from above.

    A single leg is exact. With several, each is rounded down by less than a nanometre.
    """
    if len(points) == 2:
        return Gap(_squared(*points), 0)
    fixed_point = sum(isqrt(_squared(*leg) * FIXED_POINT**2) for leg in pairwise(points))
    return Gap(-(fixed_point**2 // -(FIXED_POINT**2)), 0)


def _squared(one: Base, other: Base) -> int:
    """The square of the horizontal distance between two centres."""
    return (one.x - other.x) ** 2 + (one.y - other.y) ** 2


def _is_near(start: Base, end: Base, point: Base, length: int) -> bool:
    """Whether `point` is less than `length` from the line segment between `start` and `end`."""
    x, y, dx, dy = point.x - start.x, point.y - start.y, end.x - start.x, end.y - start.y
    if 0 < x * dx + y * dy < dx * dx + dy * dy:
        return (x * dy - y * dx) ** 2 < length**2 * (dx * dx + dy * dy)
    return min(_squared(start, point), _squared(end, point)) < length**2


def _scaled(part: int, length: int, squared: int) -> int:
    """`part * length / sqrt(squared)`, to the nearest millimetre. Halves round away from 0."""
    size = (isqrt(part**2 * length**2 // squared) + 1) // PER_MM * PER_MM
    return size if part >= 0 else -size


def _sine(degrees: int) -> int:
    """The sine of an angle, times `FIXED_POINT`.

    The angle is first reduced to between 0 and 90 degrees, so that mirrored angles give exactly the same digits.
    """
    half, angle = divmod(degrees % 360, 180)
    x = min(angle, 180 - angle) * _PI // 180
    total, term = 0, x
    for step in range(12):
        total += -term if step % 2 else term
        term = term * x * x // (FIXED_POINT**2 * (2 * step + 2) * (2 * step + 3))
    return -total if half else total

"""How much of a base's width a box hides from a shooter, seen from above. The cover rule uses this."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from rollwright.engine.systems.skirmish.board.geometry import Base, Box


def hides_width(box: Box, origin: Base, base: Base, share: Fraction) -> bool:
    """Whether the box hides at least this share of the base's width from `origin`.

    The box must cross the line between the two centres. The width is the base's diameter at right angles to that line.
    Each side of the line is handled separately: the box hides either the whole radius, or as far out as the line of
    sight past its outermost corner.
    """
    squared = (base.x - origin.x) ** 2 + (base.y - origin.y) ** 2
    if not squared:
        return True
    outline = list(_outline(box, origin, base, squared))
    missing, slopes = 2 * share * base.radius, Fraction(0)
    for side in (-1, 1):
        points = [(ahead, side * aside) for ahead, aside in outline if side * aside > 0]
        if any(aside**2 * squared >= (ahead * base.radius) ** 2 for ahead, aside in points):
            missing -= base.radius
        else:
            slopes += max((aside / ahead for ahead, aside in points), default=0)
    return missing <= 0 or slopes**2 * squared >= missing**2


def _outline(box: Box, origin: Base, base: Base, squared: int) -> Iterator[tuple[Fraction, Fraction]]:
    """The corners of the part of the box that lies between the shooter and the base.

    Each corner is given as how far it is ahead of the shooter and how far to the side. Both are multiplied by the
    distance to the base, which avoids a square root.
    """
    dx, dy = base.x - origin.x, base.y - origin.y
    corners = []
    for right, up in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)):
        x, y = box.centre.x + right * box.half_width - origin.x, box.centre.y + up * box.half_depth - origin.y
        corners.append((Fraction(x * dx + y * dy), Fraction(x * dy - y * dx)))
    for (ahead, aside), (next_ahead, next_aside) in pairwise(corners):
        if 0 <= ahead <= squared:
            yield ahead, aside
        for limit in (0, squared):
            if min(ahead, next_ahead) < limit < max(ahead, next_ahead):
                yield Fraction(limit), aside + (next_aside - aside) * (limit - ahead) / (next_ahead - ahead)

"""Hit locations for characters and vehicles."""

from itertools import cycle

from rollwright.engine import Rule
from rollwright.engine.systems.onlywar.character.terms import Location, Part

HIT_LOCATION = Rule(
    "onlywar.hit-location",
    "Hit location",
    "The first hit's location is the attack roll with its digits reversed. Further hits follow a fixed sequence from "
    "there.",
)

_UP_TO = (
    (10, Location.HEAD),
    (20, Location.RIGHT_ARM),
    (30, Location.LEFT_ARM),
    (70, Location.BODY),
    (85, Location.RIGHT_LEG),
    (100, Location.LEFT_LEG),
)
_VEHICLE_UP_TO = ((20, Part.MOTIVE), (60, Part.HULL), (80, Part.WEAPON), (100, Part.TURRET))
_LATER_HITS = {
    "head": ("head", "arm", "body", "arm", "body"),
    "arm": ("arm", "body", "head", "body", "arm"),
    "body": ("body", "arm", "head", "arm", "body"),
    "leg": ("leg", "body", "arm", "head", "body"),
}


def first_location(roll: int) -> Location:
    return next(location for most, location in _UP_TO if _reversed_digits(roll) <= most)


def vehicle_part(roll: int) -> Part:
    return next(part for most, part in _VEHICLE_UP_TO if _reversed_digits(roll) <= most)


def locations(first: Location, hits: int) -> tuple[Location, ...]:
    """The location of each of several hits.

    Later hits on limbs are on the same side as the first hit. If that was on the head or body, they alternate between
    right and left.
    """
    side = first.rpartition("_")[0]
    sides = cycle((side,) if side else ("right", "left"))
    later = _LATER_HITS[first.part]
    parts = (later[min(index, len(later) - 1)] for index in range(hits - 1))
    rest = (Location(f"{next(sides)}_{part}" if part in ("arm", "leg") else part) for part in parts)
    return (first, *rest)[:hits]


def _reversed_digits(roll: int) -> int:
    return int(f"{roll % 100:02}"[::-1]) or 100

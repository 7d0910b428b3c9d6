"""Whether a character is close enough to use something. This is checked only in combat, between known positions."""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt
from typing import Any

from rollwright.engine import Change, Distance, Origin, Piece, Referee, Rule, squared_distance
from rollwright.engine.systems.onlywar.character.characteristics import is_character, is_vehicle
from rollwright.engine.systems.onlywar.character.sheets import Cover, Target
from rollwright.engine.systems.onlywar.vehicles.occupants import is_sheltered, position_of, visible_vehicle_of

NEEDS_REACH = Change(
    2,
    "In combat, a piece must be within reach of what it uses: a patient, cover, a vehicle, a dropped weapon, or a "
    "piece that it helps, hands something to, charges or rams.",
)
REACH = Rule(
    "onlywar.reach",
    "Reach",
    "In combat, a character can use or help what is within 2 m, and 1 m more for each step of size above 5 on either "
    "side. A Comrade can assist its leader from 5 m.",
    Origin.DEFAULT,
    changes=(NEEDS_REACH,),
)

ARMS_LENGTH, COHESION = 2, 5

Place = tuple[int, ...]


def require_reach(actor: Piece[Any], other: Piece[Any], metres: int = ARMS_LENGTH) -> None:
    if distance := too_far(actor, position_of(actor), position_of(other), metres + _extra_reach(other)):
        actor.table.refuse_or_override(
            actor, REACH, f"{other.name} is out of reach, at {distance.label}. Move closer first", other
        )


def too_far(actor: Piece[Any], start: Place | None, end: Place | None, metres: int = ARMS_LENGTH) -> Distance | None:
    """The distance between the two places, if the actor cannot reach across it."""
    table = actor.table
    distance = Distance.between(table, start, end) if table.in_combat and table.has_fix(NEEDS_REACH) else None
    return distance if distance and not distance.within(metres + _extra_reach(actor)) else None


def near(table: Referee, centre: Place | None, metres: int) -> list[Target]:
    """The characters and vehicles within this many metres, except for those shut inside a vehicle."""
    spans = ((piece, squared_distance(centre, position_of(piece))) for piece in table.pieces())
    found = (piece for piece, squared in spans if squared is not None and squared <= metres**2)
    return [piece for piece in found if (is_character(piece) or is_vehicle(piece)) and not is_sheltered(piece)]


def along(start: Place, heading: Sequence[int], metres: Fraction) -> Place:
    """The position up to `metres` from `start` in the direction `heading`, at the same height."""
    squared = sum(each**2 for each in heading) or 1
    steps = (isqrt(int((each * metres) ** 2 / squared)) * (1 if each > 0 else -1) for each in heading)
    return (*(at + step for at, step in zip(start, steps, strict=False)), *start[2:])


def direction(start: Place, end: Place) -> tuple[int, int]:
    return end[0] - start[0], end[1] - start[1]


def _extra_reach(piece: Piece[Any]) -> int:
    """Extra metres of reach for a large piece, or one in a large vehicle, because positions are of centres."""
    sheet = (visible_vehicle_of(piece) or piece).sheet
    return 0 if isinstance(sheet, Cover) else max(0, int(sheet.size) - 5)

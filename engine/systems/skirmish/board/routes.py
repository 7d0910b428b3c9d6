"""Planning a move. Every check that can refuse a move is here, so that it runs before any dice are rolled."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rollwright.engine import Length, Rule, illegal, invalid, position
from rollwright.engine.systems.skirmish.board.geometry import Base, boxes_cover_line, path_length
from rollwright.engine.systems.skirmish.board.layout import (
    DECLARED,
    TerrainBox,
    base_of,
    enemies_of,
    engaged_with,
    levels_at,
    terrain_boxes,
    units_in_play,
)
from rollwright.engine.systems.skirmish.board.lengths import half_mm, in_cm
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS, GAME
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece

CLIMB = Rule(
    "skirmish.climb",
    "Climb",
    "A climb of less than 6 cm needs no check. A climb of 6 to 10 cm needs 12 or more on 2d6 + Initiative.",
)

FREE_CLIMB = half_mm(6)
HIGHEST_CLIMB = half_mm(200)


class Route(NamedTuple):
    """A legal move that has not been made yet.

    `end` is None if the unit has no position. `climb` is the height climbed, `leaves` lists the enemies that the unit
    disengages from, and `description` is the text for the log.
    """

    end: Base | None
    climb: int
    leaves: Sequence[UnitPiece]
    description: str
    declared: bool = False


def declared_route(
    unit: UnitPiece, max_distance: int, rule: Rule, distance: Length | None, rise: Length | None, field: str
) -> Route:
    """Check a move that the player measured on a real table. `field` is the command's field that holds `rise`."""
    climb = half_mm(rise or 0, field)
    length = None if distance is None else half_mm(distance, "distance")
    if length is not None and length > max_distance:
        raise illegal(rule, f"{unit.name} may move {in_cm(max_distance)}, not {in_cm(length)}")
    if climb > HIGHEST_CLIMB:
        raise invalid(f"expected at most {in_cm(HIGHEST_CLIMB)}", field)
    how_far = "a move" if length is None else f"a move of {in_cm(length)}"
    start = base_of(unit)
    end = start._replace(z=start.z + climb) if start else None
    return Route(end, climb, engaged_with(unit), f"declares {f'a climb of {in_cm(climb)}' if climb else how_far}", True)


def base_at(unit: UnitPiece, typed: Sequence[Length], field: str = "to") -> Base:
    """The unit's base at a position that a player typed. With no height given, it stands on whatever is there."""
    spot = base_of(unit, position(unit.table, typed, field))
    assert spot is not None
    if len(typed) == 2:
        return spot._replace(z=max(levels_at(unit.table, spot)))
    require_footing(unit, spot)
    return spot


def require_footing(unit: UnitPiece, spot: Base, advice: str = "") -> None:
    """Refuse a spot in mid-air, unless the GM overrides the rule."""
    if spot.z not in levels_at(unit.table, spot):
        unit.table.refuse_or_override(
            unit, DECLARED, f"There is nothing to stand on at a height of {in_cm(spot.z)}{advice}"
        )


def measured_route(
    unit: UnitPiece, waypoints: Sequence[Base], max_distance: int, rule: Rule, climbs: bool, charge: bool = False
) -> Route:
    """Check a move through these waypoints: its length, any obstacles, and how high it climbs."""
    start, end, table = base_of(unit), waypoints[-1], unit.table
    if start is None:
        raise invalid(f"{unit.name} has no position to move from; deploy it, or declare the move", "to")
    if not (length := path_length([start, *waypoints])).within(max_distance):
        raise illegal(rule, f"{unit.name} may move {in_cm(max_distance)}, but that route is {length}")
    for point in waypoints[:-1]:
        refuse_if_off_table(unit, point, unit.name)
    refuse_if_occupied(unit, end)
    legs = list(pairwise([start, *waypoints]))
    for other in units_in_play(table):
        base = base_of(other) if other is not unit else None
        if base and any(a.runs_into(b, base) and (a.is_level_with(base) or b.is_level_with(base)) for a, b in legs):
            raise illegal(ACTIONS.rule(table), f"{other.name}'s base is in the way; go round it with `via`")
    for enemy in enemies_of(unit) if not charge else ():
        if (base := base_of(enemy)) and end.touches(base):
            raise illegal(ACTIONS.rule(table), f"Only a charge may end in contact with {enemy.name}")
    climb = _height_climbed(unit, start, end, legs)
    if climb > HIGHEST_CLIMB or (climb >= FREE_CLIMB and not climbs):
        advice = "go round" if climb > HIGHEST_CLIMB else "go round, or say `climb: true`"
        raise illegal(CLIMB, f"That route has a climb of {in_cm(climb)}; {advice}")
    and_climb = f" and a climb of {in_cm(climb)}" if climb else ""
    return Route(end, climb, engaged_with(unit), f"measures a move of {length}{and_climb}")


def refuse_if_occupied(unit: UnitPiece, spot: Base) -> None:
    """Refuse a spot that is off the table, or is taken by another base or by solid terrain."""
    refuse_if_off_table(unit, spot, unit.name)
    rule = ACTIONS.rule(unit.table)
    for other in units_in_play(unit.table):
        if other is not unit and (base := base_of(other)) and spot.overlaps(base):
            raise illegal(rule, f"{other.name}'s base is already there")
    for piece, box in _solids(unit, spot):
        if box.gap_to(spot).squared < spot.radius**2:
            raise illegal(rule, f"{piece.name} leaves no room for the base there; choose another spot with `to`")


def refuse_if_off_table(unit: UnitPiece, spot: Base, what: str) -> None:
    game = GAME(unit.table)
    inside = (
        spot.radius <= at <= half_mm(size) - spot.radius for at, size in ((spot.x, game.width), (spot.y, game.depth))
    )
    if not all(inside) or spot.z < 0:
        size = f"{game.width.stored()} by {game.depth.stored()} cm"
        raise illegal(GAME.rule(unit.table), f"{what} would be off the table, which is {size}")


def _solids(unit: UnitPiece, base: Base) -> list[TerrainBox]:
    """The solid terrain that is level with the base, and so could be in its way."""
    return [each for each in terrain_boxes(unit.table) if each.piece.sheet.solid and each.box.hidden_height(base)]


def _height_climbed(unit: UnitPiece, start: Base, end: Base, legs: Sequence[tuple[Base, Base]]) -> int:
    """The height that a move climbs, up to the highest terrain that it crosses or ends on.

    It is measured from where the unit starts. If the unit has to come down from terrain on the way, it is measured from
    the table instead.
    """
    solid = [box for piece, box in terrain_boxes(unit.table) if piece.sheet.solid]
    met = sorted((box for box in solid if any(box.obstructs_move(*leg) for leg in legs)), key=lambda box: box.centre.z)
    on_terrain = start.z in levels_at(unit.table, start)
    foot = 0 if on_terrain and start.z and not all(boxes_cover_line(met, *leg) for leg in legs) else start.z
    top = foot
    for box in met:
        left_behind = box.is_under(start) and box.centre.top <= start.z
        if box.hidden_height(start._replace(z=top)) and not left_behind:
            top = box.centre.top
    return max(0, max(top, end.z) - foot)

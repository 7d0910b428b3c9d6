"""Planning a move. Every refusal comes here, before any die of the action."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rollwright.engine import Length, Rule, illegal, invalid, position
from rollwright.engine.systems.skirmish.board.geometry import Base, is_paved, path_length
from rollwright.engine.systems.skirmish.board.layout import (
    DECLARED,
    Feature,
    base_of,
    enemies_of,
    engaged_with,
    features,
    levels_at,
    standing,
)
from rollwright.engine.systems.skirmish.board.lengths import exact, in_cm
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS, GAME
from rollwright.engine.systems.skirmish.game.sheets import Figure

CLIMB = Rule(
    "skirmish.climb", "Climb", "Less than 6 cm needs no check. From there up to 10 cm needs 12 on 2d6 + Initiative."
)

FREE_CLIMB = exact(6)
HIGHEST_CLIMB = exact(200)


class Route(NamedTuple):
    """`end` is None for a move that is only declared. `leaves` are the enemies that it disengages from."""

    end: Base | None
    climb: int
    leaves: Sequence[Figure]
    told: str
    declared: bool = False


def declared_route(
    unit: Figure, most: int, rule: Rule, distance: Length | None, rise: Length | None, field: str
) -> Route:
    """`field` is where the command gives the `rise`."""
    climb = exact(rise or 0, field)
    length = None if distance is None else exact(distance, "distance")
    if length is not None and length > most:
        raise illegal(rule, f"{unit.name} may move {in_cm(most)}, not {in_cm(length)}")
    if climb > HIGHEST_CLIMB:
        raise invalid(f"expected at most {in_cm(HIGHEST_CLIMB)}", field)
    how_far = "a move" if length is None else f"a move of {in_cm(length)}"
    start = base_of(unit)
    end = start._replace(z=start.z + climb) if start else None
    return Route(end, climb, engaged_with(unit), f"declares {f'a climb of {in_cm(climb)}' if climb else how_far}", True)


def place(unit: Figure, typed: Sequence[Length], field: str = "to") -> Base:
    """Without a height, on whatever is there."""
    spot = base_of(unit, position(unit.table, typed, field))
    assert spot is not None
    if len(typed) == 2:
        return spot._replace(z=max(levels_at(unit.table, spot)))
    insist_on_footing(unit, spot)
    return spot


def insist_on_footing(unit: Figure, spot: Base, advice: str = "") -> None:
    if spot.z not in levels_at(unit.table, spot):
        unit.table.refuse_or_override(
            unit, DECLARED, f"There is nothing to stand on at a height of {in_cm(spot.z)}{advice}"
        )


def measured_route(
    unit: Figure, way: Sequence[Base], most: int, rule: Rule, climbs: bool, charge: bool = False
) -> Route:
    start, end, table = base_of(unit), way[-1], unit.table
    if start is None:
        raise invalid(f"{unit.name} has no position to move from; deploy it, or declare the move", "to")
    if not (length := path_length([start, *way])).within(most):
        raise illegal(rule, f"{unit.name} may move {in_cm(most)}, and that is {length}")
    for point in way[:-1]:
        refuse_if_off_table(unit, point, unit.name)
    refuse_unless_free(unit, end)
    legs = list(pairwise([start, *way]))
    for other in standing(table):
        base = base_of(other) if other is not unit else None
        if base and any(a.runs_into(b, base) and (a.is_level_with(base) or b.is_level_with(base)) for a, b in legs):
            raise illegal(ACTIONS.rule(table), f"{other.name}'s base is in the way; go round it with `via`")
    for enemy in enemies_of(unit) if not charge else ():
        if (base := base_of(enemy)) and end.touches(base):
            raise illegal(ACTIONS.rule(table), f"Only a charge may end in contact with {enemy.name}")
    climb = _climb(unit, start, end, legs)
    if climb > HIGHEST_CLIMB or (climb >= FREE_CLIMB and not climbs):
        advice = "go round" if climb > HIGHEST_CLIMB else "go round, or say `climb: true`"
        raise illegal(CLIMB, f"That way means a climb of {in_cm(climb)}; {advice}")
    and_climb = f" and a climb of {in_cm(climb)}" if climb else ""
    return Route(end, climb, engaged_with(unit), f"measures a move of {length}{and_climb}")


def refuse_unless_free(unit: Figure, spot: Base) -> None:
    refuse_if_off_table(unit, spot, unit.name)
    rule = ACTIONS.rule(unit.table)
    for other in standing(unit.table):
        if other is not unit and (base := base_of(other)) and spot.overlaps(base):
            raise illegal(rule, f"{other.name}'s base is already there")
    for piece, box in _solids(unit, spot):
        if box.gap_to(spot).squared < spot.radius**2:
            raise illegal(rule, f"{piece.name} leaves no room for the base there; choose another spot with `to`")


def refuse_if_off_table(unit: Figure, spot: Base, what: str) -> None:
    game = GAME(unit.table)
    inside = (
        spot.radius <= at <= exact(size) - spot.radius for at, size in ((spot.x, game.width), (spot.y, game.depth))
    )
    if not all(inside) or spot.z < 0:
        size = f"{game.width.stored()} by {game.depth.stored()} cm"
        raise illegal(GAME.rule(unit.table), f"{what} would be off the table, which is {size}")


def _solids(unit: Figure, base: Base) -> list[Feature]:
    """Those that the base would bump into at its level."""
    return [each for each in features(unit.table) if each.piece.sheet.solid and each.box.hides(base)]


def _climb(unit: Figure, start: Base, end: Base, legs: Sequence[tuple[Base, Base]]) -> int:
    """From the start, or from the table if the way leaves all terrain, to the highest top that must be crossed."""
    solid = [box for piece, box in features(unit.table) if piece.sheet.solid]
    met = sorted((box for box in solid if any(box.is_swept(*leg) for leg in legs)), key=lambda box: box.centre.z)
    on_terrain = start.z in levels_at(unit.table, start)
    foot = 0 if on_terrain and start.z and not all(is_paved(met, *leg) for leg in legs) else start.z
    top = foot
    for box in met:
        left_behind = box.is_under(start) and box.centre.top <= start.z
        if box.hides(start._replace(z=top)) and not left_behind:
            top = box.centre.top
    return max(0, max(top, end.z) - foot)

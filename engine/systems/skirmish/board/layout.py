"""Where units and terrain are, which units are engaged, and what blocks line of sight.

Hidden pieces and units that are out of combat never block anything, give cover or engage anyone.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollwright.engine import Origin, Piece, Referee, Rule, illegal
from rollwright.engine.systems.skirmish.board.geometry import Base, Box
from rollwright.engine.systems.skirmish.board.lengths import PER_MM, half_mm
from rollwright.engine.systems.skirmish.game.conditions import OUT_OF_COMBAT, is_out
from rollwright.engine.systems.skirmish.game.defaults import GAME, SIGHT
from rollwright.engine.systems.skirmish.game.sheets import Terrain, Unit, UnitPiece

MEASUREMENT = Rule(
    "skirmish.measurement",
    "Measurement",
    "Distances are measured between the nearest edges of the bases, including height. A target exactly at a "
    "weapon's range is in range.",
)
DECLARED = Rule(
    "skirmish.declared",
    "Declared by tape measure, our default",
    "If units have no positions, the player declares distance, cover, height and who is under a template. If they have "
    "positions, only the GM may declare these.",
    Origin.DEFAULT,
)

_ENGAGED = "engaged:"


class TerrainBox(NamedTuple):
    """A piece of terrain, with the box that it takes up."""

    piece: Piece[Terrain]
    box: Box


def size(table: Referee) -> tuple[int, int]:
    """The width and depth of the table, in millimetres."""
    return half_mm(GAME(table).width) // PER_MM, half_mm(GAME(table).depth) // PER_MM


def units(table: Referee) -> list[UnitPiece]:
    """Every unit, including those that are hidden or out of combat."""
    return [piece for piece in table.pieces() if piece.kind == "unit"]


def units_in_play(table: Referee) -> list[UnitPiece]:
    """The units that are neither hidden nor out of combat."""
    return [unit for unit in units(table) if not (unit.hidden or is_out(unit))]


def terrain_boxes(table: Referee) -> Iterator[TerrainBox]:
    """The visible terrain that has a position."""
    for piece in table.pieces():
        if piece.kind == "terrain" and piece.at and not piece.hidden:
            sheet = piece.sheet
            centre = Base.at(piece.at, height=half_mm(sheet.height))
            yield TerrainBox(piece, Box(centre, half_mm(sheet.width) // 2, half_mm(sheet.depth) // 2))


def levels_at(table: Referee, spot: Base) -> list[int]:
    """The heights at which a unit could stand at this spot: the table, and the top of any solid terrain."""
    return [0, *(box.centre.top for piece, box in terrain_boxes(table) if piece.sheet.solid and box.is_under(spot))]


def base_of(unit: UnitPiece, at: tuple[int, ...] | None = None) -> Base | None:
    """The unit's base, at its own position or at `at`. None if it has no position."""
    centre = at or unit.at
    return Base.at(centre, half_mm(unit.sheet.base) // 2, half_mm(unit.sheet.height)) if centre else None


def side_of(unit: UnitPiece) -> str:
    return unit.sheet.side or unit.owner or "gm"


def sides_in(table: Referee, order: Sequence[UnitPiece]) -> list[str]:
    """The sides in the order in which they play. A side that arrives during the game goes last."""
    seen = (side_of(unit) for unit in order if not unit.hidden)
    return list(dict.fromkeys([*(table.facts.get("sides", list[str]) or ()), *seen]))


def enemies_of(unit: UnitPiece) -> list[UnitPiece]:
    return [other for other in units_in_play(unit.table) if side_of(other) != side_of(unit)]


def find_enemy(actor: UnitPiece, name: str, rule: Rule) -> UnitPiece:
    target = actor.table.find(name, Unit)
    if is_out(target):
        raise illegal(OUT_OF_COMBAT, f"{target.name} is out of combat")
    if side_of(target) == side_of(actor):
        raise illegal(rule, f"{target.name} is on the same side as {actor.name}")
    return target


def engaged_with(unit: UnitPiece) -> list[UnitPiece]:
    """The enemies whose bases touch this unit's. If either has no position, declared contact counts instead."""
    own = base_of(unit)
    return [
        enemy
        for enemy in enemies_of(unit)
        if (own.touches(other) if own and (other := base_of(enemy)) else _ENGAGED + enemy.id in unit.facts)
    ]


def declare_engaged(one: UnitPiece, other: UnitPiece) -> None:
    """Record that two units are in contact, on a table where that cannot be measured."""
    for unit, enemy in ((one, other), (other, one)):
        unit.facts.set(_ENGAGED + enemy.id, True, about=enemy.id, public=True)


def clear_declared_contact(unit: UnitPiece) -> None:
    """End every declared contact with this unit."""
    for other in units(unit.table):
        unit.facts.clear(_ENGAGED + other.id)
        other.facts.clear(_ENGAGED + unit.id)


def sight_blocker(table: Referee, one: Base, other: Base) -> Piece[Terrain] | None:
    """The terrain that blocks line of sight between two bases, if any."""
    for piece, box in terrain_boxes(table) if SIGHT(table).solid_blocks else ():
        tall = box.centre.top >= max(one.top, other.top) and box.centre.z < max(one.top, other.top)
        stood_on = any(box.is_under(each) and each.z >= box.centre.top for each in (one, other))
        if piece.sheet.solid and tall and not stood_on and box.crosses(one, other):
            return piece
    return None

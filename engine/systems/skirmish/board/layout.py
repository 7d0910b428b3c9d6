"""What stands where. Hidden pieces and fallen units block, shelter and engage nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollwright.engine import Origin, Piece, Referee, Rule, illegal
from rollwright.engine.systems.skirmish.board.geometry import Base, Box
from rollwright.engine.systems.skirmish.board.lengths import PER_MM, exact
from rollwright.engine.systems.skirmish.game.conditions import OUT_OF_COMBAT, is_out
from rollwright.engine.systems.skirmish.game.defaults import GAME, SIGHT
from rollwright.engine.systems.skirmish.game.sheets import Figure, Terrain, Unit

MEASUREMENT = Rule(
    "skirmish.measurement",
    "Measurement",
    "Distances run between the nearest edges of the bases, height included. A range includes its bound.",
)
DECLARED = Rule(
    "skirmish.declared",
    "Declared by tape measure, our default",
    "Where there are no positions, the player states distance, cover, height and who is under a template. Only the GM "
    "may state what differs from positions.",
    Origin.DEFAULT,
)

_ENGAGED = "engaged:"


class Feature(NamedTuple):
    piece: Piece[Terrain]
    box: Box


def size(table: Referee) -> tuple[int, int]:
    return exact(GAME(table).width) // PER_MM, exact(GAME(table).depth) // PER_MM


def units(table: Referee) -> list[Figure]:
    """The fallen and the hidden too."""
    return [piece for piece in table.pieces() if piece.kind == "unit"]


def standing(table: Referee) -> list[Figure]:
    return [unit for unit in units(table) if not (unit.hidden or is_out(unit))]


def features(table: Referee) -> Iterator[Feature]:
    for piece in table.pieces():
        if piece.kind == "terrain" and piece.at and not piece.hidden:
            sheet = piece.sheet
            centre = Base.at(piece.at, height=exact(sheet.height))
            yield Feature(piece, Box(centre, exact(sheet.width) // 2, exact(sheet.depth) // 2))


def levels_at(table: Referee, spot: Base) -> list[int]:
    """The heights at which there is something to stand on."""
    return [0, *(box.centre.top for piece, box in features(table) if piece.sheet.solid and box.is_under(spot))]


def base_of(unit: Figure, at: tuple[int, ...] | None = None) -> Base | None:
    place = at or unit.at
    return Base.at(place, exact(unit.sheet.base) // 2, exact(unit.sheet.height)) if place else None


def side_of(unit: Figure) -> str:
    return unit.sheet.side or unit.owner or "gm"


def sides_in(table: Referee, order: Sequence[Figure]) -> list[str]:
    """A side that arrives during the game goes last."""
    seen = (side_of(unit) for unit in order if not unit.hidden)
    return list(dict.fromkeys([*(table.facts.get("sides", list[str]) or ()), *seen]))


def enemies_of(unit: Figure) -> list[Figure]:
    return [other for other in standing(unit.table) if side_of(other) != side_of(unit)]


def find_enemy(actor: Figure, name: str, rule: Rule) -> Figure:
    target = actor.table.find(name, Unit)
    if is_out(target):
        raise illegal(OUT_OF_COMBAT, f"{target.name} is out of combat")
    if side_of(target) == side_of(actor):
        raise illegal(rule, f"{target.name} is on the same side as {actor.name}")
    return target


def engaged_with(unit: Figure) -> list[Figure]:
    """By their positions, or where one has none, by what was declared."""
    own = base_of(unit)
    return [
        enemy
        for enemy in enemies_of(unit)
        if (own.touches(other) if own and (other := base_of(enemy)) else _ENGAGED + enemy.id in unit.facts)
    ]


def declare_engaged(one: Figure, other: Figure) -> None:
    for unit, enemy in ((one, other), (other, one)):
        unit.facts.set(_ENGAGED + enemy.id, True, about=enemy.id, public=True)


def break_away(unit: Figure) -> None:
    for other in units(unit.table):
        unit.facts.clear(_ENGAGED + other.id)
        other.facts.clear(_ENGAGED + unit.id)


def in_the_way(table: Referee, one: Base, other: Base) -> Piece[Terrain] | None:
    """What blocks the sight between them."""
    for piece, box in features(table) if SIGHT(table).solid_blocks else ():
        tall = box.centre.top >= max(one.top, other.top) and box.centre.z < max(one.top, other.top)
        stood_on = any(box.is_under(each) and each.z >= box.centre.top for each in (one, other))
        if piece.sheet.solid and tall and not stood_on and box.crosses(one, other):
            return piece
    return None

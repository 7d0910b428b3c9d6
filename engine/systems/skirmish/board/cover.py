"""Cover, and what weakens it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rollwright.engine import Change, Modifier, Rule
from rollwright.engine.systems.skirmish.board.geometry import Base, Box
from rollwright.engine.systems.skirmish.board.layout import base_of, features
from rollwright.engine.systems.skirmish.board.lengths import exact, in_cm
from rollwright.engine.systems.skirmish.board.shadow import hides_width
from rollwright.engine.systems.skirmish.game.sheets import Cover, Figure, Weapon

WIDTH_COUNTS = Change(
    2,
    "Cover must hide a third of the unit, not only a third of its height.",
    was="Terrain less than 5 cm from the target, across the line from the shooter and hiding a third of the target's "
    "height, gives -2 to the Power Roll if it is light and -3 if heavy. The best piece counts.",
)
COVER = Rule(
    "skirmish.cover",
    "Cover",
    "Terrain less than 5 cm from the target, across the line from the shooter and hiding a third of the target, gives "
    "-2 to the Power Roll if it is light and -3 if heavy. The hidden share is that of its height times that of its "
    "base's width, as the shooter sees it. The best piece counts.",
    changes=(WIDTH_COUNTS,),
)
HEIGHT = Rule(
    "skirmish.height-advantage", "Height advantage", "From 10 cm or more above the target, its cover is 1 weaker."
)
IGNORE = Rule("skirmish.ignore-cover", "Ignore cover", "No cover counts against this weapon.")
REDUCE = Rule("skirmish.reduce-cover", "Reduce cover", "Light cover does not count against this weapon.")

_PENALTIES = {Cover.LIGHT: -2, Cover.HEAVY: -3}


class Shelter(NamedTuple):
    cover: Cover
    label: str


def cover_modifiers(
    shooter: Figure, target: Figure, weapon: Weapon, cover: Cover | None, height: int | None
) -> Iterator[Modifier]:
    """`cover` and the shooter's `height` above the target are as declared, or else measured."""
    shelters = [Shelter(cover, f"{cover}, declared")] if cover else list(_shelters(shooter, target))
    counted = False
    for shelter in sorted((each for each in shelters if each.cover in _PENALTIES), key=lambda x: _PENALTIES[x.cover]):
        modifier = Modifier(COVER, _PENALTIES[shelter.cover], shelter.label)
        reduced = weapon.reduce_cover and shelter.cover is Cover.LIGHT
        if cause := IGNORE if weapon.ignore_cover else REDUCE if reduced else None:
            yield modifier.unless(True, f"the weapon has {cause.title}")
            yield Modifier(cause, 0)
        else:
            yield modifier.unless(counted, "only the best cover counts")
            counted = True
    high, low = base_of(shooter), base_of(target)
    above = height if height is not None else high.z - low.z if high and low else 0
    if above >= exact(10):
        label = f"{in_cm(above)} above" + ("" if height is None else ", declared")
        yield Modifier(HEIGHT, +1, label).unless(not counted, "there is no cover to weaken")


def _shelters(shooter: Figure, target: Figure) -> Iterator[Shelter]:
    origin, base = base_of(shooter), base_of(target)
    if origin is None or base is None or shooter is target:
        return
    for piece, box in features(target.table):
        if (
            box.crosses(origin, base)
            and (gap := box.gap_to(base)).under(exact(5))
            and _hides_a_third(target, box, origin, base)
        ):
            yield Shelter(piece.sheet.cover, f"{piece.sheet.cover}, {piece.name}, {gap} from the target")


def _hides_a_third(target: Figure, box: Box, origin: Base, base: Base) -> bool:
    if 3 * (hidden := box.hides(base)) < base.height:
        return False
    return not target.table.has_fix(WIDTH_COUNTS) or hides_width(box, origin, base, Fraction(base.height, 3 * hidden))

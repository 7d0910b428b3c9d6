"""Cover, and the rules that weaken or ignore it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rollwright.engine import Change, Modifier, Rule
from rollwright.engine.systems.skirmish.board.geometry import Base, Box
from rollwright.engine.systems.skirmish.board.layout import base_of, terrain_boxes
from rollwright.engine.systems.skirmish.board.lengths import half_mm, in_cm
from rollwright.engine.systems.skirmish.board.shadow import hides_width
from rollwright.engine.systems.skirmish.game.sheets import Cover, UnitPiece, Weapon

WIDTH_COUNTS = Change(
    2,
    "Cover must hide a third of the unit, not only a third of its height.",
    was="Terrain less than 5 cm from the target, across the line from the shooter and hiding a third of the target's "
    "height, gives -2 to the Power Roll if it is light and -3 if heavy. The best piece counts.",
)
COVER = Rule(
    "skirmish.cover",
    "Cover",
    "Light cover gives -2 to the Power Roll, and heavy cover -3. The terrain must be less than 5 cm from the target, "
    "cross the line of fire, and hide a third of the target. The part hidden is the fraction of its height times the "
    "fraction of its base's width, as the shooter sees it. Only the best cover counts.",
    changes=(WIDTH_COUNTS,),
)
HEIGHT = Rule(
    "skirmish.height-advantage",
    "Height advantage",
    "Shooting from 10 cm or more above the target weakens its cover by 1.",
)
IGNORE = Rule("skirmish.ignore-cover", "Ignore cover", "No cover counts against this weapon.")
REDUCE = Rule("skirmish.reduce-cover", "Reduce cover", "Light cover does not count against this weapon.")

_PENALTIES = {Cover.LIGHT: -2, Cover.HEAVY: -3}


class CoverSource(NamedTuple):
    """One source of cover for a target, with the label that the log shows for it."""

    cover: Cover
    label: str


def cover_modifiers(
    shooter: UnitPiece, target: UnitPiece, weapon: Weapon, cover: Cover | None, height: int | None
) -> Iterator[Modifier]:
    """The modifiers that cover gives to a Power Roll, including those that do not count and why.

    `cover` and `height` (of the shooter above the target) are what the player declared. If None, they are measured.
    """
    sources = [CoverSource(cover, f"{cover}, declared")] if cover else list(_cover_sources(shooter, target))
    counted = False
    for source in sorted((each for each in sources if each.cover in _PENALTIES), key=lambda x: _PENALTIES[x.cover]):
        modifier = Modifier(COVER, _PENALTIES[source.cover], source.label)
        reduced = weapon.reduce_cover and source.cover is Cover.LIGHT
        if cause := IGNORE if weapon.ignore_cover else REDUCE if reduced else None:
            yield modifier.unless(True, f"the weapon has {cause.title}")
            yield Modifier(cause, 0)
        else:
            yield modifier.unless(counted, "only the best cover counts")
            counted = True
    high, low = base_of(shooter), base_of(target)
    above = height if height is not None else high.z - low.z if high and low else 0
    if above >= half_mm(10):
        label = f"{in_cm(above)} above" + ("" if height is None else ", declared")
        yield Modifier(HEIGHT, +1, label).unless(not counted, "there is no cover to weaken")


def _cover_sources(shooter: UnitPiece, target: UnitPiece) -> Iterator[CoverSource]:
    """Each piece of terrain that gives the target cover from this shooter."""
    origin, base = base_of(shooter), base_of(target)
    if origin is None or base is None or shooter is target:
        return
    for piece, box in terrain_boxes(target.table):
        if (
            box.crosses(origin, base)
            and (gap := box.gap_to(base)).under(half_mm(5))
            and _hides_a_third(target, box, origin, base)
        ):
            yield CoverSource(piece.sheet.cover, f"{piece.sheet.cover}, {piece.name}, {gap} from the target")


def _hides_a_third(target: UnitPiece, box: Box, origin: Base, base: Base) -> bool:
    if 3 * (hidden := box.hidden_height(base)) < base.height:
        return False
    return not target.table.has_fix(WIDTH_COUNTS) or hides_width(box, origin, base, Fraction(base.height, 3 * hidden))

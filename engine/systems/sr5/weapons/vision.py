"""What makes up for the environment: ways of seeing, and aids to aiming."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rollwright.engine import Distance, Modifier, Origin, Rule
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Aid, Smartlink
from rollwright.engine.systems.sr5.weapons.environment import Column, Shift, read, total, weigh
from rollwright.engine.systems.sr5.weapons.profile import Ammunition, Weapon

LOW_LIGHT = Rule("sr5.aid.low-light", "Low-light vision", "Partial and dim light count as full light.")
THERMOGRAPHIC = Rule("sr5.aid.thermographic", "Thermographic vision", "Visibility and light are each one row better.")
ULTRASOUND = Rule("sr5.aid.ultrasound", "Ultrasound", "Visibility is one row better, and within 50 m light is ignored.")
MAGNIFICATION = Rule("sr5.aid.magnification", "Image magnification", "After taking aim, range is one row better.")
FLARE = Rule("sr5.aid.flare-compensation", "Flare compensation", "Glare is two rows better.")
SUNGLASSES = Rule("sr5.aid.sunglasses", "Sunglasses", "Glare is one row better, and light one row worse.")
SMARTLINK = Rule(
    "sr5.aid.smartlink",
    "Smartlink",
    "With a smartgun, wind is one row better and Accuracy +2, and the attack has +1 die, or +2 if it is implanted.",
)
TRACERS = Rule(
    "sr5.aid.tracers", "Tracers", "On full auto, range past short and wind worse than light are each one row better."
)
STACKING = Rule(
    "sr5.aid.stacking",
    "Aids together",
    "An attack uses the best one of low-light, thermographic and ultrasound sight. All other aids add to it.",
    Origin.DEFAULT,
)


def is_smart(piece: Runner, weapon: Weapon) -> bool:
    return weapon.smartgun and piece.sheet.smartlink is not Smartlink.NONE


def aiming_aids(piece: Runner, weapon: Weapon, full_auto: bool) -> Iterator[Shift]:
    if weapon.ammunition is Ammunition.TRACER:
        idle = None if full_auto else "tracers need full auto"
        yield Shift(TRACERS, Column.WIND, lambda row: row - (row > 1), idle)
        yield Shift(TRACERS, Column.RANGE, _better(1), idle)
    if is_smart(piece, weapon):
        yield Shift(SMARTLINK, Column.WIND, _better(1))
    if Aid.IMAGE_MAGNIFICATION in piece.sheet.vision:
        yield Shift(MAGNIFICATION, Column.RANGE, _better(1), None if piece.has("aiming") else "no aim was taken")


def as_seen_by(
    piece: Runner, rows: Mapping[Column, int], distance: Distance | None = None, aids: Sequence[Shift] = ()
) -> list[Modifier]:
    """The environment's modifiers, with whichever way of seeing serves the piece best."""
    vision, label = piece.sheet.vision, distance.label if distance else "no distance given"
    glasses = (Shift(SUNGLASSES, Column.LIGHT, _better(-1)), Shift(SUNGLASSES, Column.GLARE, _better(1)))
    worn = glasses if Aid.SUNGLASSES in vision else ()
    flare = (Shift(FLARE, Column.GLARE, _better(2)),) if Aid.FLARE_COMPENSATION in vision else ()
    far = None if distance is None or distance.within(50) else "past 50 m"
    ways = {
        Aid.LOW_LIGHT: (Shift(LOW_LIGHT, Column.LIGHT, lambda row: row if row == 3 else 0),),
        Aid.THERMOGRAPHIC: tuple(Shift(THERMOGRAPHIC, each, _better(1)) for each in (Column.VISIBILITY, Column.LIGHT)),
        Aid.ULTRASOUND: (
            Shift(ULTRASOUND, Column.VISIBILITY, _better(1)),
            Shift(ULTRASOUND, Column.LIGHT, _better(3), far),
        ),
    }
    own = [shifts for aid, shifts in ways.items() if aid in vision] or [()]
    return max((list(weigh(piece.table, read(rows, (*worn, *flare, *way, *aids), label))) for way in own), key=total)


def _better(rows: int) -> Callable[[int], int]:
    return lambda row: row - rows

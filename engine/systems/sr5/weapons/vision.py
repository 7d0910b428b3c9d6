"""Vision and aiming aids, which reduce the penalties of the environment table."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rollwright.engine import (
    Abilities,
    Distance,
    ItemInUse,
    Modifier,
    Origin,
    Rule,
    Situation,
    abilities_of,
    name_key,
    read_name,
)
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Smartlink, VisionAid
from rollwright.engine.systems.sr5.weapons.environment import (
    Column,
    RowShift,
    apply_aids,
    environment_modifiers,
    modifier_total,
)
from rollwright.engine.systems.sr5.weapons.profile import Ammunition, Weapon

LOW_LIGHT = Rule("sr5.aid.low-light", "Low-light vision", "Partial and dim light count as full light.")
THERMOGRAPHIC = Rule("sr5.aid.thermographic", "Thermographic vision", "Visibility and light are each one row better.")
ULTRASOUND = Rule("sr5.aid.ultrasound", "Ultrasound", "Visibility is one row better. Within 50 m, light is ignored.")
MAGNIFICATION = Rule("sr5.aid.magnification", "Image magnification", "After taking aim, range is one row better.")
FLARE = Rule("sr5.aid.flare-compensation", "Flare compensation", "Glare is two rows better.")
SUNGLASSES = Rule("sr5.aid.sunglasses", "Sunglasses", "Glare is one row better, and light one row worse.")
SMARTLINK = Rule(
    "sr5.aid.smartlink",
    "Smartlink",
    "With a smartgun, wind is one row better and Accuracy is 2 higher. The attack gets +1 die, or +2 if the smartlink "
    "is implanted.",
)
TRACERS = Rule("sr5.aid.tracers", "Tracers", "On full auto, range is one row better. So is a moderate or strong wind.")
STACKING = Rule(
    "sr5.aid.stacking",
    "Aids together",
    "An attack uses whichever of low-light vision, thermographic vision and ultrasound helps most. All other aids "
    "apply on top of that.",
    Origin.DEFAULT,
)


# The ability that gives each vision aid.
_ABILITIES = {aid: aid.value for aid in VisionAid} | {
    VisionAid.LOW_LIGHT: "low_light_vision",
    VisionAid.THERMOGRAPHIC: "thermographic_vision",
}


def vision_of(piece: CharacterPiece) -> set[VisionAid]:
    """The aids in the sheet's `vision`, and those that it names as qualities, augmentations or gear."""
    abilities = abilities_of(piece)
    return {*piece.sheet.vision, *(aid for aid, name in _ABILITIES.items() if name in abilities)}


def is_implanted(piece: CharacterPiece, ability: str) -> bool:
    return any(name_key(read_name(each).base) == name_key(ability) for each in piece.sheet.augmentations)


def smartlink_of(piece: CharacterPiece) -> Smartlink:
    if piece.sheet.smartlink is not Smartlink.NONE or "smartlink" not in abilities_of(piece):
        return piece.sheet.smartlink
    return Smartlink.IMPLANTED if is_implanted(piece, "smartlink") else Smartlink.WORN


def abilities_with(piece: CharacterPiece, weapon: Weapon) -> Abilities:
    return abilities_of(piece, situation=Situation(item=ItemInUse(weapon.abilities)))


def is_smart(piece: CharacterPiece, weapon: Weapon) -> bool:
    """Whether the weapon is a smartgun and the character has a smartlink to use it with."""
    smartgun = weapon.smartgun or "smartgun_system" in abilities_with(piece, weapon)
    return smartgun and smartlink_of(piece) is not Smartlink.NONE


def aiming_aids(piece: CharacterPiece, weapon: Weapon, full_auto: bool) -> Iterator[RowShift]:
    if weapon.ammunition is Ammunition.TRACER:
        suppressed = None if full_auto else "tracers need full auto"
        yield RowShift(TRACERS, Column.WIND, lambda row: row - 1 if row > 1 else row, suppressed)
        yield RowShift(TRACERS, Column.RANGE, _better(1), suppressed)
    if is_smart(piece, weapon):
        yield RowShift(SMARTLINK, Column.WIND, _better(1))
    if VisionAid.IMAGE_MAGNIFICATION in vision_of(piece) or "imaging_scope" in abilities_with(piece, weapon):
        yield RowShift(MAGNIFICATION, Column.RANGE, _better(1), None if piece.has("aiming") else "no aim was taken")


def environment_for(
    piece: CharacterPiece, rows: Mapping[Column, int], distance: Distance | None = None, aids: Sequence[RowShift] = ()
) -> list[Modifier]:
    """The environment's modifiers for this character, using whichever of its kinds of vision helps most."""
    vision, label = vision_of(piece), distance.label if distance else "no distance given"
    glasses = (RowShift(SUNGLASSES, Column.LIGHT, _better(-1)), RowShift(SUNGLASSES, Column.GLARE, _better(1)))
    worn = glasses if VisionAid.SUNGLASSES in vision else ()
    flare = (RowShift(FLARE, Column.GLARE, _better(2)),) if VisionAid.FLARE_COMPENSATION in vision else ()
    far = None if distance is None or distance.within(50) else "past 50 m"
    ways = {
        VisionAid.LOW_LIGHT: (RowShift(LOW_LIGHT, Column.LIGHT, lambda row: row if row == 3 else 0),),
        VisionAid.THERMOGRAPHIC: tuple(
            RowShift(THERMOGRAPHIC, each, _better(1)) for each in (Column.VISIBILITY, Column.LIGHT)
        ),
        VisionAid.ULTRASOUND: (
            RowShift(ULTRASOUND, Column.VISIBILITY, _better(1)),
            RowShift(ULTRASOUND, Column.LIGHT, _better(3), far),
        ),
    }
    own = [shifts for aid, shifts in ways.items() if aid in vision] or [()]
    return max(
        (
            list(environment_modifiers(piece.table, apply_aids(rows, (*worn, *flare, *way, *aids), label)))
            for way in own
        ),
        key=modifier_total,
    )


def _better(rows: int) -> Callable[[int], int]:
    return lambda row: row - rows

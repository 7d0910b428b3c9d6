"""Range bands and their modifiers. Distances are compared as squares, which avoids rounding a square root."""

from fractions import Fraction

from rollwright.engine import Distance, Length, Modifier, Rule, illegal, spoken
from rollwright.engine.systems.onlywar.character.characteristics import bonus
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.terms import Category, Characteristic
from rollwright.engine.systems.onlywar.vehicles.occupants import position_of
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon

RANGE = Rule(
    "onlywar.range",
    "Range",
    "Shots are at +30 within 2 m, +10 under half the weapon's range, -10 past twice its range and -30 past three "
    "times. Nothing past four times can be shot. A thrown weapon that lists no range has a range of three times the "
    "Strength bonus.",
)

BANDS = {"point_blank": +30, "short": +10, "normal": 0, "long": -10, "extreme": -30}
CLOSE = ("point_blank", "short")


HAND_TO_HAND = Distance(Fraction(0), "0 m")


def distance_to(one: Target, other: Target, stated: Length | None) -> Distance | None:
    return Distance.between(one.table, position_of(one), position_of(other), stated)


def range_band(wielded: WieldedWeapon, distance: Distance | None) -> str:
    """The name of the range band, or "" if the distance is unknown. Refuses a target that is out of range."""
    if distance is None:
        return ""
    weapon, reach = wielded.weapon, wielded.weapon.range
    if weapon.category is Category.THROWN and not reach:
        reach = 3 * bonus(wielded.wielder, Characteristic.STRENGTH)
    most = reach if weapon.has(Quality.SPRAY) else 4 * reach
    if distance.squared < weapon.min_range**2:
        raise illegal(RANGE, f"The {spoken(wielded.name)} cannot hit anything nearer than {weapon.min_range} m")
    if distance.squared <= 2**2:
        return "point_blank"
    if distance.squared > most**2:
        raise illegal(RANGE, f"The target is at {distance.label}, and the {spoken(wielded.name)} reaches only {most} m")
    if 4 * distance.squared < reach**2:
        return "short"
    return next(
        band for times, band in enumerate(("normal", "long", "extreme"), 2) if distance.squared <= (times * reach) ** 2
    )


def range_modifier(band: str, distance: Distance | None) -> Modifier:
    if distance is None:
        return Modifier(RANGE, 0, "no distance given")
    return Modifier(RANGE, BANDS[band], f"{spoken(band)}, {distance.label}")

"""Range bands. Distances are compared as squares, so one between two positions needs no rounding."""

from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from rollwright.engine import Length, Modifier, Rule, illegal, invalid, squared_distance
from rollwright.engine.systems.onlywar.aboard import place_of
from rollwright.engine.systems.onlywar.arms import Arm
from rollwright.engine.systems.onlywar.characteristics import bonus
from rollwright.engine.systems.onlywar.qualities import Quality
from rollwright.engine.systems.onlywar.sheets import Target
from rollwright.engine.systems.onlywar.words import Category, Characteristic, spoken

RANGE = Rule(
    "onlywar.range",
    "Range",
    "Within 2 m +30; under half the weapon's range +10; past twice its range -10; past three times -30; "
    "past four times, no shot. A thrown weapon with no range of its own has three times the Strength bonus.",
)

BANDS = {"point_blank": +30, "short": +10, "normal": 0, "long": -10, "extreme": -30}
CLOSE = ("point_blank", "short")


class Distance(NamedTuple):
    squared: Fraction
    label: str


HAND_TO_HAND = Distance(Fraction(0), "0 m")


def distance_to(one: Target, other: Target, stated: Length | None) -> Distance | None:
    """What the sender stated, or else what the positions give. If there are both, the label shows both."""
    measured = None
    if (squared := squared_distance(place_of(one), place_of(other))) is not None:
        metres = isqrt(squared)
        measured = Distance(Fraction(squared), f"{metres} m" if metres**2 == squared else f"over {metres} m")
    if stated is None:
        return measured
    if stated < 0:
        raise invalid("expected 0 or more", "distance")
    return Distance(
        stated * stated, f"{stated.stored()} m" + (f" stated, {measured.label} measured" if measured else "")
    )


def range_band(arm: Arm, distance: Distance | None) -> str:
    """One of `BANDS`, or nothing if the distance is not known."""
    if distance is None:
        return ""
    weapon, reach = arm.weapon, arm.weapon.range
    if weapon.category is Category.THROWN and not reach:
        reach = 3 * bonus(arm.wielder, Characteristic.STRENGTH)
    most = reach if weapon.has(Quality.SPRAY) else 4 * reach
    if distance.squared <= 2**2:
        return "point_blank"
    if distance.squared > most**2:
        raise illegal(RANGE, f"The target is at {distance.label}, and the {arm.name} reaches {most} m")
    if distance.squared < Fraction(reach, 2) ** 2:
        return "short"
    return next(
        band for times, band in enumerate(("normal", "long", "extreme"), 2) if distance.squared <= (times * reach) ** 2
    )


def range_modifier(band: str, distance: Distance | None) -> Modifier:
    if distance is None:
        return Modifier(RANGE, 0, "no distance given")
    return Modifier(RANGE, BANDS[band], f"{spoken(band)}, {distance.label}")

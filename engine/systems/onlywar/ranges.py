"""Range bands. Distances are compared as squares, so one between two positions needs no rounding."""

from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from rollwright.engine import Length, Modifier, Rule, illegal, invalid
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.weapons import Weapon

RANGE = Rule(
    "onlywar.range",
    "Range",
    "Within 2 m +30; under half the weapon's range +10; past twice its range -10; past three times -30; "
    "past four times, no shot.",
)


class Distance(NamedTuple):
    squared: Fraction
    label: str


def distance_to(shooter: Fighter, target: Fighter, stated: Length | None) -> Distance | None:
    """What the sender stated, or else what the positions give."""
    if stated is not None:
        if stated < 0:
            raise invalid("expected 0 or more", "distance")
        return Distance(stated * stated, f"{stated.stored()} m")
    if shooter.state.at is None or target.state.at is None:
        return None
    squared = sum((a - b) ** 2 for a, b in zip((*shooter.state.at, 0)[:3], (*target.state.at, 0)[:3], strict=True))
    metres = isqrt(squared)
    return Distance(Fraction(squared), f"{metres} m" if metres**2 == squared else f"over {metres} m")


def range_band(weapon: Weapon, distance: Distance | None) -> Modifier:
    if distance is None:
        return Modifier(RANGE, 0, "no distance given")
    if distance.squared <= 2**2:
        return Modifier(RANGE, +30, f"point blank, {distance.label}")
    if distance.squared < Fraction(weapon.range, 2) ** 2:
        return Modifier(RANGE, +10, f"short, {distance.label}")
    for times, value, band in ((2, 0, "normal"), (3, -10, "long"), (4, -30, "extreme")):
        if distance.squared <= (times * weapon.range) ** 2:
            return Modifier(RANGE, value, f"{band}, {distance.label}")
    raise illegal(RANGE, f"The target is at {distance.label}, and the weapon reaches {4 * weapon.range} m")

"""Fire modes."""

from enum import StrEnum, auto
from typing import NamedTuple

from rollwright.engine import Rule
from rollwright.engine.systems.onlywar.weapons import Weapon

STANDARD = Rule("onlywar.standard-attack", "Standard attack", "A half action at +10, for one hit.")
SEMI_AUTO = Rule(
    "onlywar.semi-auto",
    "Semi-auto burst",
    "A half action at +0: one hit, and one per two further degrees, up to the shots fired.",
)
FULL_AUTO = Rule(
    "onlywar.full-auto", "Full-auto burst", "A half action at -10: one hit per degree, up to the shots fired."
)


class Mode(StrEnum):
    STANDARD = auto()
    SEMI = auto()
    FULL = auto()

    def rate(self, weapon: Weapon) -> int:
        """The shots that it fires, or 0 if the weapon lacks the mode."""
        return {Mode.STANDARD: int(weapon.single), Mode.SEMI: weapon.semi, Mode.FULL: weapon.full}[self]


class Profile(NamedTuple):
    rule: Rule
    to_hit: int
    degrees_per_hit: int


PROFILES = {
    Mode.STANDARD: Profile(STANDARD, +10, 1),
    Mode.SEMI: Profile(SEMI_AUTO, 0, 2),
    Mode.FULL: Profile(FULL_AUTO, -10, 1),
}


def hits_for(degrees: int, degrees_per_hit: int, most: int) -> int:
    return min(most, 1 + (degrees - 1) // degrees_per_hit) if degrees > 0 else 0

"""Attack modes, such as a burst or a charge, with their modifiers and action costs."""

from enum import StrEnum, auto
from typing import NamedTuple

from rollwright.engine import Rule
from rollwright.engine.systems.onlywar.character.terms import Talent
from rollwright.engine.systems.onlywar.turns.actions import FULL, HALF
from rollwright.engine.systems.onlywar.weapons.profile import Weapon

STANDARD = Rule("onlywar.standard-attack", "Standard attack", "A half action at +10, for one hit.")
SEMI_AUTO = Rule(
    "onlywar.semi-auto",
    "Semi-auto burst",
    "A half action at +0. It scores one hit, and another for every two further degrees, up to the number of shots "
    "fired.",
)
FULL_AUTO = Rule(
    "onlywar.full-auto",
    "Full-auto burst",
    "A half action at -10. It scores one hit per degree, up to the number of shots fired.",
)
CALLED_SHOT = Rule("onlywar.called-shot", "Called shot", "A full action at -20, for one hit on a named location.")
SWIFT = Rule(
    "onlywar.swift-attack",
    "Swift Attack",
    "A half action at +0, which needs the talent. It scores one hit, and another for every two further degrees, up to "
    "the WS bonus.",
)
LIGHTNING = Rule(
    "onlywar.lightning-attack",
    "Lightning Attack",
    "A half action at -10, which needs the talent. It scores one hit per degree, up to the WS bonus.",
)
CHARGE = Rule(
    "onlywar.charge",
    "Charge",
    "A full action at +20. The target must be at least 4 m away, and at most three half moves.",
)
ALL_OUT = Rule(
    "onlywar.all-out-attack",
    "All-out attack",
    "A full action at +30. It gets no bonus for aiming, and the attacker cannot evade until its next turn.",
)
STUN = Rule(
    "onlywar.stun",
    "Stun",
    "A full action at -20. If 1d10 plus the Strength bonus reaches the Toughness bonus plus head armour, the target "
    "takes 1 fatigue and is stunned for the difference in rounds.",
)


class Mode(StrEnum):
    """A way to attack. A grapple and a takedown are standard attacks that do something other than damage."""

    STANDARD = auto()
    SEMI = auto()
    FULL = auto()
    CALLED = auto()
    SWIFT = auto()
    LIGHTNING = auto()
    CHARGE = auto()
    ALL_OUT = auto()
    STUN = auto()
    GRAPPLE = auto()
    TAKEDOWN = auto()

    __aliases__ = {"single": "standard", "semi_auto": "semi", "full_auto": "full", "called_shot": "called"}

    def rate(self, weapon: Weapon) -> int:
        """How many shots the weapon fires in this mode, or 0 if it does not have the mode."""
        if self in (Mode.STANDARD, Mode.CALLED):
            return int(weapon.single or weapon.is_melee)
        if self in (Mode.SEMI, Mode.FULL):
            return 0 if weapon.is_melee else getattr(weapon, self)
        return int(weapon.is_melee)


class ModeProfile(NamedTuple):
    """The figures for an attack mode.

    `halves` is its cost in half actions. `degrees_per_hit` is how many further degrees score each extra hit.
    """

    rule: Rule
    to_hit: int
    halves: int
    degrees_per_hit: int = 1
    talent: Talent | None = None


PROFILES = {
    Mode.STANDARD: ModeProfile(STANDARD, +10, HALF),
    Mode.SEMI: ModeProfile(SEMI_AUTO, 0, HALF, 2),
    Mode.FULL: ModeProfile(FULL_AUTO, -10, HALF),
    Mode.CALLED: ModeProfile(CALLED_SHOT, -20, FULL),
    Mode.SWIFT: ModeProfile(SWIFT, 0, HALF, 2, Talent.SWIFT_ATTACK),
    Mode.LIGHTNING: ModeProfile(LIGHTNING, -10, HALF, 1, Talent.LIGHTNING_ATTACK),
    Mode.CHARGE: ModeProfile(CHARGE, +20, FULL),
    Mode.ALL_OUT: ModeProfile(ALL_OUT, +30, FULL),
    Mode.STUN: ModeProfile(STUN, -20, FULL),
}


def hits_for(degrees: int, degrees_per_hit: int, most: int) -> int:
    """One hit for a pass, and another for every `degrees_per_hit` further degrees, up to `most`."""
    return min(most, 1 + (degrees - 1) // degrees_per_hit) if degrees > 0 else 0

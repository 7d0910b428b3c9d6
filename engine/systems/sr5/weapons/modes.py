"""Fire modes."""

from enum import StrEnum, auto
from typing import NamedTuple

from rollwright.engine import Rule, illegal, spoken
from rollwright.engine.systems.sr5.turns.actions import ActionCost
from rollwright.engine.systems.sr5.weapons.profile import Selector, Weapon

FIRE_MODE = Rule(
    "sr5.fire-mode",
    "Fire mode",
    "As a Simple Action, a single shot or semi-auto fires 1 round, a burst 3, and short full auto 6. As a Complex "
    "Action, a semi-auto burst fires 3, a long burst 6, and long full auto 10. The defender loses a die for each "
    "round after the first.",
)


class Mode(StrEnum):
    """A way to fire a gun in one attack."""

    SINGLE = auto()
    SEMI_AUTO = auto()
    SEMI_BURST = auto()
    BURST = auto()
    LONG_BURST = auto()
    FULL_SHORT = auto()
    FULL_LONG = auto()

    __aliases__ = {
        "ss": "single", "single_shot": "single", "sa": "semi_auto", "sb": "semi_burst", "semi_auto_burst": "semi_burst",
        "bf": "burst", "burst_fire": "burst", "lb": "long_burst",
    }  # fmt: skip


class ModeProfile(NamedTuple):
    """What a fire mode takes: the selector position that the gun must have, the action and the rounds."""

    selector: Selector
    cost: ActionCost
    rounds: int


MODES = {
    Mode.SINGLE: ModeProfile(Selector.SS, ActionCost.SIMPLE, 1),
    Mode.SEMI_AUTO: ModeProfile(Selector.SA, ActionCost.SIMPLE, 1),
    Mode.SEMI_BURST: ModeProfile(Selector.SA, ActionCost.COMPLEX, 3),
    Mode.BURST: ModeProfile(Selector.BF, ActionCost.SIMPLE, 3),
    Mode.LONG_BURST: ModeProfile(Selector.BF, ActionCost.COMPLEX, 6),
    Mode.FULL_SHORT: ModeProfile(Selector.FA, ActionCost.SIMPLE, 6),
    Mode.FULL_LONG: ModeProfile(Selector.FA, ActionCost.COMPLEX, 10),
}


def choose_mode(name: str, weapon: Weapon, asked: Mode | None) -> Mode:
    """The mode that was asked for, or the weapon's default. Refuses a mode that the weapon lacks."""
    if weapon.is_melee or weapon.is_spell:
        if asked not in (None, Mode.SINGLE):
            raise illegal(FIRE_MODE, f"The {name} has no fire modes. Leave out the mode")
        return Mode.SINGLE
    mode = asked or (Mode.SEMI_AUTO if Selector.SA in weapon.modes else Mode.SINGLE)
    if MODES[mode].selector not in weapon.modes:
        own = ", ".join(each for each, fire in MODES.items() if fire.selector in weapon.modes)
        raise illegal(FIRE_MODE, f"The {name} has no {spoken(mode)} mode; choose from {own}")
    return mode

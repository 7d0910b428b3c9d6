"""Fire modes."""

from enum import StrEnum, auto
from typing import NamedTuple

from rollwright.engine import Rule, illegal, spoken
from rollwright.engine.systems.sr5.turns.actions import Cost
from rollwright.engine.systems.sr5.weapons.profile import Selector, Weapon

FIRE_MODE = Rule(
    "sr5.fire-mode",
    "Fire mode",
    "Single and semi-auto fire 1 round, a burst 3 and short full auto 6, as Simple Actions. A semi-auto burst fires 3, "
    "a long burst 6 and long full auto 10, as Complex Actions. The defence loses a die for each round after the first.",
)


class Mode(StrEnum):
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


class Fire(NamedTuple):
    selector: Selector
    cost: Cost
    rounds: int


MODES = {
    Mode.SINGLE: Fire(Selector.SS, Cost.SIMPLE, 1),
    Mode.SEMI_AUTO: Fire(Selector.SA, Cost.SIMPLE, 1),
    Mode.SEMI_BURST: Fire(Selector.SA, Cost.COMPLEX, 3),
    Mode.BURST: Fire(Selector.BF, Cost.SIMPLE, 3),
    Mode.LONG_BURST: Fire(Selector.BF, Cost.COMPLEX, 6),
    Mode.FULL_SHORT: Fire(Selector.FA, Cost.SIMPLE, 6),
    Mode.FULL_LONG: Fire(Selector.FA, Cost.COMPLEX, 10),
}


def choose_mode(name: str, weapon: Weapon, asked: Mode | None) -> Mode:
    if weapon.is_melee or weapon.is_spell:
        if asked not in (None, Mode.SINGLE):
            raise illegal(FIRE_MODE, f"The {name} has no fire modes")
        return Mode.SINGLE
    mode = asked or (Mode.SEMI_AUTO if Selector.SA in weapon.modes else Mode.SINGLE)
    if MODES[mode].selector not in weapon.modes:
        own = ", ".join(each for each, fire in MODES.items() if fire.selector in weapon.modes)
        raise illegal(FIRE_MODE, f"The {name} has no {spoken(mode)} mode; choose from {own}")
    return mode

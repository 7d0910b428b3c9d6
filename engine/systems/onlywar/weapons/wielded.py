"""A weapon in use: in a character's hands, or mounted on the vehicle that it crews."""

from typing import NamedTuple

from rollwright.engine import Modifier, Refusal, Rule, illegal, unknown
from rollwright.engine.systems.onlywar.character.conditions import INJURIES
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Category
from rollwright.engine.systems.onlywar.vehicles.occupants import Role, vehicle_of
from rollwright.engine.systems.onlywar.weapons.profile import Weapon
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

UNARMED = Rule("onlywar.unarmed", "Unarmed", "Bare hands do 1d5-3 impact damage, and are at -20 against an armed foe.")
READY = Rule(
    "onlywar.ready",
    "Weapons in hand",
    "A dropped weapon takes a half action to pick up, and a destroyed one cannot be used.",
)
JAM = Rule(
    "onlywar.jam",
    "Jam",
    "A single shot jams on 96 or more and a burst on 94. A jam misses, and the weapon stops until cleared. A grenade "
    "or launcher instead rolls 1d10: a dud, or on 10 it goes off on its user.",
)

FISTS = Weapon(Category.MELEE, "1d5-3")

_OUT_OF_USE = {
    "destroyed": ("is destroyed", READY),
    "dropped": ("is on the ground", READY),
    "jammed": ("is jammed", JAM),
    "overheated": ("is too hot to fire", Quality.OVERHEATS.rule),
    "recharging": ("is recharging", Quality.RECHARGE.rule),
}


class Arm(NamedTuple):
    """`holder` has the weapon's tracks and conditions."""

    wielder: Fighter
    holder: Target
    name: str
    weapon: Weapon

    @property
    def is_mounted(self) -> bool:
        return self.holder is not self.wielder

    def key(self, state: str) -> str:
        return f"{state}:{self.name}"

    def has(self, state: str) -> bool:
        return self.holder.has(self.key(state))

    def fault(self, *states: str) -> Refusal | None:
        """Why it cannot be used, of these reasons or else of all."""
        if self.holder.has("dead"):
            return illegal(READY, f"{self.holder.name} is a wreck")
        for state in states or _OUT_OF_USE:
            if self.has(state):
                return illegal(_OUT_OF_USE[state][1], f"The {self.name} {_OUT_OF_USE[state][0]}")
        if self.wielder.has("useless:right_arm") and self.wielder.has("useless:left_arm"):
            return illegal(INJURIES, f"{self.wielder.name} can use neither arm")
        return None

    def injury(self) -> Modifier | None:
        if self.wielder.has("useless:right_arm"):
            return Modifier(INJURIES, -20, "the other arm")
        return Modifier(INJURIES, -30, "numb arm") if self.wielder.has("numb:right_arm") else None


def arm_of(wielder: Fighter, name: str) -> Arm:
    vehicle = vehicle_of(wielder, Role.DRIVER, Role.GUNNER)
    holders: list[Target] = [wielder, vehicle] if vehicle else [wielder]
    for holder in holders:
        if name in holder.sheet.weapons:
            return Arm(wielder, holder, name, holder.sheet.weapons[name])
    if name == "unarmed":
        return Arm(wielder, wielder, name, FISTS)
    raise unknown("weapon", name, [each for holder in holders for each in holder.sheet.weapons], "weapon")


def arm_in_hand(wielder: Fighter, name: str) -> Arm:
    arm = arm_of(wielder, name)
    if fault := arm.fault("destroyed", "dropped"):
        raise fault
    return arm


def usable_arms(wielder: Fighter) -> list[Arm]:
    """Those that it carries, by name."""
    arms = (Arm(wielder, wielder, name, weapon) for name, weapon in sorted(wielder.sheet.weapons.items()))
    return [arm for arm in arms if not arm.fault("destroyed", "dropped")]

"""A weapon in use: in a character's hands, or mounted on the vehicle that the character crews."""

from typing import NamedTuple

from rollwright.engine import Modifier, Refusal, Rule, illegal, spoken, unknown
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.conditions import INJURIES
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Category, DamageType, Trait
from rollwright.engine.systems.onlywar.vehicles.occupants import Role, vehicle_of
from rollwright.engine.systems.onlywar.weapons.profile import Weapon
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

UNARMED = Rule("onlywar.unarmed", "Unarmed", "Bare hands do 1d5-3 impact damage, and are at -20 against an armed foe.")
READY = Rule(
    "onlywar.ready",
    "Readying a weapon",
    "A dropped weapon takes a half action to pick up, and a destroyed one cannot be used.",
)
JAM = Rule(
    "onlywar.jam",
    "Jam",
    "A single shot jams on 96 or more, and a burst on 94 or more. The attack misses, and the weapon cannot fire until "
    "it is cleared. A grenade or launcher rolls 1d10 instead: on 10 it explodes on its user, and otherwise it is a "
    "dud.",
)

FISTS = Weapon(Category.MELEE, "1d5-3")
_DEADLY_CLAWS = Weapon(Category.MELEE, "1d10")
_CLAWS = Weapon(Category.MELEE, "1d10", qualities=("primitive(7)",))
_BAYONET = Weapon(Category.MELEE, "1d10", DamageType.RENDING, "low_tech", qualities=("primitive(8)",))

_OUT_OF_USE = {
    "destroyed": ("is destroyed", READY),
    "dropped": ("is on the ground. Pick it up first", READY),
    "jammed": ("is jammed. Clear the jam first", JAM),
    "overheated": ("is too hot to fire", Quality.OVERHEATS.rule),
    "recharging": ("is recharging", Quality.RECHARGE.rule),
}


class WieldedWeapon(NamedTuple):
    """A weapon together with the character who is using it.

    `holder` is the piece that has the weapon's ammunition track and conditions. That is the `wielder`, or the vehicle
    if the weapon is mounted.
    """

    wielder: Fighter
    holder: Target
    name: str
    weapon: Weapon

    @property
    def is_mounted(self) -> bool:
        return self.holder is not self.wielder

    @property
    def is_natural(self) -> bool:
        """Whether it is the wielder's own fists, teeth or claws."""
        return self.name == "unarmed" and self.name not in self.holder.sheet.weapons

    @property
    def is_bare_handed(self) -> bool:
        return self.weapon == FISTS or (self.is_natural and self.weapon.damage == FISTS.damage)

    def key(self, state: str) -> str:
        """The name of one of this weapon's tracks, conditions or facts, such as `ammo:lasgun`."""
        return f"{state}:{self.name}"

    def has(self, state: str) -> bool:
        return self.holder.has(self.key(state))

    def why_unusable(self, *states: str) -> Refusal | None:
        """A refusal if the weapon cannot be used. Give `states` to check only those of its conditions."""
        if self.holder.has("dead"):
            return illegal(READY, f"{self.holder.name} is a wreck")
        for state in states or _OUT_OF_USE:
            if self.has(state):
                return illegal(_OUT_OF_USE[state][1], f"The {spoken(self.name)} {_OUT_OF_USE[state][0]}")
        if self.wielder.has("useless:right_arm") and self.wielder.has("useless:left_arm"):
            return illegal(INJURIES, f"{self.wielder.name} can use neither arm")
        return None

    def injury(self) -> Modifier | None:
        """The penalty to hit for an injured weapon arm."""
        if self.wielder.has("undying"):
            return None
        if self.wielder.has("useless:right_arm"):
            return Modifier(INJURIES, -20, "using the other arm")
        return Modifier(INJURIES, -30, "numb arm") if self.wielder.has("numb:right_arm") else None


def find_weapon(wielder: Fighter, name: str) -> WieldedWeapon:
    """Find a weapon by name, among the character's own and those of the vehicle that it crews."""
    vehicle = vehicle_of(wielder, Role.DRIVER, Role.GUNNER)
    holders: list[Target] = [wielder, vehicle] if vehicle else [wielder]
    for holder in holders:
        if name in holder.sheet.weapons:
            return WieldedWeapon(wielder, holder, name, holder.sheet.weapons[name])
    if name == "unarmed":
        return WieldedWeapon(wielder, wielder, name, _natural_weapon(wielder) or FISTS)
    if name == "bayonet" and _has_bayonet(wielder):
        return WieldedWeapon(wielder, wielder, name, _BAYONET)
    raise unknown("weapon", name, [each for holder in holders for each in holder.sheet.weapons], "weapon")


def weapon_in_hand(wielder: Fighter, name: str) -> WieldedWeapon:
    """Like `find_weapon`, but refuses a weapon that is dropped or destroyed."""
    wielded = find_weapon(wielder, name)
    if refusal := wielded.why_unusable("destroyed", "dropped"):
        raise refusal
    return wielded


def usable_weapons(wielder: Fighter) -> list[WieldedWeapon]:
    """The character's own weapons that are not dropped or destroyed, sorted by name."""
    weapons = (WieldedWeapon(wielder, wielder, name, weapon) for name, weapon in sorted(wielder.sheet.weapons.items()))
    return [wielded for wielded in weapons if not wielded.why_unusable("destroyed", "dropped")]


def melee_weapons(wielder: Fighter) -> list[WieldedWeapon]:
    """What the character is armed with in melee, counting a bayonet and natural weapons."""
    own = [each for each in usable_weapons(wielder) if each.weapon.is_melee]
    extra = {"bayonet": _BAYONET if _has_bayonet(wielder) else None, "unarmed": _natural_weapon(wielder)}
    lacking = ((name, weapon) for name, weapon in extra.items() if name not in wielder.sheet.weapons)
    return own + [WieldedWeapon(wielder, wielder, name, weapon) for name, weapon in lacking if weapon]


def _natural_weapon(wielder: Fighter) -> Weapon | None:
    if knows(wielder, Trait.DEADLY_NATURAL_WEAPONS):
        return _DEADLY_CLAWS
    return _CLAWS if knows(wielder, Trait.NATURAL_WEAPONS) else None


def _has_bayonet(wielder: Fighter) -> bool:
    return any(each.weapon.has(Quality.MELEE_ATTACHMENT) for each in usable_weapons(wielder))

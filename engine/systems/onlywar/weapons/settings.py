"""A weapon's settings, such as overcharge, and the profile that it has for one attack."""

from enum import StrEnum, auto

from msgspec.structs import replace

from rollwright.engine import Situation, Stat, abilities_of, illegal, spoken
from rollwright.engine.systems.onlywar.abilities import noted
from rollwright.engine.systems.onlywar.character.characteristics import psy_rating
from rollwright.engine.systems.onlywar.character.terms import Category, DamageType
from rollwright.engine.systems.onlywar.character.training import weapon_group
from rollwright.engine.systems.onlywar.weapons.profile import MAX_DAMAGE_DICE, Weapon
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon


class Setting(StrEnum):
    """A stronger shot that uses more ammunition."""

    OVERCHARGE = auto()
    OVERLOAD = auto()
    MAXIMAL = auto()


def with_setting(wielded: WieldedWeapon, setting: Setting | None) -> WieldedWeapon:
    """Check that the weapon has the setting. Las pistols and basic las weapons get Variable Setting here."""
    weapon, quality = wielded.weapon, Quality.MAXIMAL if setting is Setting.MAXIMAL else Quality.VARIABLE_SETTING
    if setting is None or weapon.has(quality):
        return wielded
    is_las = weapon_group(wielded) == "las" and weapon.category in (Category.PISTOL, Category.BASIC)
    if setting is Setting.MAXIMAL or not is_las:
        raise illegal(quality.rule, f"The {spoken(wielded.name)} has no {setting} setting")
    return wielded._replace(weapon=replace(weapon, qualities=(*weapon.qualities, str(quality))))


def as_used(wielded: WieldedWeapon, situation: Situation) -> Weapon:
    """The weapon after the effects that change its range, dice or blast, or that grant it a quality."""
    wielder, weapon = wielded.wielder, wielded.weapon

    def changed(stat: str, base: int) -> int:
        return noted(Stat(stat, wielder, base, None, situation))

    held = abilities_of(wielder, None, situation).listed
    granted = [each.name for each in held if each.definition and each.definition.on_item]
    upgrades = (*weapon.upgrades, *(name for name in granted if name not in weapon.abilities))
    if weapon.has(Quality.BLAST) and (radius := changed("blast", weapon.radius)) > weapon.radius:
        upgrades = (*upgrades, f"blast({radius})")
    dice = min(changed("damage_dice", 0), MAX_DAMAGE_DICE - sum(each.number for each in weapon.dice.dice))
    is_force = weapon.has(Quality.FORCE) and psy_rating(wielder)
    reach = weapon.range and max(1, changed("range", weapon.range))
    if (upgrades, reach) == (weapon.upgrades, weapon.range) and not (dice or is_force):
        return weapon
    return replace(
        weapon,
        upgrades=upgrades,
        range=reach,
        damage=f"{weapon.damage}+{dice}d10" if dice else weapon.damage,
        damage_type=DamageType.ENERGY if is_force else weapon.damage_type,
    )

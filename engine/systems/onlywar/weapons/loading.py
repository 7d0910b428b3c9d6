"""What a weapon is loaded with: a launcher's grenade or missile, or a gun's special ammunition."""

from msgspec.structs import replace

from rollwright.engine import ItemInUse, Situation, Stat, name_key, unknown
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.weapons.printed import item_ability_id
from rollwright.engine.systems.onlywar.weapons.profile import Weapon

# The name for ordinary rounds, in a gun that also has special ones.
STANDARD_ROUNDS = "standard"


def load_choices(weapon: Weapon) -> list[str]:
    """What the weapon can be loaded with, starting with what it holds at first."""
    return sorted(weapon.loads) or [*weapon.ammunition, STANDARD_ROUNDS]


def find_load(weapon: Weapon, typed: str) -> str:
    """The one of `load_choices` that a name stands for, in any spelling."""
    for choice in load_choices(weapon):
        if name_key(choice) == name_key(typed) or choice == item_ability_id(typed):
            return choice
    raise unknown("ammunition", typed, load_choices(weapon), "ammunition")


def current_load(holder: Target, name: str, weapon: Weapon) -> str:
    choices = load_choices(weapon)
    chosen = holder.facts.get(f"loaded:{name}", str) if len(choices) > 1 else None
    return chosen if chosen and chosen in choices else choices[0]


def loaded_with(weapon: Weapon, choice: str) -> Weapon:
    """The weapon's profile with this load in it."""
    if load := weapon.loads.get(choice):
        return replace(
            weapon,
            damage=load.damage,
            damage_type=load.damage_type,
            penetration=load.penetration,
            qualities=weapon.qualities + load.qualities,
            loads={},
        )
    return weapon if choice == STANDARD_ROUNDS else replace(weapon, upgrades=(*weapon.upgrades, choice), ammunition=())


def clip_size(holder: Target, name: str) -> Stat:
    """How many rounds one of the holder's weapons takes, after its upgrades and ammunition."""
    weapon = holder.sheet.weapons[name]
    loaded = loaded_with(weapon, current_load(holder, name, weapon))
    words = (name, weapon.category, weapon.group or "")
    return Stat("clip", holder, weapon.clip, None, Situation(words, item=ItemInUse(loaded.abilities)))

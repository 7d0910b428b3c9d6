"""Finishing a weapon from any format: its category, its accessories and its skill."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rollwright.engine import ImportedCharacter, name_id, name_key
from rollwright.engine.systems.sr5.importers.runner import ability_id
from rollwright.engine.systems.sr5.weapons.profile import Category, Weapon

# Every character can already attack unarmed, with the damage that its abilities give.
UNARMED_NAMES = ("unarmed_attack", "unarmed")

# The rules work out the Accuracy that these give.
_AIDS = {"smartgun_system": "smartgun", "laser_sight": "laser_sight"}
_BY_SKILL = {
    "automatics": Category.SMG,
    "longarms": Category.SPORTING_RIFLE,
    "heavy_weapons": Category.LIGHT_MG,
    "archery": Category.BOW,
    "throwing_weapons": Category.THROWN_KNIFE,
}
_BY_KEY = {name_key(each): each for each in Category} | {
    name_key(alias): Category(each) for alias, each in Category.__aliases__.items()
}


class Accessory(NamedTuple):
    """What an accessory adds. Of those with the same `recoil_group`, only the best compensates for recoil."""

    name: str
    accuracy: int = 0
    recoil_compensation: int = 0
    recoil_group: int = 0


def find_category(*names: str) -> Category | None:
    """The category that the first of these names stands for, if any does."""
    keys = (name_key(name) for name in names)
    return next((_BY_KEY[each] for key in keys for each in (key, key.removesuffix("s")) if each in _BY_KEY), None)


def guess_category(runner: ImportedCharacter, name: str, skill: str) -> Category:
    category = _BY_SKILL.get(skill, Category.HEAVY_PISTOL)
    runner.note(f"{name} has no range category that the rules know, so it has a {category.replace('_', ' ')}'s ranges.")
    return category


def add_weapon(runner: ImportedCharacter, name: str, profile: dict[str, Any], accessories: Iterable[Accessory]) -> None:
    """Add a weapon, with the figures of its accessories added to its own."""
    fitted = list({each.name: each for each in accessories if name_id(each.name)}.values())
    aids = {each.name: _AIDS[key] for each in fitted if (key := ability_id(each.name)) in _AIDS}
    recoil = dict[int | str, int]()
    for each in fitted:
        group = each.recoil_group or each.name
        recoil[group] = max(recoil.get(group, 0), each.recoil_compensation)
    accuracy = sum(each.accuracy for each in fitted if each.name not in aids) if profile["accuracy"] else 0
    profile = profile | dict.fromkeys(aids.values(), True)
    profile |= {
        "skill": profile["skill"] or Weapon(Category(profile["category"])).skill,
        "accuracy": profile["accuracy"] + accuracy,
        "recoil_compensation": max(0, profile.get("recoil_compensation", 0)) + sum(recoil.values()),
        "accessories": [each.name[:100] for each in fitted],
    }
    if profile.get("reach", 0) < 0:
        runner.note(f"{name} has a reach below 0, which counts as 0.")
        del profile["reach"]
    if profile["category"] == Category.MELEE and (profile.pop("falloff", 0), profile.pop("radius", 0)) != (0, 0):
        runner.note(f"{name} is a melee weapon, so its blast was left out.")
    runner.add_item("weapons", name, {key: value for key, value in profile.items() if value}, Weapon)

"""Chummer's weapons. A save has the bare weapon's figures, and an export has them too, with `raw` in front."""

import re
from collections import Counter
from typing import Any

from rollwright.engine import FileNode, ImportedCharacter, name_id
from rollwright.engine.systems.sr5.importers.runner import skill_id
from rollwright.engine.systems.sr5.importers.weapons import (
    UNARMED_NAMES,
    Accessory,
    add_weapon,
    find_category,
    guess_category,
)
from rollwright.engine.systems.sr5.weapons.profile import THROWN, Category, Feed, Selector

_DAMAGE = re.compile(r"\(?(?P<strength>\{?STR\}?)?(?P<number>[+-]?[0-9]{1,3})?\)?(?P<type>[PS])(?P<rest>\(.*)?")
_FALLOFF = re.compile(r"\(-([0-9]{1,2})/m\)")
_RADIUS = re.compile(r"\(([0-9]{1,2})mRadius\)", re.I)
_FEED = re.compile(r"[0-9]\(([a-z]+)\)")
_MELEE_SKILLS = {"blades": "blades", "clubs": "clubs"}
_LOADS = {
    Category.GRENADE_LAUNCHER: {"damage": 16, "ap": -2, "falloff": 2},
    Category.MISSILE_LAUNCHER: {"damage": 21, "ap": -2, "falloff": 2},
}


def english(node: FileNode, key: str) -> str:
    """An export is in the player's language, and repeats its names in English."""
    return node.first(f"{key}_english", key).text()


def set_weapons(runner: ImportedCharacter, character: FileNode) -> None:
    runner.sheet["weapons"], carried = {}, Counter[str]()
    for gear in character["gears.gear"].all():
        carried[english(gear, "name")] += gear["qty"].number(1)
    for main in character["weapons.weapon"].all():
        fitted = (each for barrel in main["underbarrel"].all() for each in barrel["weapon"].all())
        for weapon in (main, *fitted):
            if name_id(name := english(weapon, "name")[:100]) not in UNARMED_NAMES:
                add_weapon(runner, name, _profile(runner, name, weapon, carried[name]), _accessories(weapon))


def _profile(runner: ImportedCharacter, name: str, weapon: FileNode, carried: int) -> dict[str, Any]:
    skill = _skill(runner, name, weapon)
    ranges = (english(weapon["ranges"], "name"), weapon["range"].text(), english(weapon, "category"))
    melee = weapon["type"].text() == "Melee"
    category = Category.MELEE if melee else find_category(*ranges) or guess_category(runner, name, skill)
    accuracy, ammunition = weapon.first("rawaccuracy", "accuracy"), english(weapon, "ammo")
    if not accuracy.number() and accuracy.text() not in ("Physical", ""):
        runner.note(f"{name} has the Accuracy {accuracy.text()[:30]}. It uses the Physical limit as it is.")
    profile: dict[str, Any] = {
        "category": category.value,
        "skill": skill,
        "accuracy": accuracy.number(),
        "ap": weapon.first("rawap", "ap").number(),
    }
    if melee:
        profile |= {
            "reach": weapon.first("rawreach", "reach").number(),
            "specialisation": name_id(weapon["spec"].text()),
        }
    elif category in THROWN:
        profile["clip"] = carried or 1
    elif category is not Category.BOW:
        feed = match[1] if (match := _FEED.search(ammunition)) else ""
        profile |= {
            "modes": [each for each in english(weapon, "mode").lower().split("/") if each in tuple(Selector)],
            "clip": FileNode(ammunition).number(),
            "feed": Feed.__aliases__.get(feed, feed if feed in tuple(Feed) else ""),
            "recoil_compensation": weapon.first("rawrc", "rc").number(),
        }
    return profile | _damage(runner, name, weapon.first("rawdamage", "damage_english", "damage").text(), category)


def _skill(runner: ImportedCharacter, name: str, weapon: FileNode) -> str:
    """The weapon's skill, or nothing if it is the usual one for its category."""
    named, category = weapon.first("useskill", "skill").text(), name_id(english(weapon, "category"))
    if name_id(named or category).startswith("exotic"):
        own = (f"exotic_{name_id(each)}"[:100] for each in (name, weapon["spec"].text()))
        return next((each for each in own if each in runner.sheet["skills"]), f"exotic_{name_id(name)}"[:100])
    if named:
        return skill_id(named)
    return _MELEE_SKILLS.get(category, "unarmed_combat") if weapon["type"].text() == "Melee" else ""


def _damage(runner: ImportedCharacter, name: str, text: str, category: Category) -> dict[str, Any]:
    if not (match := _DAMAGE.fullmatch(text[:200].replace(" ", ""))):
        if category in _LOADS:
            runner.note(f"{name} does the damage of what it fires. It has been loaded with high explosive.")
            return _LOADS[category]
        runner.note(f"{name} has the damage {text[:50] or 'missing'}, which cannot be read, so it does none.")
        return {}
    rest, damage = match["rest"] or "", int(match["number"] or 0)
    adds_strength = category in (Category.MELEE, Category.THROWN_KNIFE, Category.SHURIKEN)
    flat = not (match["strength"] and adds_strength and damage >= 0)
    if re.search("fire|cold|acid", rest):
        runner.note(f"{name} does the damage {text[:50]}. Its element is left to the GM.")
    return {
        "damage": max(0, damage + (runner.sheet["strength"] if match["strength"] and flat else 0)),
        "damage_type": "stun" if match["type"] == "S" else "",
        "flat_damage": flat and adds_strength,
        "electric": "(e)" in rest,
        "falloff": int(found[1]) if (found := _FALLOFF.search(rest)) else 0,
        "radius": int(found[1]) if (found := _RADIUS.search(rest)) else 0,
    }


def _accessories(weapon: FileNode) -> list[Accessory]:
    return [
        Accessory(english(each, "name"), each["accuracy"].number(), each["rc"].number(), each["rcgroup"].number())
        for each in weapon["accessories.accessory"].all()
        if each["equipped"].flag(True)
    ]

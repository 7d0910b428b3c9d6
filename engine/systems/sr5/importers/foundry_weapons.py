"""The weapons of an actor of Foundry's `shadowrun5e` system."""

from typing import Any

from rollwright.engine import FileNode, FoundryActor, FoundryItem, ImportedCharacter, name_id
from rollwright.engine.systems.sr5.importers.runner import skill_id
from rollwright.engine.systems.sr5.importers.weapons import (
    UNARMED_NAMES,
    Accessory,
    add_weapon,
    find_category,
    guess_category,
)
from rollwright.engine.systems.sr5.weapons.bands import range_bounds
from rollwright.engine.systems.sr5.weapons.environment import BANDS
from rollwright.engine.systems.sr5.weapons.profile import THROWN, Ammunition, Category, Selector, Weapon

_FEEDS = {
    "break_action": "break_action",
    "belt_fed": "belt",
    "internal_magazin": "magazine",
    "muzzle_loader": "muzzle",
    "cylinder": "cylinder",
}


def fitted_to(item: FoundryItem, kind: str) -> list[FoundryItem]:
    """The item's equipped modifications, or its loaded ammunition."""
    inside = map(FoundryItem.of, item.node["flags.shadowrun5e.embeddedItems"].all())
    return [each for each in inside if each.type == kind and each.system["technology.equipped"].flag()]


def set_weapons(runner: ImportedCharacter, actor: FoundryActor) -> None:
    runner.sheet["weapons"] = {}
    for item in actor.items_of("weapon"):
        if name_id(name := item.name[:100]) not in UNARMED_NAMES:
            add_weapon(runner, name, _profile(runner, name, item), map(_accessory, fitted_to(item, "modification")))


def _profile(runner: ImportedCharacter, name: str, item: FoundryItem) -> dict[str, Any]:
    weapon, damage = item.system, item.system["action.damage"]
    skill = skill_id(weapon["action.skill"].text())
    category = _category(weapon, skill) or guess_category(runner, name, skill)
    may_add_strength = category in (Category.MELEE, Category.THROWN_KNIFE, Category.SHURIKEN)
    with_strength = damage["attribute"].text() == "strength"
    strength = runner.sheet["strength"] if with_strength and not may_add_strength else 0
    profile: dict[str, Any] = {
        "category": category.value,
        "skill": skill,
        "accuracy": 0 if weapon["action.limit.attribute"] else weapon["action.limit.base"].number(),
        "damage": damage["base"].number() + strength,
        "damage_type": "stun" if damage["type.base"].text() == "stun" else "",
        "ap": damage["ap.base"].number(),
        "flat_damage": may_add_strength and not with_strength,
        "electric": damage["element.base"].text() == "electricity",
    }
    if category is Category.MELEE:
        return profile | {"reach": weapon["melee.reach"].number()}
    if category in THROWN:
        falloff = abs(weapon["thrown.blast.dropoff"].number())
        radius = 0 if falloff else weapon["thrown.blast.radius"].number()
        return profile | {"clip": weapon["technology.quantity"].number(1), "falloff": falloff, "radius": radius}
    if not (clip := weapon["ammo.current.max"].number()):
        runner.note(f"{name} has no clip size in the file, so it never runs out of ammunition.")
    return profile | {
        "modes": [mode for key, mode in Selector.__aliases__.items() if weapon["range.modes"][key].flag()],
        "clip": clip,
        "feed": _FEEDS.get(weapon["ammo.clip_type"].text(), ""),
        "recoil_compensation": weapon["range.rc.base"].number(),
        "ammunition": _ammunition(runner, name, item),
    }


def _category(weapon: FileNode, skill: str) -> Category | None:
    """The category that the weapon names, or else the one that has its range bands."""
    if (kind := weapon["category"].text()) == "melee":
        return Category.MELEE
    ranges = weapon["thrown.ranges" if kind == "thrown" else "range.ranges"]
    named = find_category(ranges["category"].text(), weapon["range.category"].text(), weapon["subcategory"].text())
    bounds = [ranges[band].number() for band in BANDS]
    alike = sorted(
        (each for each in Category if range_bounds(Weapon(each), 1) == bounds),
        key=lambda each: Weapon(each).skill != skill,
    )
    exploding = Category.GRENADE if kind == "thrown" and weapon["thrown.blast.radius"].number() else None
    return named or next(iter(alike), exploding)


def _ammunition(runner: ImportedCharacter, name: str, item: FoundryItem) -> str:
    for loaded in fitted_to(item, "ammo"):
        key = name_id(loaded.name).removeprefix("ammo_")
        if (kind := Ammunition.__aliases__.get(key, key)) in tuple(Ammunition):
            return kind
        runner.note(f"{name} is loaded with {loaded.name[:100]}, which the rules lack, so it fires regular rounds.")
    return ""


def _accessory(item: FoundryItem) -> Accessory:
    figures = item.system["mod_weapon"] or item.system
    return Accessory(item.name, figures["accuracy"].number(), figures["rc"].number())

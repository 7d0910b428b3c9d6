"""A weapon whose columns are free text, as they are in both Foundry and Roll20."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML

from rollwright.engine import ImportedCharacter, Refusal, name_id, name_key, parse_typed
from rollwright.engine.systems.onlywar.character.terms import GROUPS, Category, group_id
from rollwright.engine.systems.onlywar.weapons.profile import Weapon

_STRENGTH = re.compile(r"\s?\+\s?(?:sb|@\S+)|\bsb\s?\+\s?", re.I)
# Roll20's sheet tells players to build Tearing and 1d5 into the roll, as `2d10d1` and `ceil(1d10/2)`.
_TEARING = re.compile(r"([2-9])d10(?:dl?1?|kh?[0-9]?)(?![0-9])", re.I)
_HALVED = re.compile(r"ceil\(([0-9])d10/2\)", re.I)
_CLASSES = {"launched": Category.BASIC, "placed": Category.THROWN, "grenade": Category.THROWN}


def add_weapon(trooper: ImportedCharacter, name: str, columns: dict[str, Any], usual: Category) -> None:
    """Add a weapon from its printed columns. A column that cannot be read is left out, with a note."""
    name, kind = name[:100], name_id(columns.pop("class", ""))
    damage, tearing = _TEARING.subn(lambda dice: f"{int(dice[1]) - 1}d10", columns.pop("damage", "")[:200])
    category = next((each for each in Category if kind.startswith(each)), None) or _CLASSES.get(kind)
    if kind == "vehicle":
        category = Category.HEAVY
    elif category is None and usual is not Category.MELEE:
        trooper.note(f"{name} has no class that the rules know, so it counts as {usual}.")
    profile = {"category": (category or usual).value, "damage": _STRENGTH.sub("", _HALVED.sub(r"\1d5", damage)) or 0}
    if tearing and "tearing" not in columns.get("special", "").casefold():
        columns["special"] = ", ".join(filter(None, (columns.get("special"), "Tearing")))
    columns["group"] = _group(trooper, name, columns.get("group", ""))
    for column, value in columns.items() if _fault(profile) is None else ():
        if value not in ("", None) and (fault := _fault(profile | {column: value})):
            trooper.note(f"The {column} of {name}, {str(value)[:100]}, was left out ({fault}).")
        elif value not in ("", None):
            profile[column] = value
    trooper.add_item("weapons", name, profile, Weapon)


def _fault(profile: dict[str, Any]) -> str | None:
    try:
        parse_typed(profile, Weapon)
    except Refusal as refusal:
        return refusal.message
    return None


def _group(trooper: ImportedCharacter, name: str, stated: str) -> str:
    """The group that the weapon needs training in: the one in the file, or else that of the catalogue's weapon."""
    if group_id(stated) in GROUPS:
        return group_id(stated)
    known = max((key for key in _catalogue_groups() if key in name_key(name)), key=len, default=None)
    if known is None and name_id(stated) != "explosive":
        trooper.note(f"{name} has no weapon group that the rules know, so it needs no training.")
    return _catalogue_groups()[known] if known else ""


@cache
def _catalogue_groups() -> dict[str, str]:
    text = files("rollwright.engine.systems.onlywar").joinpath("catalogue.yaml").read_text(encoding="utf-8")
    return {name_key(key): each.get("group", "") for key, each in YAML(typ="safe").load(text)["armoury"].items()}

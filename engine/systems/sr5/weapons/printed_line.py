"""Reading a weapon's line as the book prints it, in a table or in a stat block."""

import re
from typing import Any

from rollwright.engine import invalid, name_key, parse_typed
from rollwright.engine.systems.sr5.weapons.profile import Category, Feed

_MODE = "(?:ss|sa|bf|fa)"
_LINE = re.compile(
    rf"""(?P<name>.+?)(?:\ reach\ (?P<early_reach>[0-9]+|-))?
    \ (?:acc(?:uracy)?\ )?(?P<accuracy>[0-9]{{1,2}}|physical)(?:\ ?\([0-9]+\))?
    (?:\ (?:reach\ )?(?P<reach>[0-9]|-))?
    \ (?:dv\ )?(?:(?P<strength>\(?str)\ ?(?:\+\ ?(?P<bonus>[0-9]+))?\)?|(?P<damage>[0-9]+))
    \ ?(?P<type>[ps])(?:\ ?\((?P<kind>[ef])\))?
    \ (?:ap\ )?(?P<ap>[+-]?[0-9]+|-)
    (?:\ (?:modes?\ )?(?P<modes>{_MODE}(?:\ ?/\ ?{_MODE})*)
       (?:\ (?:rc\ )?(?P<recoil>[0-9]|-)?\ ?(?:\([0-9]\))?(?=\ ))?
       \ (?:ammo\ )?(?P<clip>[0-9]+)\ ?\((?P<feed>[a-z]+)\))?
    (?:\ .*)?""",
    re.IGNORECASE | re.VERBOSE,
)
_MELEE = ("blade", "blades", "club", "clubs", "unarmed")


def read_line(text: str) -> tuple[str, dict[str, Any]]:
    """A weapon's name and fields. A figure in brackets includes accessories, so it is left to the rules.

    A table gives a gun's category as a heading, so the result may have none.
    """
    name, bracket, rest = re.sub("[\u2010-\u2015\u2212]+", "-", text).partition("[")
    kind, _, rest = rest.partition(",")
    if not (found := _LINE.fullmatch(" ".join(re.sub(r"[,;|\]]", " ", f"{name} {rest}").split()))):
        raise invalid("expected the name, Accuracy, damage with P or S, and AP", "text")
    given = {key: value.casefold() for key, value in found.groupdict().items() if value and value != "-"}
    numbers = {"accuracy": "accuracy", "damage": "damage", "bonus": "damage", "ap": "ap", "clip": "clip",
               "reach": "reach", "early_reach": "reach", "recoil": "recoil_compensation"}  # fmt: skip
    fields: dict[str, Any] = {
        field: int(given[key]) for key, field in numbers.items() if given.get(key, "")[-1:].isdigit()
    }
    fields |= {"damage_type": "stun" if given["type"] == "s" else "physical", "electric": given.get("kind") == "e"}
    if "modes" in given:
        fields |= {"modes": re.findall(_MODE, given["modes"]), "feed": parse_typed(given["feed"], Feed, "text").value}
    if name_key(kind) in _MELEE or not (bracket or "modes" in given):
        fields |= {"category": Category.MELEE.value, "flat_damage": "strength" not in given}
        fields |= {"skill": "clubs"} if "club" in name_key(kind) else {}
    elif bracket:
        fields["category"] = parse_typed(kind, Category, "text").value
    return found["name"], fields

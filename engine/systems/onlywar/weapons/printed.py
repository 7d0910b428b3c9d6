"""Reading a weapon's profile as the book prints it: `100m`, `S/3/-`, `1d10+3 E`, `2 Full` and `Blast (3), Tearing`."""

import re
from collections.abc import Callable
from typing import Any

from rollwright.engine import AbilityNames, invalid, name_id, name_key, parse_typed, read_name, slug
from rollwright.engine.systems.onlywar.abilities import BUNDLED
from rollwright.engine.systems.onlywar.character.terms import DamageType

_DASHES = re.compile("[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]")
_BLANK = re.compile(r"-*|n/?a|none")
_RANGE = re.compile(r"(?:([0-9]{1,6})\s*m?\s*-\s*)?([0-9]{1,6})\s*(?:m|metres|meters)?")
_THROWN_RANGE = re.compile("sb\\s*[x*\u00d7]\\s*3\\s*m?")
_RATES = re.compile(r"(s|-+)\s*/\s*([0-9]{1,3}|-+)\s*/\s*([0-9]{1,3}|-+)")
_DAMAGE = re.compile(r"(?P<dice>.*?[0-9])(?:\s*\+\s*sb)?[\s,(]*(?P<type>[exir]|energy|explosive|impact|rending)?\)?")
_RELOAD = re.compile(r"([0-9]{1,2})?\s*(free|half|full)(?:\s+actions?)?")
_HALVES = {"free": 0, "half": 1, "full": 2}
_NO_DAMAGE = re.compile(r"-+|n/a|none|as loaded|special|[*\u2020]")
_ITEM_IDS = {
    name_key(name): key
    for key, each in BUNDLED.items()
    if each.on_item is not False
    for name in (key, each.title or key, *each.aliases)
}


def from_printed(typed: dict[str, Any]) -> dict[str, Any]:
    """Turn the printed columns among these fields into a weapon's own fields. The others are left as they are."""
    fields = {key: value for key, value in typed.items() if value is None or slug(key) not in _COLUMNS}
    for key in sorted(typed.keys() - fields.keys()):
        for name, value in _COLUMNS[slug(key)](typed[key], key).items():
            given = fields.setdefault(name, value)
            if (parse_typed(given, DamageType, name) if name == "damage_type" else given) != value:
                raise invalid(f"this does not agree with the `{name}` that is also given", key)
    return fields


def item_ability_id(name: str) -> str | None:
    """The id of a bundled quality, upgrade or kind of ammunition, from any spelling of its name."""
    return _ITEM_IDS.get(name_key(name))


def _text(value: object) -> str:
    return _DASHES.sub("-", str(value)).strip().casefold()


def _number(field: str) -> Callable[[Any, str], dict[str, Any]]:
    return lambda value, _: {field: 0 if _BLANK.fullmatch(_text(value)) else value}


def _range(value: Any, key: str) -> dict[str, Any]:
    # A thrown weapon with no range of its own uses the Strength bonus times 3.
    if _BLANK.fullmatch(text := _text(value)) or _THROWN_RANGE.fullmatch(text):
        return {"range": 0}
    if match := _RANGE.fullmatch(text):
        return {"range": int(match[2])} | ({"min_range": int(match[1])} if match[1] else {})
    if text.startswith("sb"):
        raise invalid("the only range that can depend on Strength is SBx3; give this one in metres", key)
    return {"range": value}


def _rate_of_fire(value: Any, key: str) -> dict[str, Any]:
    if _BLANK.fullmatch(text := _text(value)):
        return {}
    if not (match := _RATES.fullmatch("s/-/-" if text == "s" else text)):
        raise invalid("expected single, semi-auto and full auto, as in S/3/-", key)
    return {"single": match[1] == "s", "semi": int(match[2].strip("-") or 0), "full": int(match[3].strip("-") or 0)}


def _damage(value: Any, _: str) -> dict[str, Any]:
    """A printed `+SB` is dropped, because the rules add the Strength bonus themselves."""
    if _NO_DAMAGE.fullmatch(_text(value)):
        return {"damage": 0}
    if not (isinstance(value, str) and (match := _DAMAGE.fullmatch(_text(value)[:200]))):
        return {"damage": value}
    return {"damage": match["dice"]} | (
        {"damage_type": parse_typed(match["type"], DamageType).value} if match["type"] else {}
    )


def _reload(value: Any, key: str) -> dict[str, Any]:
    if _BLANK.fullmatch(text := _text(value)):
        return {"reload": 0}
    if match := _RELOAD.fullmatch(text):
        return {"reload": int(match[1] or 1) * _HALVES[match[2]]}
    if slug(key) == "rld":
        raise invalid("expected a time such as Half, Full or 2 Full", key)
    return {"reload": value}


def _qualities(value: Any, key: str) -> dict[str, Any]:
    names = list(dict.fromkeys(_stored_names(value, key)))
    if len({(each.base, each.choices) for each in map(read_name, names)}) < len(names):
        raise invalid("the same quality is given twice, with different ratings", key)
    return {"qualities": names}


def _stored_names(value: Any, key: str) -> list[str]:
    """One spelling for each name: `Blast (3)`, `blast_3` and `{blast: 3}` all become `blast(3)`."""
    names = []
    for typed in parse_typed(value, AbilityNames, key):
        if _BLANK.fullmatch(_text(typed)):
            continue
        base, rating, choices = read_name(typed)
        base = _ITEM_IDS.get(name_key(base), base or name_id(typed))
        if rating is None and base in BUNDLED and BUNDLED[base].requires == "rating":
            raise invalid(f"{base} needs a rating, as in {base}(3)", key)
        extras = ", ".join((*choices, *([] if rating is None else [str(rating)])))
        names.append(f"{base}({extras})" if extras else base)
    return names


_COLUMNS: dict[str, Callable[[Any, str], dict[str, Any]]] = {
    "range": _range,
    "rof": _rate_of_fire,
    "rate_of_fire": _rate_of_fire,
    "dam": _damage,
    "damage": _damage,
    "pen": _number("penetration"),
    "penetration": _number("penetration"),
    "clip": _number("clip"),
    "rld": _reload,
    "reload": _reload,
    "special": _qualities,
    "qualities": _qualities,
    "ammunition": lambda value, key: {"ammunition": _stored_names(value, key)},
    "upgrades": lambda value, key: {"upgrades": _stored_names(value, key)},
}

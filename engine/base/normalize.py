"""Normalizing what people type, so that `Left Arm` is read as `left_arm` and "+10" as the number 10."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Struct, UnsetType
from msgspec.structs import fields

from rollwright.engine.base.fields import AbilityName, Word
from rollwright.engine.base.refusal import invalid, unknown, within

SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_SEPARATORS = re.compile(r"[\s_-]+")


def slug(name: str) -> str:
    """The id for a name: `Solid Projectile` and `solid-projectile` both become `solid_projectile`."""
    return _SEPARATORS.sub("_", name.strip().casefold())


def spoken(name: str) -> str:
    """An id as words: `solid_projectile` becomes `solid projectile`."""
    return name.replace("_", " ")


def join_brackets(names: Iterable[str]) -> tuple[str, ...]:
    """Rejoin the names that were split at a comma inside brackets, as YAML does with `[Training (Las, Bolt)]`."""
    joined, opened_at = list[str](), None
    for name in names:
        joined.append(name)
        if (depth := name.count("(") - name.count(")")) > 0:
            opened_at = len(joined) - 1
        elif depth < 0 and opened_at is not None:
            joined[opened_at:], opened_at = [", ".join(joined[opened_at:])], None
    return tuple(joined)


def nearest(name: str, known: Collection[str]) -> str | None:
    """The one of the `known` names that `name` looks like a misspelling of, if any. Case and spacing are ignored."""
    by_slug = {slug(each): each for each in sorted(known)}
    return next((by_slug[each] for each in get_close_matches(slug(name), by_slug, n=1, cutoff=0.8)), None)


def refuse_near_misses(kind: str, names: Iterable[str], known: Collection[str], *field: str) -> None:
    """Refuse any of `names` that looks like a misspelling of a `known` name.

    Use it where a command may give an invented name, such as a skill to test, and a typo would otherwise go unnoticed.
    `kind` is the noun for the message, and `field` is the path to the field.
    """
    for name in names:
        if name not in known and (close := get_close_matches(name, known, n=1, cutoff=0.8)):
            raise unknown(kind, name, close, *field)


def normalize(value: Any, kind: Any, *path: str | int) -> Any:
    """Rewrite field names, choices and quoted numbers in `value` to the spelling that the type `kind` expects.

    Anything that does not fit is left unchanged, for `parse` to report. A struct or an enum can map other spellings to
    its own names in `__aliases__`. A struct can map words that it no longer accepts to advice in `__retired__`. It
    can also have a class method `from_typed`, which is given the typed fields first and returns them rewritten.
    """
    return _normalize(value, alternatives(kind), path)


def _normalize(value: Any, options: list[Any], path: tuple[str | int, ...]) -> Any:
    if isinstance(value, str):
        return _normalize_text(value, options, path)
    for option in options:
        if isinstance(value, dict) and (is_struct(option) or get_origin(option) is dict):
            return _normalize_mapping(value, option, path)
        if isinstance(value, list) and get_origin(option) is tuple:
            return _normalize_list(value, get_args(option)[0], path)
    return str(value) if type(value) is int and options == [str] else value


def _normalize_list(value: list[Any], kind: Any, path: tuple[str | int, ...]) -> list[Any]:
    if kind is not AbilityName:
        return [normalize(item, kind, *path, index) for index, item in enumerate(value)]
    # YAML reads `Hatred: Orks` as a mapping.
    pairs = ([f"{k} ({v})" for k, v in sorted(item.items())] if isinstance(item, dict) else [item] for item in value)
    names = [str(name) if type(name) is int else name for pair in pairs for name in pair]
    return list(join_brackets(map(str.strip, names))) if all(isinstance(name, str) for name in names) else names


def alternatives(kind: Any) -> list[Any]:
    """The member types of a union, without their constraints and without None."""
    if isinstance(kind, type):
        return [kind]
    if kind is not Word and get_origin(kind) is Annotated:
        return alternatives(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [each for arg in get_args(kind) if arg not in (NoneType, UnsetType) for each in alternatives(arg)]
    return [kind]


def is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


@cache
def field_types(kind: type[Struct]) -> Mapping[str, Any]:
    return {field.encode_name: field.type for field in fields(kind)}


@cache
def _field_options(kind: type[Struct]) -> Mapping[str, list[Any]]:
    return {name: alternatives(each) for name, each in field_types(kind).items()}


def choices(kind: Any) -> list[str]:
    """The values that an enum or a `Literal` allows. Empty for any other type."""
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [str(member.value) for member in kind]
    return [str(arg) for arg in get_args(kind)] if get_origin(kind) is Literal else []


def _normalize_text(value: str, options: list[Any], path: tuple[str | int, ...]) -> Any:
    if str in options:
        return value
    for option in options:
        if option is Word:
            return slug(value)
        if (name := _resolve_alias(value, option)) in choices(option):
            return name
        if option is int and re.fullmatch(r"\s*[+-]?[0-9]{1,15}\s*", value):
            return int(value)
        if option is bool and slug(value) in SWITCH_WORDS:
            return SWITCH_WORDS[slug(value)]
        if get_origin(option) is tuple:
            return normalize([item.strip() for item in value.split(",") if item.strip()], option, *path)
    return value


def _normalize_mapping(value: dict[str, Any], kind: Any, path: tuple[str | int, ...]) -> dict[str, Any]:
    normalized: dict[str, Any] = {}
    known = _field_options(kind) if is_struct(kind) else None
    if hasattr(kind, "from_typed"):
        with within(*path):
            value = kind.from_typed(value)
    for key, item in sorted(value.items()):
        if known is None:
            name, options = normalize(key, get_args(kind)[0]), alternatives(get_args(kind)[1])
        elif (name := key) in known or (name := _resolve_alias(key, kind)) in known:
            options = known[name]
        else:
            refuse_retired(f"{key} {item}", kind, (*path, key))
            name, options = key, [Any]
        if name in normalized:
            raise invalid(f"{name} is given twice", *path, key)
        normalized[name] = item if type(item) is str and str in options else _normalize(item, options, (*path, key))
    return normalized


def _resolve_alias(typed: str, kind: Any) -> str:
    aliases: Mapping[str, str] = getattr(kind, "__aliases__", {})
    return aliases.get(word := slug(typed), word)


def refuse_retired(typed: str, kind: Any, path: tuple[str | int, ...]) -> None:
    """If the text contains a word from the type's `__retired__`, refuse it with the advice given there."""
    for word, advice in getattr(kind, "__retired__", {}).items():
        if word in slug(typed):
            raise invalid(advice, *path)

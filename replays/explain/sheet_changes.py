"""Saying in words how one version of a sheet differs from another."""

from collections.abc import Iterator
from typing import Any

from rollwright.engine.base.normalize import spoken
from rollwright.engine.base.parsing import stored
from rollwright.engine.decide.system import System
from rollwright.events.canonical import JsonObject

_LONG_TEXT = 60


def sheet_changes(system: System, old: JsonObject, new: JsonObject) -> list[str]:
    """One line for each change, such as "Agility: 4 to 5" or "Talents: adds Marksman"."""
    old, new = (_spelt_out(system, each) for each in (old, new))
    order = [field for kind in system.sheets for field in kind.__struct_encode_fields__]
    keys = sorted(old.keys() | new.keys(), key=lambda key: (order.index(key) if key in order else len(order), key))
    lines = (
        line
        for key in keys
        for line in _changes(system.names.fields.get(key) or spoken(key), old.get(key), new.get(key))
    )
    return [line[:1].upper() + line[1:] for line in lines]


def _spelt_out(system: System, sheet: JsonObject) -> JsonObject:
    return dict(stored(system.sheet_forms.spelt_out(system.parse_sheet(sheet))))


def _changes(label: str, old: Any, new: Any) -> Iterator[str]:
    if old == new or not (old or new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() | new.keys()):
            before, after = old.get(key), new.get(key)
            if before is None and after is not None:
                yield f"{label}: adds {spoken(key)}" + ("" if isinstance(after, dict | list) else f" {_shown(after)}")
            elif after is None and before is not None:
                yield f"{label}: removes {spoken(key)}"
            else:
                yield from _changes(f"{label}, {spoken(key)}", before, after)
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        for verb, these, others in (("adds", new, old), ("removes", old, new)):
            if only := [_shown(each) for each in these if each not in others]:
                yield f"{label}: {verb} {', '.join(only)}"
    elif any(isinstance(each, str) and len(each) > _LONG_TEXT for each in (old, new)):
        yield f"{label}: rewritten"
    else:
        yield f"{label}: {_shown(old)} to {_shown(new)}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{spoken(key)} {_shown(each)}" for key, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_shown, value)) or "none"
    return "none" if value in (None, "") else spoken(str(value))

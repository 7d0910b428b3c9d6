"""Checking and converting values before they enter the log, so that they hash the same in every language."""

from decimal import Decimal
from math import isfinite
from typing import Any

from rollwright.engine.base.limits import MAX_NESTING, MAX_VALUES
from rollwright.engine.base.refusal import Code, Refusal, invalid

_MAX_SAFE_INTEGER = 2**53 - 1
_CONTAINERS = (dict, list, tuple)


def to_json_value(value: object, max_values: int = MAX_VALUES) -> Any:
    """A copy of `value` that uses only JSON's types and no floats: 12.0 becomes 12, and 12.5 becomes "12.5".

    Raises a `Refusal` if the value is too large or cannot be stored.
    """
    budget = max_values

    def copy(container: Any, path: tuple[str | int, ...]) -> Any:
        """Plain keys and items are handled inline, because every command and every fact comes through here."""
        nonlocal budget
        budget -= len(container)
        if budget < 1:
            raise Refusal(Code.TOO_LARGE, f"more than {max_values} values")
        if len(path) >= MAX_NESTING and container:
            raise Refusal(Code.TOO_LARGE, f"nested more than {MAX_NESTING} deep")
        is_dict = isinstance(container, dict)
        copied: Any = dict(container) if is_dict else list(container)
        for key, item in container.items() if is_dict else enumerate(container):
            if is_dict and not (type(key) is str and key.isascii()):
                _check_key(key, path)
            if (kind := type(item)) is str:
                if item.isascii():
                    continue
            elif item is None or kind is bool or (kind is int and -_MAX_SAFE_INTEGER <= item <= _MAX_SAFE_INTEGER):
                continue
            copied[key] = copy(item, (*path, key)) if isinstance(item, _CONTAINERS) else _scalar(item, (*path, key))
        return copied

    return copy(value, ()) if isinstance(value, _CONTAINERS) else _scalar(value, ())


def merged(old: object, new: Any) -> Any:
    """`new` merged into `old`, as in RFC 7396: a null removes its key, and a list replaces the old one."""
    if not isinstance(new, dict):
        return new
    kept = old if isinstance(old, dict) else {}
    changed = {key: merged(kept.get(key), value) for key, value in new.items() if value is not None}
    return {key: value for key, value in kept.items() if key not in new} | changed


def difference(old: Any, new: Any) -> Any:
    """What to merge into `old` to get `new`. A null removes a key."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    changed = {key: difference(old.get(key), value) for key, value in new.items() if old.get(key) != value}
    return changed | {key: None for key, value in old.items() if key not in new and value is not None}


def _check_key(key: object, path: tuple[str | int, ...]) -> None:
    if not isinstance(key, str):
        raise invalid(f"the key {key!r} must be text; put it in quotes", *path)
    if not key.isascii() and max(_scalar(key, path)) > "\uffff":
        raise invalid(f"the key {key!r} has an emoji or a similar character, which keys may not have; remove it", *path)


def _scalar(value: object, path: tuple[str | int, ...]) -> Any:
    if isinstance(value, float) and isfinite(value):
        value = int(value) if value.is_integer() else format(Decimal(repr(value)), "f")
    if isinstance(value, int) and abs(value) > _MAX_SAFE_INTEGER:
        raise invalid(f"the number is too large; the limit is {_MAX_SAFE_INTEGER}", *path)
    if isinstance(value, str) and not value.isascii() and any("\ud800" <= c <= "\udfff" for c in value):
        raise invalid("the text is not valid Unicode", *path)
    if value is None or isinstance(value, (int, str)):
        return value
    raise invalid(f"{value} is not text, a number, true or false; put it in quotes", *path)

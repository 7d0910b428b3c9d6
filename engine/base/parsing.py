"""Converting JSON values to typed values and back. Errors name the field and suggest the nearest valid name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar, cast, get_args, get_origin

import msgspec

from rollwright.engine.base.fields import Length
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.normalize import alternatives, choices, field_types, is_struct, normalize
from rollwright.engine.base.refusal import Refusal, invalid, unknown
from rollwright.events.canonical import JsonObject

T = TypeVar("T")
_S = TypeVar("_S", bound=msgspec.Struct)
Path = tuple[str | int, ...]


def parse(value: object, kind: type[T], *path: str | int) -> T:
    """Convert a JSON value to the type `kind`, or raise a `Refusal`. `path` is the field to name in the refusal."""
    try:
        return msgspec.convert(value, kind, dec_hook=lambda _, typed: Length.parse(typed))
    except msgspec.ValidationError as error:
        raise _refusal_for(value, kind, path, error) from None


class IdentityKey:
    """A cache key that compares by identity. It keeps its value alive, so that the value's id is not reused."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IdentityKey) and other.value is self.value


def parse_stored(value: object, kind: type[T], *path: str) -> T:
    """Like `parse`, but cached. Use it only for values that never change in place, such as a piece's sheet."""
    return cast(T, _parse_cached(IdentityKey(value), kind, path))  # type: ignore[arg-type]


@lru_cache(maxsize=4096)
def _parse_cached(key: IdentityKey, kind: Any, path: Path) -> Any:
    return parse(key.value, kind, *path)


def parse_typed(value: object, kind: type[T], *path: str | int) -> T:
    """Convert what a person typed to the type `kind`, forgiving differences in case, spacing and quoting.

    Raises a `Refusal` if it does not fit. `path` is the field to name in the refusal.
    """
    return parse(normalize(value, kind, *path), kind, *path)


def by_tag(kinds: Sequence[type[_S]]) -> Mapping[str, type[_S]]:
    """These struct types, keyed by their tags."""
    return _by_tag(*kinds)


@lru_cache
def _by_tag(*kinds: type[msgspec.Struct]) -> Mapping[str, Any]:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


def tagged(value: JsonObject, kinds: Mapping[str, type[T]], tag: str, what: str, *path: str) -> type[T]:
    """The type in `kinds` that `value[tag]` names. `what` is the noun for a refusal, such as "command"."""
    if tag not in value:
        raise invalid(f"a {what} needs the field {tag!r}", *path)
    if not isinstance(value[tag], str) or value[tag] not in kinds:
        raise unknown(what, value[tag], kinds, *path, tag)
    return kinds[value[tag]]


def stored(value: object) -> Any:
    """Convert a typed value to the JSON that the log keeps."""
    return to_json_value(msgspec.to_builtins(value, enc_hook=Length.stored))


def _refusal_for(value: object, kind: Any, path: Path, error: Exception) -> Refusal:
    """Build a refusal that names the bad field. We find it ourselves, as msgspec's path omits mapping keys."""
    for option in alternatives(kind):
        for key, item, item_kind in _children(value, option, path):
            parse(item, item_kind, *path, key)
        if isinstance(value, str) and (names := choices(option)):
            return unknown("choice", value, names, *path)
    message = re.sub(r" - at `.*`$", "", str(error)).replace("`", "")
    if not isinstance(value, dict | list):
        message = re.sub(r", got \w+$", "", message) + f", got {'nothing' if value is None else repr(value)[:60]}"
    return invalid(message[:1].lower() + message[1:], *path)


def _children(value: object, kind: Any, path: Path) -> Iterator[tuple[str | int, object, Any]]:
    if isinstance(value, dict) and is_struct(kind):
        fields = field_types(kind)
        for key, item in value.items():
            if key in fields:
                yield key, item, fields[key]
            elif key != kind.__struct_config__.tag_field and kind.__struct_config__.forbid_unknown_fields:
                raise unknown("field", key, fields, *path, key)
    elif isinstance(value, dict) and get_origin(kind) is dict:
        for key, item in value.items():
            yield key, key, get_args(kind)[0]
            yield key, item, get_args(kind)[1]
    elif isinstance(value, list) and get_origin(kind) in (list, tuple):
        yield from ((index, item, get_args(kind)[0]) for index, item in enumerate(value))

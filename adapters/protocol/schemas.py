"""JSON Schemas for frames, commands and sheets, generated from the types that parse them."""

from enum import StrEnum, auto
from typing import Any, Union, get_args

import msgspec

from rollwright.adapters.protocol import frames
from rollwright.engine.base.fields import LENGTH_PATTERN
from rollwright.engine.commands import commands_of
from rollwright.engine.decide.system import System
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Part

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


class Subject(StrEnum):
    """What `rollwright schema` can describe."""

    FRAMES = auto()
    COMMANDS = auto()
    SHEETS = auto()


class EntryFrame(frames.EntryFrame, frozen=True, kw_only=True, tag="entry"):
    """An entry as the seat may see it. Entries sent because of `since` have no `patch`."""

    parts: tuple[Part, ...]  # type: ignore[assignment]


def frames_schema() -> JsonObject:
    sent = (EntryFrame if kind is frames.EntryFrame else kind for kind in get_args(frames.ServerFrame))
    return _schema(*get_args(frames.ClientFrame), *sent)


def commands_schema(system: System) -> JsonObject:
    schema = _schema(*commands_of(system).values())
    # Rules and pieces inside a `load` command do not need a `type` field.
    for field, name in (("rules", "AddRule"), ("pieces", "AddPiece")):
        whole = schema["$defs"][name]
        untyped = whole | {"required": [each for each in whole["required"] if each != "type"]}
        schema["$defs"]["Load"]["properties"][field]["items"] = untyped
    return schema


def sheets_schema(system: System) -> JsonObject:
    schema = _schema(*system.sheets)
    schema["$defs"][system.sheets[0].__name__]["required"].remove("kind")
    return schema


def _schema(*kinds: type) -> JsonObject:
    union: Any = Union[kinds]  # noqa: UP007
    return {"$schema": _DIALECT} | msgspec.json.schema(union, schema_hook=_length)


def _length(_: type) -> JsonObject:
    return {"type": ["number", "string"], "pattern": f"^{LENGTH_PATTERN}$"}

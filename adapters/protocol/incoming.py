"""Reading server frames in a client. Frames and fields added by a newer server are ignored."""

from typing import Any, get_args

import jsonpatch
import msgspec
from jsonpointer import JsonPointer

from rollwright.adapters.protocol import frames
from rollwright.engine.base.parsing import by_tag
from rollwright.engine.base.refusal import Code
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import Event
from rollwright.events.entry import Part

_FRAMES = by_tag(get_args(frames.ServerFrame))


class _Kind(msgspec.Struct):
    type: str


def read_frame(message: str | bytes) -> frames.ServerFrame | None:
    kind = _FRAMES.get(msgspec.json.decode(message, type=_Kind).type)
    if kind is frames.Refused:
        refused = msgspec.json.decode(message)
        known = refused.get("code") in tuple(Code)
        return msgspec.convert(refused if known else refused | {"code": Code.INVALID}, frames.Refused)
    return msgspec.json.decode(message, type=kind) if kind else None


def read_part(raw: bytes) -> Part:
    """Decode one part of an entry. An event that this version does not know is left as a dict."""
    value = msgspec.json.decode(raw)
    events = tuple(map(_event, value["events"]))
    known = {name: each for name, each in value.items() if name in Part.__struct_fields__}
    return msgspec.structs.replace(msgspec.convert(known | {"events": ()}, Part), events=events)


def patched(view: JsonObject, patch: list[JsonObject]) -> JsonObject:
    """Apply a patch and return the new view. Only the containers on the patch's paths are copied."""
    view = dict(view)
    for change in patch:
        inner = view
        for key in JsonPointer(change["path"]).parts[:-1]:
            inner[key] = inner = inner[key].copy()
    return dict(jsonpatch.apply_patch(view, patch, in_place=True))


def _event(value: JsonObject) -> Any:
    try:
        return msgspec.convert(value, Event)
    except msgspec.ValidationError:
        return value

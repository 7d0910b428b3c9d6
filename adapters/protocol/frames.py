"""The frames that clients and the server send over the websocket."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from rollwright.engine.base.fields import Name, Text
from rollwright.engine.base.limits import MAX_COMMAND_BYTES, MAX_NESTING
from rollwright.engine.base.parsing import by_tag, parse, tagged
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry
from rollwright.events.lines import Line, to_line

MAX_FRAME_BYTES = MAX_COMMAND_BYTES

NO_WORDS: tuple[str, list[str]] = ("", [])

encode = msgspec.json.Encoder().encode


class Hello(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag="hello"):
    """A client's first frame. If `since` is set, the server sends the entries after that number, after its welcome.

    If `lines` is false, entries come with no lines or headline, which saves the server from writing them.
    """

    token: Text
    since: Annotated[int, Meta(ge=0)] | None = None
    lines: bool = True


class CommandFrame(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag="command"):
    """A command from a client.

    The client chooses `id`, and reuses it on a retry. `cut` is fresh random hex that is mixed into the dice. `seen` is
    the last entry that the user had been shown.
    """

    id: Name
    command: JsonObject
    dice: dict[str, list[int]] | None = None
    cut: str | None = None
    seen: Annotated[int, Meta(ge=1)] | None = None


class QueryFrame(Struct, frozen=True, forbid_unknown_fields=True, tag="query"):
    """A read-only question. The client chooses `id`. If `file` is true, it is about the uploaded file."""

    id: Name
    query: JsonObject
    file: bool = False


class UploadFrame(Struct, frozen=True, forbid_unknown_fields=True, tag="upload"):
    """One chunk of a file, in base64. The same connection can then send queries about the file."""

    id: Name
    offset: Annotated[int, Meta(ge=0)]
    data: bytes


class HostFrame(Struct, frozen=True, forbid_unknown_fields=True, tag="host"):
    """A lobby request, such as to create a table or invite a player."""

    id: Name
    request: JsonObject


class Lobby(Struct, frozen=True, tag="lobby"):
    """The server's answer to a hello with the host's token, sent instead of a welcome."""


class Welcome(Struct, frozen=True, tag="welcome"):
    """The server's answer to a hello. It has the seat's view as of the last entry that the seat can see."""

    table: str
    seat: str
    seq: int
    hash: str
    view: JsonObject


class EntryFrame(Line, frozen=True, kw_only=True, forbid_unknown_fields=False, tag="entry"):
    """An entry as the seat may see it. Entries sent because of `since` have no `patch`."""

    lines: list[str]
    headline: str = ""
    patch: list[JsonObject] | UnsetType = UNSET


class Accepted(Struct, frozen=True, tag="accepted"):
    """The command with this `id` was applied, and is entry `seq`."""

    id: str
    seq: int


class Reply(Struct, frozen=True, tag="reply"):
    """The result of the query, upload or lobby request with this `id`."""

    id: str
    result: Any


class Refused(Struct, frozen=True, omit_defaults=True, tag="refused"):
    """A frame was refused. `id` is null if the frame had no readable id. `field` is the path to a bad value."""

    id: str | None
    code: Code
    message: str
    rule: str | None = None
    field: tuple[str | int, ...] = ()


ClientFrame = Hello | CommandFrame | QueryFrame | UploadFrame | HostFrame
ServerFrame = Welcome | Lobby | EntryFrame | Accepted | Reply | Refused

_CLIENT_FRAMES: Mapping[str, type[ClientFrame]] = by_tag(get_args(ClientFrame))


class _Identified(Struct):
    id: Name | None = None


def entry_frame(entry: Entry, told: tuple[str, list[str]], patch: Any = UNSET) -> EntryFrame:
    return EntryFrame(*msgspec.structs.astuple(to_line(entry)), headline=told[0], lines=told[1], patch=patch)


def refused_frame(command_id: str | None, refusal: Refusal) -> bytes:
    return encode(Refused(command_id, refusal.code, refusal.message, refusal.rule, refusal.field))


def read_frame(message: str | bytes) -> ClientFrame:
    if isinstance(message, bytes):
        raise invalid("frames must be JSON text, not binary")
    if len(message.encode()) > MAX_FRAME_BYTES:
        raise Refusal(Code.TOO_LARGE, f"a frame may be at most {MAX_FRAME_BYTES} bytes")
    try:
        value: Any = msgspec.json.decode(message)
        if not isinstance(value, dict):
            raise invalid("a frame must be a JSON object")
        return parse(value, tagged(value, _CLIENT_FRAMES, "type", "frame"))
    except RecursionError:
        raise Refusal(Code.TOO_LARGE, f"nested more than {MAX_NESTING} deep") from None
    except msgspec.DecodeError as error:
        raise invalid(f"the frame cannot be read: {error}") from None


def id_of(message: str | bytes) -> str | None:
    """The id of a refused frame, or None if it cannot be read."""
    try:
        return msgspec.json.decode(message, type=_Identified).id
    except (ValueError, RecursionError):
        return None

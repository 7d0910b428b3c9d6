"""Creating tables and managing their tokens, for the host or a table's GM. Every function here blocks."""

import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct, to_builtins

from rollwright.adapters.clock import now
from rollwright.adapters.files.documents import Document
from rollwright.adapters.files.scripts import Playthrough
from rollwright.adapters.store.archive import StoredHistory
from rollwright.adapters.store.event_store import Grant, Store, Write, refuse_if_moved
from rollwright.engine.base.fields import Label, Name
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.limits import MAX_PLAYERS
from rollwright.engine.base.parsing import by_tag, parse, tagged
from rollwright.engine.base.refusal import Code, Refusal, invalid, unknown
from rollwright.engine.decide.system import System
from rollwright.engine.registry import find_system, installed_systems, load_system
from rollwright.engine.state.settings import Settings, settings_of
from rollwright.engine.table import Request, Table
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.chain import BadEntry
from rollwright.events.entry import Entry
from rollwright.events.lines import UnreadableLog, to_line
from rollwright.replays.rulings.service import LogRulings

_WAIT_SECONDS = 30
_RECENT_ENTRIES = 10

# PostgreSQL cannot store a NUL character in text.
TableId = Annotated[Name, Meta(pattern=r"^[^\x00]*$")]


class LobbyRequest(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    """The base class of the requests that a `host` frame can carry."""


class Overview(LobbyRequest, frozen=True, tag="overview"):
    """List the installed games with their options, and the tables."""


class Create(LobbyRequest, frozen=True, tag="create"):
    """Create a table, or the game's demo fight if `demo` is set. If `table` exists, only issue new tokens."""

    table: Annotated[str, Meta(pattern="^[0-9a-f]{12}$")]
    system: Name
    players: Annotated[tuple[Name, ...], Meta(max_length=MAX_PLAYERS)] = ()
    options: dict[Name, Any] = {}
    demo: bool = False
    name: Label = ""


class Invite(LobbyRequest, frozen=True, tag="invite"):
    """Give a seat a new token and revoke its old one. If there is no such seat, add it."""

    table: TableId
    seat: Name


class Revoke(LobbyRequest, frozen=True, tag="revoke"):
    """Revoke a seat's token."""

    table: TableId
    seat: Name


class FurtherLink(LobbyRequest, frozen=True, tag="further_link"):
    """Give a seat one more token, for another device. Its other tokens keep working."""

    table: TableId
    seat: Name


class Edit(LobbyRequest, frozen=True, tag="edit"):
    """Give a table a `name`, or set whether it is `archived`."""

    table: TableId
    name: Label | None = None
    archived: bool | None = None


class Export(LobbyRequest, frozen=True, tag="export"):
    """A page of the GM's log, from after entry `after`."""

    table: TableId
    after: Annotated[int, Meta(ge=0, le=2**53)] = 0


class Delete(LobbyRequest, frozen=True, tag="delete"):
    """Erase a table. This cannot be undone."""

    table: TableId


AnyLobbyRequest = Overview | Create | Invite | Revoke | FurtherLink | Edit | Export | Delete
_KINDS: Mapping[str, type[AnyLobbyRequest]] = by_tag(get_args(AnyLobbyRequest))


def handle_lobby_request(store: Store, grant: Grant, typed: JsonObject) -> JsonObject:
    request = parse(to_json_value(typed), tagged(typed, _KINDS, "type", "request"))
    own_table = isinstance(request, Invite | Revoke | FurtherLink) and (request.table, GM) == (grant.table, grant.seat)
    if not (grant.is_host or own_table):
        raise Refusal(Code.FORBIDDEN, "this needs the host's link; a GM can only manage the seats of their own table")
    match request:
        case Overview():
            return {
                "games": list(map(_game, filter(None, map(find_system, installed_systems())))),
                "tables": list_tables(store),
            }
        case Create():
            return {"table": request.table, "tokens": _create(store, request)}
        case Invite():
            return {"table": request.table, "tokens": {request.seat: invite(store, request.table, request.seat)}}
        case Revoke():
            revoke(store, request.table, request.seat)
            return {"table": request.table, "revoked": request.seat}
        case FurtherLink():
            _require_seat(store, request.table, request.seat)
            return {"table": request.table, "tokens": {request.seat: store.further_token(request.table, request.seat)}}
        case Edit():
            changes = {"name": request.name, "archived": request.archived}
            as_the_gm(
                store, request.table, {"type": "edit_table"} | {k: v for k, v in changes.items() if v is not None}
            )
            return {"table": request.table}
        case Export():
            return {"entries": list(map(to_line, store.page(request.table, request.after)))}
        case Delete():
            if request.table not in store.tables():
                raise unknown("table", request.table, store.tables())
            store.delete(request.table)
            return {"deleted": request.table}


def list_tables(store: Store) -> list[JsonObject]:
    """A summary of each table. `seats` lists only the seats that have a token."""
    return [
        {
            "table": table,
            "system": system,
            "seq": store.head(table),
            "seats": sorted({x.seat for x in store.grants(table)}),
        }
        | _details(store, table)
        for table, system in store.tables().items()
    ]


def _details(store: Store, table: str) -> JsonObject:
    """A table that is damaged is still listed, without them."""
    settings, played, players = Settings(), "", list[str]()
    with suppress(BadEntry, UnreadableLog, Refusal):
        settings = settings_of(state := store.load(table))
        players = list(state.players)
        recent = store.page(table, max(0, state.tip.seq - _RECENT_ENTRIES))
        times = (x.time for x in reversed(recent) if x.request and x.request.command["type"] != "edit_table")
        played = next(times, recent[0].time)
    seats = {"players": players, "seat_names": settings.seat_names, "retired": list(settings.retired)}
    return {"name": settings.name, "archived": settings.archived, "played": played} | seats


def invite(store: Store, table: str, seat: str) -> str:
    if seat not in store.load(table).seats:
        as_the_gm(store, table, {"type": "add_seat", "player": seat})
    return store.new_token(table, seat)


def revoke(store: Store, table: str, seat: str) -> None:
    _require_seat(store, table, seat)
    store.revoke(table, seat)


def _require_seat(store: Store, table: str, seat: str) -> None:
    if seat not in (seats := store.load(table).seats):
        raise unknown("seat", seat, seats)


def set_up(document: Document, table_id: str | None = None) -> Playthrough:
    """Create a table for live play by running a script. Raises the first refusal, if any."""
    played = Playthrough(document, live=True, table_id=table_id)
    for result in played.steps():
        if isinstance(result, Refusal):
            raise result
    return played


def demo_of(name: str, table_id: str | None = None) -> Playthrough:
    if not (script := load_system(name).demo):
        raise invalid(f"the game {name!r} has no demo")
    return set_up(Document("the demo", script.encode()), table_id)


def as_the_gm(store: Store, table_id: str, command: JsonObject, dice: object = None) -> tuple[System, Entry]:
    """Run a command as the GM directly on the store. It retries if a running server writes an entry first."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < deadline:
        state = store.load(table_id)
        table = Table(load_system(state.system), state, store.seeds(state))
        request = Request(GM, secrets.token_hex(8), command, dice or {})
        table, entry = table.submit(request, secrets.token_bytes, now(), LogRulings(StoredHistory(store, state)))
        if store.append([Write(entry, table.state, table.seeds)])[0].done:
            return table.system, entry
        refuse_if_moved(table_id, store.table_head(table_id))
        time.sleep(0.01)
    raise Refusal(Code.UNAVAILABLE, "nothing was written: the table is busy, or its last entry is damaged; try again")


def _create(store: Store, request: Create) -> dict[str, str]:
    if store.head(request.table):
        return {
            seat: store.new_token(request.table, seat) for seat in sorted({x.seat for x in store.grants(request.table)})
        }
    if request.demo:
        played = demo_of(request.system, request.table)
        return store.create(played.entries, played.table.state, played.table.seeds)
    system, random = load_system(request.system), secrets.token_bytes
    table, first = Table.create(
        system, request.table, request.players, request.options, random, now(), name=request.name
    )
    return store.create([first], table.state, table.seeds)


def _game(system: System) -> JsonObject:
    options = [rule for rule in system.rulebook.values() if rule.values]
    return {"id": system.id, "title": system.title, "demo": bool(system.demo), "options": to_builtins(options)}

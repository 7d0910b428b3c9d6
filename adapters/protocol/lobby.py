"""Making tables and handing out their seats, for the host's link and for a table's GM. All of it blocks."""

import secrets
import time
from collections.abc import Mapping
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct, to_builtins

from rollwright.adapters.clock import now
from rollwright.adapters.files.documents import Document
from rollwright.adapters.files.scripts import Playthrough
from rollwright.adapters.store.archive import Archive
from rollwright.adapters.store.event_store import Grant, Store, Write, refuse_if_moved
from rollwright.engine.base.fields import Name
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.limits import MAX_PLAYERS
from rollwright.engine.base.parsing import by_tag, parse, tagged
from rollwright.engine.base.refusal import Code, Refusal, invalid, unknown
from rollwright.engine.decide.system import System
from rollwright.engine.registry import find_system, installed_systems, load_system
from rollwright.engine.table import Request, Table
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry
from rollwright.replays.rulings.service import LogRulings

_PATIENCE_SECONDS = 30

# PostgreSQL's text holds no NUL.
TableId = Annotated[Name, Meta(pattern=r"^[^\x00]*$")]


class Hosting(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Overview(Hosting, frozen=True, tag="overview"):
    """The installed games with their options, and the tables."""


class Create(Hosting, frozen=True, tag="create"):
    """Make a table, or with `demo` the ready fight. Sent again for the same `table`, it only makes new tokens."""

    table: Annotated[str, Meta(pattern="^[0-9a-f]{12}$")]
    system: Name
    players: Annotated[tuple[Name, ...], Meta(max_length=MAX_PLAYERS)] = ()
    options: dict[Name, Any] = {}
    demo: bool = False


class Invite(Hosting, frozen=True, tag="invite"):
    """Give a seat a new token, which ends its old one. A new name gets a new seat."""

    table: TableId
    seat: Name


class Revoke(Hosting, frozen=True, tag="revoke"):
    table: TableId
    seat: Name


AnyHosting = Overview | Create | Invite | Revoke
_KINDS: Mapping[str, type[AnyHosting]] = by_tag(get_args(AnyHosting))


def serve_host(store: Store, grant: Grant, typed: JsonObject) -> JsonObject:
    request = parse(to_json_value(typed), tagged(typed, _KINDS, "type", "request"))
    own_table = isinstance(request, Invite | Revoke) and (request.table, GM) == (grant.table, grant.seat)
    if not (grant.is_host or own_table):
        raise Refusal(Code.FORBIDDEN, "that takes the host's link, or for a table's seats, its GM's")
    match request:
        case Overview():
            return {
                "games": list(map(_game, filter(None, map(find_system, installed_systems())))),
                "tables": listed(store),
            }
        case Create():
            return {"table": request.table, "tokens": _create(store, request)}
        case Invite():
            return {"table": request.table, "tokens": {request.seat: invite(store, request.table, request.seat)}}
        case Revoke():
            revoke(store, request.table, request.seat)
            return {"table": request.table, "revoked": request.seat}


def listed(store: Store) -> list[JsonObject]:
    """`seats` are those that have a token."""
    return [
        {
            "table": table,
            "system": system,
            "seq": store.head(table),
            "seats": sorted(x.seat for x in store.grants(table)),
        }
        for table, system in store.tables().items()
    ]


def invite(store: Store, table: str, seat: str) -> str:
    if seat not in store.load(table).seats:
        as_the_gm(store, table, {"type": "add_seat", "player": seat})
    return store.new_token(table, seat)


def revoke(store: Store, table: str, seat: str) -> None:
    if seat not in (seats := store.load(table).seats):
        raise unknown("seat", seat, seats)
    store.revoke(table, seat)


def set_up(document: Document, table_id: str | None = None) -> Playthrough:
    """A table to be played on, with all of a script's steps taken."""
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
    """Decide again for a while, if a running server writes the next entry first."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        state = store.load(table_id)
        table = Table(load_system(state.system), state, store.seeds(state))
        request = Request(GM, secrets.token_hex(8), command, dice or {})
        table, entry = table.submit(request, secrets.token_bytes, now(), LogRulings(Archive(store, state)))
        if store.append([Write(entry, table.state, table.seeds)])[0].done:
            return table.system, entry
        refuse_if_moved(table_id, store.standing(table_id))
        time.sleep(0.01)
    raise Refusal(Code.UNAVAILABLE, "nothing was written: something else holds this table, or its last row is damaged")


def _create(store: Store, request: Create) -> dict[str, str]:
    if store.head(request.table):
        return {each.seat: store.new_token(request.table, each.seat) for each in sorted(store.grants(request.table))}
    if request.demo:
        played = demo_of(request.system, request.table)
        return store.create(played.entries, played.table.state, played.table.seeds)
    system, random = load_system(request.system), secrets.token_bytes
    table, first = Table.create(system, request.table, request.players, request.options, random, now())
    return store.create([first], table.state, table.seeds)


def _game(system: System) -> JsonObject:
    options = [rule for rule in system.rulebook.values() if rule.values]
    return {"id": system.id, "title": system.title, "demo": bool(system.demo), "options": to_builtins(options)}

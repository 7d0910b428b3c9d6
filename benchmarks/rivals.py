"""The baseline servers: a plain relay, and a textbook event-sourced server. Neither runs rules or hides secrets."""

import asyncio
import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import cycle, islice
from typing import Any
from uuid import UUID

import msgspec
import uvloop
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from websockets.asyncio.server import ServerConnection, broadcast, serve

from benchmarks.fight import Fight
from rollwright.events.entry import Entry

_KILOBYTE = json.dumps({"type": "entry", "padding": "x" * 992}, separators=(",", ":")).encode()


class Game(Aggregate):
    """The textbook server's aggregate, which only records track values."""

    def __init__(self) -> None:
        self.tracks: dict[str, int] = {}

    @event("Happened")
    def happen(self, what: dict[str, Any]) -> None:
        if what["type"] == "track_changed":
            self.tracks[f"{what['piece']} {what['track']}"] = what["after"]


def textbook(path: str) -> Application[UUID]:
    return Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": path})


def plain_events(entries: Iterable[Entry]) -> list[list[dict[str, Any]]]:
    return [json.loads(msgspec.json.encode(entry.events())) for entry in entries]


def _saving(path: str) -> Callable[[str], bytes]:
    """A command handler that saves a real attack's events, prepared in advance, to an aggregate kept in memory."""
    application, games = textbook(path), defaultdict[str, Game](Game)
    attacks = cycle(plain_events(islice(Fight("canned").play(), 500)))

    def save(table: str) -> bytes:
        for what in (events := next(attacks)):
            games[table].happen(what)
        application.save(games[table])
        return json.dumps({"type": "entry", "events": events}, separators=(",", ":")).encode()

    return save


async def _serve(frame_for: Callable[[str], bytes]) -> None:
    rooms: dict[str, set[ServerConnection]] = defaultdict(set)

    async def talk(socket: ServerConnection) -> None:
        table = json.loads(await socket.recv())["token"]
        rooms[table].add(socket)
        await socket.send('{"type":"welcome"}')
        async for _ in socket:
            broadcast(rooms[table], frame_for(table), text=True)
        rooms[table].remove(socket)

    async with serve(talk, "127.0.0.1", 0, compression=None) as server:
        print(f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}/ws", flush=True)
        await asyncio.Future()


if __name__ == "__main__":
    uvloop.run(_serve(_saving(sys.argv[1]) if sys.argv[1:] else lambda _: _KILOBYTE))

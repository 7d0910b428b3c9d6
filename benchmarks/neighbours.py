"""How long a quiet table waits while a noisy neighbour sends the costliest things that the default limits allow."""

import asyncio
import base64
import json
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.figures import Row
from benchmarks.load import join
from benchmarks.processes import Node, rollwright
from rollwright.adapters.protocol.lobby import as_the_gm
from rollwright.adapters.server import Limits
from rollwright.adapters.store.event_store import Store
from rollwright.engine.registry import load_system
from rollwright.engine.table import Table

MOST_MILLISECONDS = 250
_SECONDS, _CHUNK = 6, 180_000
_ROLL = {"type": "roll", "expr": "1d6"}
_BIG_SHEET = {"rolls": {f"r{number}": "1" + "+1" * 245 for number in range(120)}}


async def _ask(socket: ClientConnection, *frames: dict[str, Any]) -> bytes:
    """Send frames, wait for an answer to each, and return the last. Long answers are not kept."""
    for frame in frames:
        await socket.send(json.dumps(frame | {"id": secrets.token_hex(8)}))
    waiting, first = len(frames), b""
    while waiting:
        starts = [part[:200] async for part in socket.recv_streaming(decode=False)]
        first = starts[0]
        waiting -= not first.startswith(b'{"type":"entry"')
    if b'"rate_limited"' in first:
        await asyncio.sleep(0.02)
    return first


def _command(command: dict[str, Any]) -> dict[str, Any]:
    return {"type": "command", "command": command}


def _query(file: bool = False, **query: Any) -> dict[str, Any]:
    return {"type": "query", "query": query, "file": file}


class Neighbour:
    """The noisy table. Each public method is one kind of noise, which goes on until it is cancelled."""

    def __init__(self, node: Node, store: Store, stack: AsyncExitStack) -> None:
        self._node, self._store, self._stack = node, store, stack
        self.started = asyncio.Event()

    async def deep_json(self) -> None:
        """`parse` of 14 MB of nested lists"""
        await self._parse("a.json", b"[" + b"[[[[[[[[]]]]]]]]," * 800_000 + b"1]")

    async def yaml_aliases(self) -> None:
        """`parse` of YAML aliases that come to 230 MB"""
        await self._parse("a.yaml", _aliases(60))

    async def long_reply(self) -> None:
        """`parse` of YAML aliases that come to just under the longest reply"""
        await self._parse("a.yaml", _aliases(15))

    async def group_move(self) -> None:
        """A move of 200 pieces among 100 crates, by 20 points"""
        army = [
            {"id": f"w{n}x", "sheet": "warden", "groups": ["army"], "at": [n % 20 * 2, n // 20 * 2]} for n in range(200)
        ]
        crates = [{"id": f"c{n}x", "sheet": "crates", "at": [50 + n % 10 * 5, 70 + n // 10 * 5]} for n in range(100)]
        token = self._table("skirmish", {"type": "load", "pieces": army + crates})
        move = {"type": "move", "actor": "army", "to": [60, 60], "via": [[n * 3, 40 + n % 2] for n in range(20)]}
        await self._repeat(token, 2, _command(move))

    async def big_reports(self) -> None:
        """32 reports at once, of a table with 22 MB of sheets"""
        await self._repeat(self._big_table(), 8, *[_query(type="report")] * 4)

    async def many_reports(self) -> None:
        """64 reports at once, of 400 rolls"""
        await self._repeat(self._table("freeform", *[_ROLL] * 400), 16, *[_query(type="report")] * 4)

    async def big_entries(self) -> None:
        """Entries of 7 MB, one after another, sent to 8 connections"""
        token = self._table("freeform")
        await self._repeat(token, 8, _command(_roster("a")), _command({"type": "undo", "seq": -1}))

    async def big_joins(self) -> None:
        """Joining a table with 22 MB of sheets again and again"""
        token = self._big_table()
        self.started.set()
        while True:
            await (await join(self._node, token)).close()

    async def _parse(self, name: str, data: bytes) -> None:
        socket = await self._join(self._table("freeform"))
        for offset in range(0, len(data), _CHUNK):
            chunk = base64.b64encode(data[offset : offset + _CHUNK]).decode()
            await _ask(socket, {"type": "upload", "offset": offset, "data": chunk})
        self.started.set()
        while True:
            await _ask(socket, *[_query(True, type="parse", name=name)] * 2)

    async def _repeat(self, token: str, connections: int, *frames: dict[str, Any]) -> None:
        async def keep_asking(socket: ClientConnection) -> None:
            while True:
                await _ask(socket, *frames)

        sockets = [await self._join(token) for _ in range(connections)]
        self.started.set()
        await asyncio.gather(*map(keep_asking, sockets))

    async def _join(self, token: str) -> ClientConnection:
        socket = await join(self._node, token)
        self._stack.callback(socket.transport.abort)
        return socket

    def _table(self, system: str, *commands: dict[str, Any]) -> str:
        return _new_table(self._store, system, *commands)

    def _big_table(self) -> str:
        return self._table("freeform", *map(_roster, "abc"))


def _roster(prefix: str) -> dict[str, Any]:
    return {"type": "load", "roster": {prefix: _BIG_SHEET} | {f"{prefix}{number}": prefix for number in range(120)}}


def _aliases(copies: int) -> bytes:
    lists = (
        f"{name}: &{name} [{', '.join([f'*{inner}'] * n)}]"
        for name, inner, n in zip("bcd", "abc", (100, 100, copies), strict=True)
    )
    return "\n".join(['a: &a "' + "\\0" * 63 + '"', *lists]).encode()


def _new_table(store: Store, system: str, *commands: dict[str, Any]) -> str:
    """Store a table that has run these commands, and return the GM's token."""
    table, first = Table.create(load_system(system), secrets.token_hex(6), [], {}, secrets.token_bytes)
    token = store.create([first], table.state, table.seeds)["gm"]
    for command in commands:
        as_the_gm(store, table.state.tip.table, command)
    return token


async def _waits(socket: ClientConnection) -> list[float]:
    """The quiet table's waits, in milliseconds, for rolls and small queries in turn."""
    end, waits = time.perf_counter() + _SECONDS, []
    while time.perf_counter() < end:
        for frame in (_command(_ROLL), _query(type="log")):
            start = time.perf_counter()
            if (answer := await _ask(socket, frame)).startswith(b'{"type":"refused"'):
                raise RuntimeError(answer)
            waits.append(1000 * (time.perf_counter() - start))
            await asyncio.sleep(0.025)
    return waits


async def _during(noise: Callable[[Neighbour], Awaitable[None]], db: Path) -> list[float]:
    async with AsyncExitStack() as stack:
        store = stack.enter_context(Store(db, create=True))
        node = stack.enter_context(rollwright(db, Limits.rate))
        quiet = await stack.enter_async_context(await join(node, _new_table(store, "freeform")))
        neighbour = Neighbour(node, store, stack)
        async with asyncio.TaskGroup() as group:
            noisy = group.create_task(asyncio.wait_for(noise(neighbour), 120))
            await neighbour.started.wait()
            waits = await _waits(quiet)
            noisy.cancel()
    return waits


async def neighbours(folder: Path, rounds: int) -> AsyncIterator[Row]:
    for name, noise in vars(Neighbour).items():
        if not name.startswith("_"):
            waits = [wait for number in range(rounds) for wait in await _during(noise, folder / f"{name}{number}.db")]
            figure = f"longest wait {max(waits):.0f} ms, median {median(waits):.0f} ms"
            yield Row(noise.__doc__, figure, f"at most {MOST_MILLISECONDS} ms", max(waits) <= MOST_MILLISECONDS)

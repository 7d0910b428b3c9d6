"""The benchmark's clients. They do not parse frames, so that they leave the CPU to the server."""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from itertools import cycle
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.fight import PLAYERS, SEATS, attack, repairs
from benchmarks.processes import Node


async def join(node: Node, token: str) -> ClientConnection:
    socket = await connect(node.url, proxy=None, compression=None, ping_interval=None, max_queue=None, max_size=None)
    await socket.send(json.dumps({"type": "hello", "token": token}))
    if b'"welcome"' not in (first := await socket.recv(decode=False))[:20]:
        raise RuntimeError(first)
    return socket


class TableClients:
    """The connections for a table's six seats. They send one command at a time."""

    def __init__(self, sockets: Mapping[str, ClientConnection], is_refereed: bool) -> None:
        self.sockets, self._is_refereed, self._turns = sockets, is_refereed, cycle(PLAYERS)

    async def send(self, seat: str, command: dict[str, Any]) -> bool:
        """Send a command and wait until every seat has its entry. Returns False if it is refused."""
        sender = self.sockets[seat]
        frame = {"type": "command", "id": secrets.token_hex(8), "command": command, "cut": secrets.token_hex(16)}
        await sender.send(json.dumps(frame))
        if not self._is_refereed:
            await sender.recv(decode=False)
        while self._is_refereed and not (answer := await sender.recv(decode=False)).startswith(b'{"type":"accepted"'):
            if answer.startswith(b'{"type":"refused"'):
                return False
        for socket in self.sockets.values():
            # A fully secret entry is sent just before the next visible one, so skip it.
            while socket is not sender and (seat != "gm" or command["type"] in ("undo", "end_turn")):
                if b'"parts":[]' not in await socket.recv(decode=False):
                    break
        return True

    async def attack(self) -> float:
        """Make an attack, and return the seconds until the last seat received it."""
        player = next(self._turns)
        while True:
            start = time.perf_counter()
            if await self.send(player, attack(player)):
                return time.perf_counter() - start
            for command in repairs(player):
                await self.send("gm", command)
            await self._settle()

    async def _settle(self) -> None:
        """Skip the frames for the GM's repairs. Each seat gets different ones, so read up to a marker."""
        mark = secrets.token_hex(8)
        await self.send("gm", {"type": "roll", "expr": "1", "label": mark})
        for player in PLAYERS:
            while mark.encode() not in await self.sockets[player].recv(decode=False):
                pass

    async def attack_for(self, seconds: float) -> list[float]:
        end, taken = time.perf_counter() + seconds, []
        while time.perf_counter() < end:
            taken.append(await self.attack())
        return taken


@asynccontextmanager
async def seated(
    nodes: Sequence[Node], tables: Sequence[Mapping[str, str]], is_refereed: bool = True
) -> AsyncIterator[list[TableClients]]:
    """Connect every seat of every table, spreading each table's seats across the servers."""
    parties = [
        TableClients({seat: await join(node, tokens[seat]) for seat, node in zip(SEATS, cycle(nodes))}, is_refereed)
        for tokens in tables
    ]
    try:
        yield parties
    finally:
        await asyncio.gather(*(socket.close() for party in parties for socket in party.sockets.values()))

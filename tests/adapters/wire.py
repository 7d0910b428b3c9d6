"""Servers to test against, and a bare client that shows every frame."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import asynccontextmanager, closing, contextmanager
from http.client import HTTPConnection

import pytest
from websockets.asyncio.client import connect

from rollwright.adapters.server import Limits, Server

PATIENCE = 30
ROLL = {"type": "roll", "expr": "1d6"}
COMMAND = [sys.executable, "-m", "rollwright.adapters"]

_POSTGRES = pytest.param("postgres", marks=pytest.mark.slow)
on_both = pytest.mark.parametrize("address", ["sqlite", _POSTGRES], indirect=True)
on_postgres = pytest.mark.parametrize("address", [_POSTGRES], indirect=True)


@asynccontextmanager
async def serving(store, port=0, tls=None, **limits):
    server = Server(store, Limits(**{"poll_seconds": 0.02} | limits))
    async with asyncio.timeout(PATIENCE), server.listening("127.0.0.1", port, tls) as server.port:
        server.url = f"{'wss' if tls else 'ws'}://127.0.0.1:{server.port}/ws"
        yield server


@contextmanager
def server_process(db, *args, env=None, log=None):
    with (
        (log or db.with_suffix(".stderr")).open("a") as errors,
        subprocess.Popen(
            [*COMMAND, "serve", "--db", db, *args], stdout=subprocess.PIPE, stderr=errors, text=True, env=env
        ) as process,
    ):
        try:
            process.url, process.port = re.search(r"wss?://[\w.]+:(\d+)/ws", process.stdout.readline()).group(0, 1)
            yield process
        finally:
            process.kill()


class Wire:
    """A raw websocket client, for tests that inspect individual frames."""

    def __init__(self, socket):
        self.socket = socket

    async def send(self, **frame):
        await self.socket.send(json.dumps(frame))

    async def next(self):
        return json.loads(await self.socket.recv())

    async def ask(self, id, command=ROLL, **more):
        """Send a command, and return every frame up to and including its answer."""
        await self.send(type="command", id=id, command=command, **more)
        frames = [await self.next()]
        while frames[-1]["type"] == "entry":
            frames.append(await self.next())
        return frames


@asynccontextmanager
async def wire(server, token, options=None, **hello):
    async with connect(server.url, proxy=None, **options or {}) as socket:
        each = Wire(socket)
        await each.send(type="hello", token=token, **hello)
        each.welcome = await each.next()
        yield each


async def get(server, path):
    def fetch():
        with closing(HTTPConnection("127.0.0.1", int(server.port))) as connection:
            connection.request("GET", path)
            with connection.getresponse() as response:
                return response.status, response.read()

    return await asyncio.to_thread(fetch)


def kinds(frames):
    return [(frame["type"], frame.get("seq") or frame["code"]) for frame in frames]


def sql(store, statement, *values):
    with store.database.writing(["t"]) as run:
        return run(statement, values)


async def eventually(ready):
    while not ready():  # noqa: ASYNC110
        await asyncio.sleep(0.01)

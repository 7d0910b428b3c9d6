"""One misbehaving client must not disturb the other tables."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from rollwright.adapters.store.event_store import Write
from tests.adapters.wire import ROLL, get, serving, sql, wire
from tests.faults.crowd import Crowd

pytestmark = pytest.mark.slow


@asynccontextmanager
async def meanwhile(work):
    task = asyncio.create_task(work)
    yield
    assert not task.done(), task.exception()
    task.cancel()
    await asyncio.wait([task])


@pytest.fixture
def long_log(store, tokens, table):
    store.append([Write(table.do("roll", expr="3d6").entry, table.state, None) for _ in range(2000)])
    return tokens


async def test_a_client_that_never_reads(store, tokens):
    crowd, narrow = Crowd(store), socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    async with serving(store, rate=0, backlog_bytes=100_000) as server, crowd.playing(server.url):
        narrow.connect(("127.0.0.1", server.port))
        async with wire(server, crowd.tokens["t0"]["gm"], {"sock": narrow}) as non_reader:
            non_reader.socket.transport.pause_reading()
            while b"rollwright_connections 10" in (await get(server, "/metrics"))[1]:
                with suppress(ConnectionClosed):
                    await non_reader.send(type="query", id="q", query={"type": "game"})
            await crowd.wait_for_progress()
            non_reader.socket.transport.abort()


async def test_a_client_that_floods(store, tokens):
    async def flood(ann):
        for number in range(1_000_000):
            await ann.send(type="command", id=str(number), command=ROLL)
            await asyncio.sleep(0)

    async with (
        serving(store, rate=20) as server,
        wire(server, tokens["ann"]) as ann,
        Crowd(store).playing(server.url) as crowd,
        meanwhile(flood(ann)),
    ):
        while (await ann.next()).get("code") != "rate_limited":
            pass
        await crowd.wait_for_progress()
        ann.socket.transport.abort()
    assert store.load("t").tip.seq > 200


async def test_a_client_that_reconnects_in_a_loop_and_asks_for_the_whole_log(store, long_log):
    async def reconnect_forever(server):
        for token in (long_log["ann"], "wrong") * 10_000:
            async with wire(server, token, since=0) as ann:
                welcomes.append(ann.welcome["type"])
                ann.socket.transport.abort()

    welcomes = []
    async with (
        serving(store) as server,
        Crowd(store).playing(server.url) as crowd,
        meanwhile(reconnect_forever(server)),
    ):
        while welcomes.count("welcome") < 30:
            await crowd.wait_for_progress()
    assert len(server.hosts["t"]._feeds) == 0


@pytest.mark.parametrize(
    ("query", "part"), [({"type": "whatif"}, "changes"), ({"type": "report"}, "html"), ({"type": "verify"}, "ok")]
)
async def test_play_goes_on_during_a_heavy_query_at_its_own_table_too(store, long_log, query, part):
    async with serving(store, rate=0) as server, wire(server, long_log["gm"], {"max_size": None}) as gm:
        await gm.send(type="query", id="q", query=query)
        await gm.send(type="command", id="0", command=ROLL)
        accepted = 0
        while (frame := await gm.next())["type"] in ("entry", "accepted"):
            if frame["type"] == "accepted" and (accepted := accepted + 1) < 5:
                await gm.send(type="command", id=str(accepted), command=ROLL)
    assert (accepted, part in frame["result"]) == (5, True), json.dumps(frame)[:300]


async def test_play_goes_on_while_an_export_is_half_read(store, long_log):
    async with serving(store) as server, Crowd(store).playing(server.url) as crowd:
        export = store.entries("t")
        next(export)
        await crowd.wait_for_progress()
        assert sum(1 for _ in export) == 2002


async def test_a_table_whose_last_row_is_damaged(store, tokens):
    (state,) = sql(store, "SELECT state FROM entries ORDER BY originator_version DESC LIMIT 1")[0]
    sql(store, "UPDATE entries SET state=? WHERE state=?", b" " + state, state)
    async with asyncio.timeout(30), serving(store) as server, wire(server, tokens["ann"]) as ann:
        assert ann.welcome["code"] == "unavailable"

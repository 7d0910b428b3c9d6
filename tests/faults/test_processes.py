"""Real server processes under load, which die, stop, or lose their database."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import ExitStack, closing, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from rollwright.adapters.errors import StoreError
from tests.adapters.wire import eventually, get, kinds, on_both, on_postgres, server_process, wire
from tests.faults.crowd import Crowd

pytestmark = pytest.mark.slow


@pytest.fixture
def start(address, tmp_path):
    with ExitStack() as stack:

        def node(port=0, *args, **more):
            args = ("--port", str(port), "--rate-limit", "0", "--no-links", *args)
            return stack.enter_context(server_process(address, *args, log=tmp_path / "server.log", **more))

        yield node


async def health_becomes(node, word):
    while json.loads((await get(node, "/health"))[1])["status"] != word:  # noqa: ASYNC110
        await asyncio.sleep(0.05)


@on_both
async def test_kill_9_at_random_moments(store, start):
    node = start()
    async with asyncio.timeout(120), Crowd(store).playing(node.url) as crowd:
        for _ in range(4):
            await crowd.wait_for_progress()
            await asyncio.sleep(crowd.rng.random() / 10)
            node.kill()
            node.wait()
            node = start(node.port)
        await crowd.wait_for_progress()
    assert crowd.total > 40


@on_postgres
async def test_seats_on_two_nodes_play_on_while_one_is_dead(store, start):
    nodes = [start(), start()]
    async with asyncio.timeout(120), Crowd(store).playing(*(node.url for node in nodes)) as crowd:
        for node in nodes:
            await crowd.wait_for_progress()
            node.kill()
            node.wait()
            await crowd.wait_for_progress()
            start(node.port)
    assert all({seat for _, seat, _ in each} == {"gm", "ann", "bob"} for each in crowd.accepted.values())


@pytest.mark.skipif(sys.platform != "linux", reason="it needs prlimit")
async def test_a_full_disk(store, start, tmp_path):
    """A file size limit makes every write fail, including writes to the server's own log."""
    node = start()
    limit = psutil.Process(node.pid).rlimit
    async with asyncio.timeout(120), Crowd(store).playing(node.url) as crowd:
        await crowd.wait_for_progress()
        before = limit(psutil.RLIMIT_FSIZE)
        limit(psutil.RLIMIT_FSIZE, (1000, before[1]))
        await health_becomes(node, "commits fail")
        async with wire(node, crowd.tokens["t0"]["ann"]) as late:
            assert late.welcome["type"] == "welcome"
        limit(psutil.RLIMIT_FSIZE, before)
        await crowd.wait_for_progress()
        await health_becomes(node, "ok")


async def test_a_locked_database(store, start):
    node = start()
    async with asyncio.timeout(120), Crowd(store).playing(node.url) as crowd:
        with closing(sqlite3.connect(store.path, timeout=60)) as other:
            other.execute("BEGIN IMMEDIATE")
            await health_becomes(node, "commits fail")
        await crowd.wait_for_progress()
    assert b'rollwright_refusals_total{code="unavailable"}' in (await get(node, "/metrics"))[1]


@on_postgres
async def test_a_database_that_crashes_and_comes_back(store, start, cluster, tmp_path):
    nodes = [start(), start()]
    async with asyncio.timeout(120), Crowd(store).playing(*(node.url for node in nodes)) as crowd:
        await crowd.wait_for_progress()
        await asyncio.to_thread(cluster.crash)
        try:
            await health_becomes(nodes[0], "no database")
        finally:
            await asyncio.to_thread(cluster.start)
        with suppress(StoreError):
            store.tables()  # The first call finds that its connection is dead.
        await crowd.wait_for_progress()
        for node in nodes:
            await health_becomes(node, "ok")
    log = (tmp_path / "server.log").read_text()
    assert cluster.password not in log
    assert all("event" in json.loads(line) for line in log.splitlines())


@on_both
@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal")
async def test_a_clean_stop_answers_all_that_it_accepted(store, start, tmp_path):
    async def play(token):
        accepted = 0
        with suppress(ConnectionClosed):
            async with wire(node, token) as seat:
                while True:
                    accepted += kinds(await seat.ask(str(accepted)))[-1][0] == "accepted"
        return accepted

    node, crowd = start(), Crowd(store, tables=4)
    async with asyncio.timeout(60):
        players = [asyncio.create_task(play(token)) for each in crowd.tokens.values() for token in each.values()]
        await eventually(lambda: store.head("t3") > 30)
        node.terminate()
        accepted = sum(await asyncio.gather(*players))
    assert (node.wait(30), accepted) == (
        0,
        sum(store.head(table) - setup_entries for table, setup_entries in crowd.setup_entries.items()),
    )
    lines = [json.loads(line) for line in (tmp_path / "server.log").read_text().splitlines()]
    assert sum(line["event"] == "accepted" for line in lines) == accepted

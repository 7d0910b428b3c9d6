"""The limits and the sharing that keep one table from delaying another. The delays themselves are in the benchmarks."""

import asyncio
import base64
import sys
import threading
from contextlib import AsyncExitStack

import psutil
import psycopg
import pytest

from rollwright.adapters.protocol.lobby import as_the_gm
from rollwright.adapters.server.live.fair_share import SharedThreads
from rollwright.adapters.server.live.pacing import Pacing, is_plain
from rollwright.adapters.server.workers.pool import PROCESSES, WorkerPool
from rollwright.adapters.store.event_store import Write
from tests.adapters.wire import ROLL, on_both, on_postgres, serving, wire
from tests.faults.crowd import create_table

ANY_SIZE = {"max_size": None}


async def query(seat, file=False, **asked):
    await seat.send(type="query", id="q", query=asked, file=file)
    return await seat.next()


async def parse(seat, name, data):
    for offset in range(0, len(data), 150_000):
        await seat.send(type="upload", id="u", offset=offset, data=base64.b64encode(data[offset:][:150_000]).decode())
        await seat.next()
    return await query(seat, True, type="parse", name=name)


def add_long_notes(store, pieces):
    copies = [{"id": f"p{n}x", "sheet": {"notes": "n" * 19_000}} for n in range(10)]
    for start in range(0, pieces, 10):
        as_the_gm(store, "t", {"type": "load", "pieces": [each | {"id": f"{each['id']}{start}y"} for each in copies]})


@pytest.fixture
def jobs(monkeypatch):
    """The queries that went to a worker process."""
    sent, run = [], WorkerPool.run

    async def record(pool, table, job, upload):
        sent.append(job.query)
        return await run(pool, table, job, upload)

    monkeypatch.setattr(WorkerPool, "run", record)
    return sent


async def test_a_tables_queue_leaves_threads_for_the_others_even_if_its_clients_leave():
    threads, release, started = SharedThreads(), threading.Event(), []

    def slow():
        started.append(1)
        release.wait(30)

    for _ in range(8):
        given_up = asyncio.create_task(threads.run("noisy", slow))
        await asyncio.sleep(0)
        given_up.cancel()
    queue = [asyncio.create_task(threads.run("noisy", slow)) for _ in range(8)]
    assert (await threads.run("quiet", lambda: "done"), len(started) <= 1) == ("done", True)
    release.set()
    await asyncio.gather(*queue)
    threads.close()


@pytest.mark.parametrize(
    ("command", "plain"),
    [
        (ROLL, True),
        ({"type": "attack", "actor": "kara", "target": "ork"}, True),
        ({"type": "move", "actor": "party"}, False),
        ({"type": "move", "actor": ["kara"]}, False),
        ({"type": "move", "actor": "kara", "via": [[1, 2]] * 500}, False),
        ({"type": "accept", "proposal": 1}, False),
        ({"type": "load"}, False),
    ],
)
def test_which_commands_may_run_on_the_event_loop(table, command, plain):
    assert is_plain(table.state, command) is plain


async def test_a_table_leaves_the_event_loop_when_it_is_large_or_has_been_slow(table, monkeypatch):
    async def on_loop(pacing, plain=True):
        return await pacing.run(threading.current_thread, plain) is threading.current_thread()

    small, large, slow = (Pacing(slow_seconds=10) for _ in range(3))
    small.measure(table.state)
    slow.measure(table.state)
    table.do("add_piece", id="boy", count=70, sheet={})
    large.measure(table.state)
    with monkeypatch.context() as clock:
        clock.setattr("time.perf_counter", iter((0, 100)).__next__)
        await slow.run(int)
    assert [await on_loop(each) for each in (small, large, slow)] == [True, False, False]
    assert not await on_loop(small, plain=False)


@on_both
@pytest.mark.slow
async def test_a_query_goes_to_a_worker_by_its_size_in_bytes_and_gives_the_same(store, tokens, jobs):
    async with serving(store) as server:
        async with wire(server, tokens["gm"], ANY_SIZE) as gm:
            small = await query(gm, type="search", text="Kara")
        assert jobs == []
        add_long_notes(store, 20)
        async with wire(server, tokens["gm"], ANY_SIZE) as gm:
            assert (await query(gm, type="search", text="Kara"), len(jobs), store.head("t")) == (small, 1, 5)
            assert (len((await query(gm, type="log"))["result"]["entries"]), len(jobs)) == (5, 1)


@pytest.mark.slow
async def test_a_long_queue_of_reports_keeps_no_worker_from_another_table(store, table, tokens):
    store.append([Write(table.do("roll", expr="3d6").entry, table.state, None) for _ in range(400)])
    elsewhere, others = create_table(store, "u"), set(psutil.Process().children())
    async with serving(store) as server, AsyncExitStack() as stack:
        noisy = [await stack.enter_async_context(wire(server, tokens["gm"], ANY_SIZE)) for _ in range(16)]
        for each in noisy * 4:
            await each.send(type="query", id="q", query={"type": "report"})
        async with wire(server, elsewhere["ann"]) as quiet:
            assert (await parse(quiet, "a.json", b"[1]"))["result"] == [1]
        assert len(set(psutil.Process().children()) - others) == 2
        last = asyncio.create_task(noisy[-1].next())
        assert not (await asyncio.wait([last], timeout=0))[0]
        for each in noisy:
            each.socket.transport.abort()
        last.cancel()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"reply_bytes": 1000}, "longer than 1000 bytes"),
        ({"worker_seconds": 0.01}, "more than 0.01 seconds"),
        pytest.param(
            {"worker_bytes": 120 * 2**20},
            "bytes of memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory"),
        ),
    ],
)
async def test_a_worker_keeps_to_its_limits(store, tokens, limits, message):
    nested = b"[" + b"[[[[[[[[]]]]]]]]," * (200_000 if "worker_bytes" in limits else 100) + b"1]"
    async with serving(store, **limits) as server, wire(server, tokens["ann"]) as ann:
        refused = await parse(ann, "a.json", nested)
        assert (refused["code"], message in refused["message"]) == ("too_large", True)
        assert (await ann.ask("a"))[-1]["type"] == "accepted"


async def test_an_answer_on_a_thread_has_the_same_limit(store, tokens):
    async with serving(store, reply_bytes=1000) as server, wire(server, tokens["ann"]) as ann:
        assert (await query(ann, type="game"))["code"] == "too_large"


@pytest.mark.slow
async def test_a_worker_never_answers_from_another_file_and_is_replaced_if_it_dies(store, tokens):
    others = set(psutil.Process().children())
    async with serving(store) as server, wire(server, tokens["ann"]) as ann, wire(server, tokens["bob"]) as bob:
        assert (await parse(ann, "a.json", b'"secret"'))["result"] == "secret"
        assert "the file is empty" in (await query(bob, True, type="parse", name="a.json"))["message"]
        assert (await parse(bob, "a.json", b"2"))["result"] == 2
        assert (await query(ann, True, type="parse", name="a.json"))["result"] == "secret"
        (worker,) = set(psutil.Process().children()) - others
        worker.kill()
        while worker.is_running():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await ann.ask("a")
        assert (await query(ann, True, type="parse", name="a.json"))["result"] == "secret"
    assert set(psutil.Process().children()) <= others


@on_postgres
async def test_a_node_uses_at_most_nine_connections(store, tokens, monkeypatch):
    """Every query waits for a lock, so the pool fills up and each worker holds its connection."""
    tables = [create_table(store, f"u{number}") for number in range(PROCESSES + 2)]
    monkeypatch.setattr("rollwright.adapters.server.workers.queries.QueryRunner._answer_if_small", lambda *_: None)
    count = "SELECT count(*), count(*) FILTER (WHERE wait_event_type = 'Lock') FROM pg_stat_activity WHERE datname = %s"
    async with serving(store) as server, AsyncExitStack() as stack:
        seats = [await stack.enter_async_context(wire(server, each["gm"])) for each in tables]
        with psycopg.connect(store.path) as locker, psycopg.connect(store.path, autocommit=True) as watcher:
            locker.execute("LOCK TABLE rollwright.entries")
            reads = [asyncio.create_task(asyncio.to_thread(store.head, "t")) for _ in range(5)]
            for each in seats:
                await each.send(type="query", id="q", query={"type": "verify"})
            while (found := watcher.execute(count, [watcher.info.dbname]).fetchone())[1] < 5 + PROCESSES:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        assert found[0] - 2 <= 9
        assert [(await each.next())["result"]["ok"] for each in seats] == [True] * len(seats)
        await asyncio.gather(*reads, return_exceptions=True)


async def test_long_frames_arrive_whole_and_in_order(store, tokens):
    add_long_notes(store, 30)
    async with serving(store, backlog_bytes=100_000) as server, wire(server, tokens["gm"], ANY_SIZE, since=3) as gm:
        assert len(gm.welcome["view"]["pieces"]) == 32
        assert [(await gm.next())["seq"] for _ in range(3)] == [4, 5, 6]
        frames = await gm.ask("a", {"type": "add_piece", "id": "é", "count": 20, "sheet": {"notes": "é" * 19_000}})
        assert [each["type"] for each in frames] == ["entry", "accepted"]


async def test_a_client_can_decline_the_lines(store, tokens):
    async with (
        serving(store) as server,
        wire(server, tokens["ann"], lines=False, since=2) as terse,
        wire(server, tokens["ann"]) as ann,
    ):
        assert (await terse.next())["lines"] == []
        told, _ = await ann.ask("a", {"type": "attack", "actor": "kara", "target": "ork", "weapon": "lasgun"})
        assert told["lines"]
        assert {"headline": ""} | await terse.next() == told | {"lines": [], "headline": ""}


async def test_a_frame_that_is_nested_too_deeply_is_refused_for_good_at_any_depth(store, tokens):
    async with serving(store, rate=0) as server, wire(server, tokens["ann"]) as ann:
        for depth in (40, *range(sys.getrecursionlimit() - 80, sys.getrecursionlimit() + 5)):
            nested = "[" * depth + "]" * depth
            await ann.socket.send(f'{{"type":"command","id":"a","command":{{"type":"roll","expr":{nested}}}}}')
            await ann.socket.send(f'{{"type":"query","id":"q","file":true,"query":{{"type":"parse","x":{nested}}}}}')
            assert [(await ann.next())["code"] for _ in range(2)] == ["too_large"] * 2

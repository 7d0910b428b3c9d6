"""Two servers that share a PostgreSQL database, and failures of their connections to it."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from rollwright.adapters.store.event_store import Store
from tests.adapters.wire import eventually, kinds, on_postgres, serving, sql, wire
from tests.faults.crowd import create_table

pytestmark = pytest.mark.slow

pytestmark = on_postgres


@pytest.fixture
def other(store):
    with Store(store.path) as other:
        yield other


def listeners(store):
    return sql(store, "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN _%%'")


async def test_a_notice_brings_an_entry_and_a_revocation_to_the_other_node(store, other, tokens):
    async with (
        serving(store, poll_seconds=600) as one,
        serving(other, poll_seconds=600) as two,
        wire(one, tokens["ann"]) as ann,
        wire(two, tokens["bob"]) as bob,
        wire(two, tokens["ann"]) as retry,
    ):
        await eventually(lambda: len(listeners(store)) == 2)
        entry, accepted = await ann.ask("a")
        assert ((await bob.next())["hash"], (await retry.ask("a"))[-1]) == (entry["hash"], accepted)
        store.revoke("t", "bob")
        assert kinds([await bob.next()]) == [("refused", "unauthorized")]
    assert store.head("t") == 4


async def test_polling_covers_a_missed_notice_and_listening_resumes(store, other, tokens):
    async with serving(store) as one, serving(other) as two, wire(one, tokens["ann"]) as ann:
        await eventually(lambda: len(listeners(store)) == 2)
        async with wire(two, tokens["bob"]) as bob:
            for (pid,) in (old := listeners(store)):
                sql(store, "SELECT pg_terminate_backend(?, 5000)", pid)
            await ann.ask("a")
            assert kinds([await bob.next()]) == [("entry", 4)]
        await eventually(lambda: len(set(listeners(store)) - set(old)) == 2)


async def test_a_node_that_hangs_on_one_table_holds_up_no_other(store, other, tokens):
    elsewhere = create_table(store, "u")
    async with serving(store) as server, wire(server, tokens["ann"]) as ann, wire(server, elsewhere["ann"]) as far:
        with other.database.writing(["t"]):
            held, free = await asyncio.gather(ann.ask("a"), far.ask("a"))
            assert (kinds(held), kinds(free)[-1]) == ([("refused", "unavailable")], ("accepted", 5))
        assert kinds(await ann.ask("a")) == [("entry", 4), ("accepted", 4)]


@asynccontextmanager
async def lossy_proxy(port, losses):
    """A proxy that drops the connection instead of passing on a commit's reply, once for each item in `losses`."""

    async def pump(reader, writer):
        with suppress(ConnectionError):
            while (data := await reader.read(2**16)) and not (b"COMMIT\0Z" in data and losses and losses.pop()):
                writer.write(data)
        writer.close()

    async def relay(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pump(near_reader, far_writer), pump(far_reader, near_writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        yield proxy.sockets[0].getsockname()[1]


async def test_a_commit_whose_reply_is_lost(store, tokens, cluster):
    async with lossy_proxy(cluster.port, losses := []) as port:
        with await asyncio.to_thread(Store, store.path.replace(f":{cluster.port}/", f":{port}/")) as distant:
            async with serving(distant, poll_seconds=600) as server, wire(server, tokens["ann"]) as ann:
                losses.append(True)
                assert (kinds(await ann.ask("a")), store.head("t")) == ([("refused", "unavailable")], 4)
                assert kinds(await ann.ask("a")) == [("entry", 4), ("accepted", 4)]
    assert store.head("t") == 4

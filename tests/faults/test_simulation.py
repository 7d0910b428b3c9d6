"""Real servers, clients and store under seeded random faults. Run a failed test again to reproduce it exactly."""

import asyncio
import os
import secrets
from collections import Counter
from contextlib import AsyncExitStack
from itertools import count
from math import inf
from random import Random

import pytest
from websockets.asyncio.server import ServerConnection

from rollwright.adapters.errors import StoreError
from rollwright.adapters.server import Limits, Server
from rollwright.adapters.server.live import table_host
from rollwright.adapters.store import snapshots
from rollwright.adapters.store.event_store import Store
from tests.adapters.wire import on_postgres, sql
from tests.faults.crowd import Crowd
from tests.faults.virtual import VirtualLoop

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("ROLLWRIGHT_TEST_SEEDS", "4")))
NODES, FAULTS = 3, 40


class NodeStore:
    """One server's access to the shared store, with injected failures."""

    def __init__(self, world):
        self.world, self.is_dead, self.database = world, False, self

    def listen(self, heard, stop):
        """Nothing to do: `append` delivers the notifications."""

    def __getattr__(self, name):
        def call(*args):
            if self.is_dead or self.world.loop.time() < self.world.down_until:
                raise StoreError("away")
            return getattr(self.world.store, name)(*args)

        return call

    def append(self, writes):
        world = self.world
        if world.happens("failed commit", 0.03):
            raise StoreError("disk full")
        results = self.__getattr__("append")(writes)
        for server, _ in world.nodes.values():
            if server.store is not self and not world.happens("missed notice", 0.2):
                world.loop.call_later(world.loop.delay(), server._refresh, [x.entry.header.table for x in writes])
        if world.happens("lost reply", 0.03):
            raise StoreError("the line went dead")
        return results


class World:
    """The simulated servers, and the faults that can happen to them."""

    def __init__(self, store, loop):
        self.store, self.loop, self.rng = store, loop, loop.rng
        self.nodes, self.down_until, self.faults = {}, 0, Counter()
        self._ports, self._ending = count(1), []

    def happens(self, fault, chance):
        self.faults[fault] += (happened := self.rng.random() < chance)
        return happened

    async def run(self, crowd):
        for _ in range(NODES):
            await self._start_node()
        faults = (
            self.kill_a_node,
            self.stop_a_node,
            self.drop_a_connection,
            self.stall_a_connection,
            self.outage,
            self.corrupt,
        )
        async with asyncio.timeout(3600), crowd.playing("ws://127.0.0.1/ws"):
            for number in range(FAULTS):
                fault = self.rng.choice(faults) if number >= len(faults) else faults[number]
                self.faults[fault.__name__] += 1
                await fault()
                await asyncio.sleep(self.rng.random())
            await crowd.wait_for_progress()
        await asyncio.gather(*self._ending, *(stack.aclose() for _, stack in self.nodes.values()))

    async def _start_node(self):
        server, stack = Server(NodeStore(self), Limits(slow_seconds=inf, rate=0)), AsyncExitStack()
        self.nodes[await stack.enter_async_context(server.listening("node", next(self._ports)))] = server, stack

    async def stop_a_node(self, port=None):
        _, stack = self.nodes.pop(port or self.rng.choice(sorted(self.nodes)))
        self._ending.append(asyncio.create_task(stack.aclose()))
        await self._start_node()

    async def kill_a_node(self):
        """Cut a server off from the store and its clients at once, as a crash would."""
        port = self.rng.choice(sorted(self.nodes))
        self.nodes[port][0].store.is_dead = True
        self.loop.unplug(port)
        await self.stop_a_node(port)

    async def drop_a_connection(self):
        self.rng.choice(self.loop.pipes).abort()

    async def stall_a_connection(self):
        self.rng.choice(self.loop.pipes).stalled_until = self.loop.time() + self.rng.choice([1, 60])

    async def outage(self):
        self.down_until = self.loop.time() + self.rng.random()

    async def corrupt(self):
        rows = sql(self.store, "SELECT table_id, data FROM snapshots ORDER BY table_id")
        for key, data in self.rng.sample(rows, len(rows) // 2):
            spoilt = self.rng.choice([data[:-9], data.replace(b'"damage":', b'"damage":1'), self.rng.choice(rows)[1]])
            sql(self.store, "UPDATE snapshots SET data=? WHERE table_id=?", spoilt, key)


@pytest.fixture
def simulate(monkeypatch):
    def run(store, seed):
        rng, hashes = Random(seed), count()
        monkeypatch.setattr(secrets, "token_bytes", rng.randbytes)
        monkeypatch.setattr(secrets, "randbelow", rng.randrange)
        # A server that stops closes its connections in the order of a set.
        monkeypatch.setattr(ServerConnection, "__hash__", lambda self: vars(self).setdefault("_hash", next(hashes)))
        monkeypatch.setattr(snapshots, "EVERY", 7)
        with asyncio.Runner(loop_factory=lambda: VirtualLoop(rng)) as runner:
            monkeypatch.setattr(table_host, "now", lambda: str(runner.get_loop().time()))
            runner.run((world := World(store, runner.get_loop())).run(crowd := Crowd(store, seed, tables=2)))
        assert len(+world.faults) == 9
        assert crowd.total > 100
        return [store.load(table).tip for table in store.tables()]

    return run


@pytest.mark.parametrize("seed", SEEDS)
def test_no_fault_loses_or_doubles_a_command(simulate, store, seed):
    assert all(tip.seq > 20 for tip in simulate(store, seed))


@on_postgres
def test_a_seed_gives_the_very_same_logs_again_on_either_database(simulate, store, tmp_path):
    with Store(tmp_path / "again.db", create=True) as other:
        assert simulate(store, 99) == simulate(other, 99)

"""Background load for fault tests."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from random import Random

from rollwright.adapters.client import Client, Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.state.view import view
from rollwright.events.catalogue import CommandAccepted
from rollwright.replays import verify
from tests.bench import KARA, ORK, Bench

SEATS = ("gm", "ann", "bob")


def create_table(store, table_id):
    bench = Bench(table_id=table_id)
    for seat in SEATS[1:]:
        bench.do("add_piece", id=seat, owner=seat, sheet=KARA)
    bench.do("add_piece", id="ork", sheet=ORK | {"wounds": 1000})
    return store.create(bench.entries, bench.state, bench.table.seeds)


class Crowd:
    """Real clients that send random commands at several tables, and then check the logs."""

    def __init__(self, store, seed=0, tables=3):
        self.store, self.rng, self.stop = store, Random(seed), False
        self.tokens = {f"t{number}": create_table(store, f"t{number}") for number in range(tables)}
        self.setup_entries = {table: store.head(table) for table in self.tokens}
        self.accepted = {table: [] for table in self.tokens}
        self.clients, self._marks = [], count()

    @property
    def total(self):
        return sum(map(len, self.accepted.values()))

    @asynccontextmanager
    async def playing(self, *urls):
        """Play in the background. On exit, each client finishes its last command, and the logs are checked."""
        async with AsyncExitStack() as stack:
            for tokens in self.tokens.values():
                for token in tokens.values():
                    url = urls[len(self.clients) % len(urls)]
                    self.clients.append(await stack.enter_async_context(Client(url, token)))
            async with asyncio.TaskGroup() as players:
                for client in self.clients:
                    players.create_task(self._play(client))
                yield self
                self.stop = True
            await self._check()

    async def wait_for_progress(self):
        """Wait until each table has accepted a few more commands."""
        marks = {table: len(accepted) + 3 for table, accepted in self.accepted.items()}
        while any(len(self.accepted[table]) < mark for table, mark in marks.items()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def _play(self, client):
        while not self.stop:
            command = self._command(client)
            try:
                seq = await client.send(command)
            except Refusal as refusal:
                if refusal.code not in ("illegal", "invalid") or "rules failed" in refusal.message:
                    raise
            else:
                self.accepted[client.table].append((seq, client.seat, command))
            await asyncio.sleep(self.rng.random() / 50)

    def _command(self, client):
        mark = str(next(self._marks))
        rolls = [{"type": "roll", "expr": "2d6", "label": mark, "audience": each} for each in ("all", "gm", "blind")]
        if client.seat != "gm":
            attack = {"type": "attack", "actor": client.seat, "target": "ork", "weapon": "lasgun"}
            return self.rng.choice([*rolls, attack, attack])
        undo, heal = {"type": "undo", "seq": -1, "reason": mark}, {"type": "heal", "piece": "ork", "amount": 9}
        return self.rng.choice([*rolls, undo, heal, {"type": "end_session"}])

    async def _check(self):
        for table, accepted in self.accepted.items():
            entries, state = list(self.store.entries(table)), self.store.load(table)
            asked = [(entry.seq, entry.events()[0]) for entry in entries[self.setup_entries[table] :]]
            assert all(isinstance(each, CommandAccepted) for _, each in asked)
            # The log holds exactly the commands that clients were told were accepted, once each.
            assert sorted(accepted, key=lambda each: each[0]) == [(seq, x.seat, x.command) for seq, x in asked]
            clients = [client for client in self.clients if client.table == table]
            for client in clients:
                await client.until(lambda client=client, tip=state.tip: client.receipt == tip.seen_by(client.seat))
                assert client.view == view(state, client.seat, load_system(state.system))
            assert verify(entries, [client.receipt for client in clients]).first_bad is None

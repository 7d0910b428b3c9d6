"""Checks that ending a turn costs little more at a full table than at a small one."""

import time
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.fight import PLAYERS, Fight
from benchmarks.figures import Row, micros, ratio
from benchmarks.load import TableClients, seated
from benchmarks.processes import Node, rollwright
from rollwright.adapters.store.event_store import Store

_PIECES, _SECONDS = 990, 1.5
_FIGHTERS = [name for player in PLAYERS for name in (player, f"ork-{player}")]


def _create(store: Store, name: str, pieces: int, all_fight: bool) -> dict[str, str]:
    fight = Fight(name)
    others = [{"id": f"extra{n}x", "sheet": {"tier": "troop", "wounds": 10}} for n in range(pieces - len(_FIGHTERS))]
    entries = [*fight.opening, *([fight.do("gm", {"type": "load", "pieces": others})] if others else [])]
    entries.append(fight.do("gm", {"type": "start_combat", "pieces": None if all_fight else _FIGHTERS}))
    return store.create(entries, fight.table.state, fight.table.seeds)


async def _cpu_per_turn(node: Node, party: TableClients) -> float:
    before, end, done = node.cpu(), time.perf_counter() + _SECONDS, 0
    while time.perf_counter() < end:
        if not await party.send("gm", {"type": "end_turn"}):
            raise RuntimeError("a turn could not be ended")
        done += 1
    return (node.cpu() - before) / done


async def turns(folder: Path, rounds: int) -> AsyncIterator[Row]:
    with Store(folder / "turns.db", create=True) as store:
        sizes = (("small", 0, True), ("watching", _PIECES, False), ("fighting", _PIECES, True))
        tables = [_create(store, *each) for each in sizes]
    with rollwright(folder / "turns.db") as node:
        async with seated([node], tables) as parties:
            costs = [[await _cpu_per_turn(node, party) for party in parties] for _ in range(rounds + 1)]
    small, watching, fighting = zip(*costs[1:], strict=True)
    for who, large in (("10 of them", watching), ("all", fighting)):
        work = f"`end_turn` with {_PIECES} pieces, {who} in the combat, over a table of 10"
        yield ratio(work, large, small, micros(large, small), most=3)

"""Benchmarks of live play: 50 tables of 6 seats, and idle connections."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.fight import FATE, SEATS, Fight
from benchmarks.figures import Row, micros, ratio
from benchmarks.load import TableClients, join, seated
from benchmarks.processes import Node, rival, rollwright
from rollwright.adapters.store.event_store import Store
from tests.cluster import find_programs, running

TABLES, IDLE, SECONDS = 50, 5_000, 3


class Round(NamedTuple):
    """One round's results: server CPU seconds per attack, attacks per second, and each attack's latency."""

    cpu: float
    rate: float
    waits: list[float]


def create_tables(db: Path | str, how_many: int = TABLES, fate: int = FATE) -> list[dict[str, str]]:
    with Store(db, create=True) as store:
        fights = (Fight(f"table{number}-{fate}", fate) for number in range(how_many))
        return [store.create(each.opening, each.table.state, each.table.seeds) for each in fights]


async def play(nodes: Sequence[Node], parties: Sequence[TableClients], seconds: float = SECONDS) -> Round:
    before, start = sum(node.cpu() for node in nodes), asyncio.get_running_loop().time()
    waits = [wait for each in await asyncio.gather(*(party.attack_for(seconds) for party in parties)) for wait in each]
    cpu = sum(node.cpu() for node in nodes) - before
    return Round(cpu / len(waits), len(waits) / (asyncio.get_running_loop().time() - start), waits)


async def _interleaved(
    sides: Sequence[tuple[Sequence[Node], Sequence[TableClients]]], rounds: int
) -> list[list[Round]]:
    for side in sides:
        await play(*side, seconds=1)
    played = [[await play(*side) for side in sides] for _ in range(rounds)]
    return [list(each) for each in zip(*played, strict=True)]


def _waits(work: str, rounds: Sequence[Round]) -> Row:
    marks = quantiles([wait * 1000 for each in rounds for wait in each.waits], n=100)
    rate = median(each.rate for each in rounds)
    return Row(work, f"{rate:,.0f} attacks a second; median {marks[49]:.1f} ms, 99th percentile {marks[98]:.1f} ms")


async def attacks(folder: Path, rounds: int) -> AsyncIterator[Row]:
    rooms = [dict.fromkeys(SEATS, str(number)) for number in range(TABLES)]
    tables, fateless_tables = create_tables(folder / "live.db"), create_tables(folder / "live.db", fate=0)
    with rollwright(folder / "live.db") as ours, rival() as relay, rival(folder / "textbook.db") as textbook:
        async with (
            seated([ours], tables) as us,
            seated([ours], fateless_tables) as fateless,
            seated([relay], rooms, False) as relayed,
            seated([textbook], rooms, False) as saved,
        ):
            sides = [([ours], us), ([relay], relayed), ([textbook], saved), ([ours], us[:1]), ([ours], fateless)]
            results = await _interleaved(sides, rounds)
    own, bare, book, _, without = ([each.cpu for each in side] for side in results)
    yield ratio("Attacks, as a share of the relay's throughput", bare, own, micros(own, bare), least=0.12)
    yield ratio("Attacks, as a multiple of the textbook server's", book, own, micros(own, book), least=1.2)
    yield ratio("An attack by a piece with Fate, over one without", own, without, micros(own, without), most=1.15)
    yield _waits("From command to last seat, one table", results[3])
    yield _waits("The same, 50 tables flat out", results[0])


async def postgres(folder: Path, rounds: int) -> AsyncIterator[Row]:
    if not find_programs():
        yield Row("PostgreSQL", "not installed")
        return
    async with AsyncExitStack() as stack:
        url = stack.enter_context(running()).new_database()
        tables, nodes = create_tables(url, 3 * TABLES), [stack.enter_context(rollwright(url)) for _ in range(2)]

        async def seat(at: Sequence[Node], how_many: int) -> list[TableClients]:
            return await stack.enter_async_context(seated(at, [tables.pop() for _ in range(how_many)]))

        sides = {
            "one node": (nodes[:1], await seat(nodes[:1], TABLES)),
            "two nodes, each table on one": (nodes, [x for node in nodes for x in await seat([node], TABLES // 2)]),
            "two nodes, each table on both": (nodes, await seat(nodes, TABLES)),
        }
        results = await _interleaved(list(sides.values()), rounds)
    for name, result in zip(sides, results, strict=True):
        row = _waits(f"PostgreSQL, {name}", result)
        yield row._replace(figure=f"{row.figure}; {micros([each.cpu for each in result])} in the nodes")


async def idle(folder: Path, rounds: int) -> AsyncIterator[Row]:
    tokens = [token for table in create_tables(folder / "idle.db", IDLE // len(SEATS) + 2) for token in table.values()]
    with rollwright(folder / "idle.db") as node:
        sockets = [await join(node, tokens.pop())]
        before = node.process.memory_info().rss
        sockets += [await join(node, token) for token in tokens[:IDLE]]
        each = (node.process.memory_info().rss - before) / IDLE / 1024
        await asyncio.gather(*(socket.close() for socket in sockets))
    yield Row(
        f"{IDLE:,} idle connections, six to a table", f"{each:.1f} KiB each, tables included", "at most 60", each <= 60
    )

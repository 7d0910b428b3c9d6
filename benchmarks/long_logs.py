"""Benchmarks that check whether operations get slower as the log grows."""

import subprocess
import sys
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.fight import Fight
from benchmarks.figures import Row, micros, ratio
from benchmarks.load import TableClients, join, seated
from benchmarks.processes import Node, rollwright
from benchmarks.rivals import Game, plain_events, textbook
from rollwright.adapters.store import snapshots
from rollwright.adapters.store.backups import back_up
from rollwright.adapters.store.event_store import Store, Write
from rollwright.replays import fold

_SECONDS = 0.75


def build_long_log(db: Path, events: int) -> dict[str, str]:
    """Create the table `long` with at least this many events, ending halfway between two snapshots."""
    fight = Fight("long")
    with Store(db, create=True) as store:
        tokens = store.create(fight.opening, fight.table.state, fight.table.seeds)
        writes = (Write(entry, fight.table.state, None) for entry in fight.play())
        while events > 0 or (events and fight.table.state.tip.seq % snapshots.EVERY != snapshots.EVERY // 2):
            batch = list(islice(writes, 50 - fight.table.state.tip.seq % 50))
            store.append(batch)
            events = events - sum(len(each.entry.events()) for each in batch) or -1
    return tokens


def _cpu(work: Callable[[], object], times: int = 1) -> float:
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times


async def folding(folder: Path, rounds: int) -> AsyncIterator[Row]:
    build_long_log(folder / "fold.db", 10_000)
    application, game = textbook(str(folder / "replay.db")), Game()
    with Store(folder / "fold.db") as store:
        for what in (events := [what for each in plain_events(store.entries("long")) for what in each]):
            game.happen(what)
        application.save(game)
        total, game_id = len(events), game.id
        del events, game
        own, book = [], []
        for _ in range(10 * rounds):
            own.append(_cpu(lambda: deque(fold(store.entries("long")), maxlen=1), 5) / total)
            book.append(_cpu(lambda: application.repository.get(game_id)) / total)
    work = "Folding with the chain checked, as a multiple of the textbook replay"
    yield ratio(work, book, own, f"{micros(own, book)} an event", least=10)


async def _cpu_per_call(node: Node, work: Callable[[], Awaitable[object]]) -> float:
    before, end, done = node.cpu(), time.perf_counter() + _SECONDS, 0
    while time.perf_counter() < end:
        await work()
        done += 1
    return (node.cpu() - before) / done


def _workloads(node: Node, party: TableClients, token: str) -> list[Callable[[], Awaitable[object]]]:
    async def come_and_go() -> None:
        await (await join(node, token)).close()

    async def attack_and_undo() -> None:
        await party.attack()
        if not await party.send("gm", {"type": "undo", "seq": -1}):
            raise RuntimeError("an undo was refused")

    return [party.attack, come_and_go, attack_and_undo]


async def growth(folder: Path, rounds: int) -> AsyncIterator[Row]:
    """Each round starts from the same two logs."""
    tokens = {size: build_long_log(folder / f"{size}.db", size) for size in (1_000_000, 10_000)}
    costs: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(rounds):
        async with AsyncExitStack() as stack:
            copies, sides = Path(stack.enter_context(TemporaryDirectory(dir=folder))), {}
            for size, seats in tokens.items():
                back_up(folder / f"{size}.db", copy := copies / f"{size}.db")
                node, store = stack.enter_context(rollwright(copy)), stack.enter_context(Store(copy))
                (party,) = await stack.enter_async_context(seated([node], [seats]))
                sides[size] = node, store, _workloads(node, party, seats["ann"])
            for size, (_, store, _) in [*sides.items()] * 10:
                costs["Loading the table"][size].append(_cpu(partial(store.load, "long"), 2))
            for index, name in enumerate(("A command", "A join", "An attack and its undo")):
                for size, (node, _, works) in [*sides.items()] * 2:
                    costs[name][size].append(await _cpu_per_call(node, works[index]))
    for name, by_size in costs.items():
        long, short = by_size.values()
        yield ratio(f"{name}, at 1,000,000 events against 10,000", long, short, micros(long, short), most=1.5)


def _run(*args: str | Path) -> tuple[float, float]:
    """A command's CPU seconds and its peak memory in MiB."""
    command = [sys.executable, "-m", "benchmarks.timed", *args]
    ran = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    seconds, peak = ran.stderr.split()[-2:]
    return float(seconds), int(peak) / 1024


async def reading(folder: Path, rounds: int) -> AsyncIterator[Row]:
    """Time export, verify and replay. The time for a near-empty log is subtracted, so start-up hides no growth."""
    sizes = (0, 20_000, 200_000)
    for size in sizes:
        build_long_log(folder / f"read{size}.db", size)
    with Store(folder / f"read{sizes[1]}.db") as few, Store(folder / f"read{sizes[2]}.db") as many:
        # Each log ends halfway between snapshots, so the long one is not exactly ten times the short one.
        to_tenfold = 10 * few.head("long") / many.head("long")
    for name in ("export", "verify", "replay"):
        runs = []
        for _ in range(rounds):
            logs = {size: folder / f"read{size}.jsonl" for size in sizes}
            more = {
                size: ("long", "--db", folder / f"read{size}.db", "-o") if name == "export" else () for size in sizes
            }
            runs.append([_run(name, *more[size], logs[size]) for size in sizes])
        start = median(run[0][0] for run in runs)
        short, long = ([run[index][0] - start for run in runs] for index in (1, 2))
        peaks = [max(run[index][1] for run in runs) for index in (1, 2)]
        detail = f"{median(long):.1f} s in {peaks[1]:.0f} MiB against {median(short):.2f} s in {peaks[0]:.0f} MiB"
        row = ratio(f"`{name}`, on a log 10 times as long", [x * to_tenfold for x in long], short, detail, most=12)
        yield row._replace(holds=row.holds and peaks[1] < 1.25 * peaks[0])

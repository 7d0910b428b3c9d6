"""Run the benchmarks and print the results as a Markdown table."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import abilities, commands, live, long_logs, neighbours, turns
from rollwright.adapters.server.process import run_loop

PARTS = {
    each.__name__: each
    for each in (
        live.attacks,
        live.postgres,
        live.idle,
        neighbours.neighbours,
        long_logs.folding,
        long_logs.growth,
        long_logs.reading,
        abilities.abilities,
        turns.turns,
        commands.starting,
        commands.verifying,
    )
}


async def measure(names: list[str], rounds: int) -> None:
    print("| Work | Median (range) | Target |\n|---|---|---|")
    for name in names:
        # The system's temporary folder may be in memory, where commits cost nothing, so use the current folder.
        with TemporaryDirectory(prefix=".benchmark", dir=".") as folder:
            async for row in PARTS[name](Path(folder), rounds):
                print(row, flush=True)


parser = argparse.ArgumentParser("python -m benchmarks", description="Measure Rollwright, on loopback only.")
parser.add_argument("--only", action="append", choices=PARTS, help="run only this part; may be repeated")
parser.add_argument("--rounds", type=int, default=5, choices=range(1, 51), metavar="N", help="how often to repeat")
arguments = parser.parse_args()
run_loop(measure(arguments.only or list(PARTS), arguments.rounds))

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import live, long_logs
from rollwright.adapters.server.process import run_loop

PARTS = {
    each.__name__: each
    for each in (live.attacks, live.postgres, live.idle, long_logs.folding, long_logs.growth, long_logs.reading)
}


async def measure(names: list[str], rounds: int) -> None:
    print("| Work | Median (range) | Target |\n|---|---|---|")
    for name in names:
        # Not the system's own temporary folder, which may be in memory, where a commit costs nothing.
        with TemporaryDirectory(prefix=".benchmark", dir=".") as folder:
            async for row in PARTS[name](Path(folder), rounds):
                print(row, flush=True)


parser = argparse.ArgumentParser("python -m benchmarks", description="Measure Rollwright, on loopback only.")
parser.add_argument("--only", action="append", choices=PARTS, help="one part; may be repeated")
parser.add_argument("--rounds", type=int, default=5, choices=range(1, 51), metavar="N")
arguments = parser.parse_args()
run_loop(measure(arguments.only or list(PARTS), arguments.rounds))

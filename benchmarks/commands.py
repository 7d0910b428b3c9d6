"""Benchmarks of the command line: how quickly it starts, and `verify` against the last release's `replay`."""

import os
import resource
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Row, ratio

RELEASE_0_2 = "4ecc70e"
_EVENTS = 200_000
_ROLLWRIGHT = ("-m", "rollwright.adapters")
_WRITE_LOG = f"import pathlib, benchmarks.long_logs as logs; logs.grow(pathlib.Path('old.db'), {_EVENTS})"


def _cpu(*args: str, release: Path | None = None) -> float:
    """The CPU seconds of a Python process, with the code in the folder `release` in place of today's."""
    # An installed program has its bytecode already compiled, so it is cached here whatever the shell says.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | ({"PYTHONPATH": str(release)} if release else {})
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *args], cwd=release, env=env, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _unpack(commit: str, into: Path) -> Path:
    subprocess.run(["git", "archive", "--output", into / "release.tar", commit], check=True)
    shutil.unpack_archive(into / "release.tar", into / "rollwright")
    shutil.move(into / "rollwright" / "benchmarks", into)
    return into.resolve()


async def starting(folder: Path, rounds: int) -> AsyncIterator[Row]:
    runs = [(_cpu(*_ROLLWRIGHT, "roll", "1d6"), _cpu("-c", "import msgspec, typer")) for _ in range(4 * rounds)]
    roll, imports = zip(*runs, strict=True)
    detail = f"{median(roll):.2f} against {median(imports):.2f} s"
    yield ratio("`roll 1d6`, over importing msgspec and typer", roll, imports, detail, most=3)


async def verifying(folder: Path, rounds: int) -> AsyncIterator[Row]:
    """Both read the same log, which the older release writes."""
    old = _unpack(RELEASE_0_2, folder)
    log = str(old / "old.jsonl")
    _cpu("-c", _WRITE_LOG, release=old)
    _cpu(*_ROLLWRIGHT, "export", "long", "--db", "old.db", "-o", log, release=old)
    commands = (
        (("replay", log), old),
        (("verify", log), None),
        (("replay", log), None),
        (("search", log, "jam"), None),
    )
    runs = [[_cpu(*_ROLLWRIGHT, *args, release=release) for args, release in commands] for _ in range(rounds)]
    old_replay, verify, replay, search = zip(*runs, strict=True)
    for work, over, under in (
        (f"`verify` of {_EVENTS:,} events, against `replay` at 0.2.0", verify, old_replay),
        ("`search` of the same log, against `replay`", search, replay),
    ):
        yield ratio(work, over, under, f"{median(over):.1f} against {median(under):.1f} s", most=1)

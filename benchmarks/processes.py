"""The servers under test, each in a process of its own on loopback."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import psutil

_ROLLWRIGHT = (sys.executable, "-m", "rollwright.adapters")


@dataclass(frozen=True)
class Node:
    """A running server process."""

    url: str
    process: psutil.Process

    def cpu(self) -> float:
        """The CPU seconds used so far by all its threads, including system time."""
        times = self.process.cpu_times()
        return float(times.user + times.system)


def rollwright(db: Path | str, rate: float = 0) -> AbstractContextManager[Node]:
    options = ("--port", "0", "--rate-limit", str(rate), "--backups", "0", "--no-links")
    return _started(*_ROLLWRIGHT, "serve", "--db", str(db), *options)


def rival(db: Path | None = None) -> AbstractContextManager[Node]:
    """Start a baseline server: the textbook event-sourced one if `db` is given, otherwise the plain relay."""
    return _started(sys.executable, "-m", "benchmarks.rivals", *([str(db)] if db else []))


@contextmanager
def _started(*command: str) -> Iterator[Node]:
    with TemporaryFile() as log, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process:
        try:
            assert process.stdout is not None
            if not (url := re.search(r"ws://\S+", process.stdout.readline())):
                log.seek(0)
                raise RuntimeError(log.read().decode())
            yield Node(url[0], psutil.Process(process.pid))
        finally:
            process.kill()

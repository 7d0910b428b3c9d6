"""Opening a log file, with a progress bar if it is long and line numbers in its errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.progress import Progress

from rollwright.adapters.cli.output import console
from rollwright.adapters.files.logfile import line_of, read_entries
from rollwright.events.chain import BadEntry
from rollwright.events.entry import Entry
from rollwright.events.lines import UnreadableLog

_LONG_LOG_BYTES = 2**20


@contextmanager
def progress(long: bool) -> Iterator[Progress]:
    err = console(stderr=True)
    with Progress(console=err, transient=True, redirect_stdout=False, disable=not (long and err.is_terminal)) as bar:
        yield bar


@contextmanager
def open_log(path: Path, quiet: bool = False) -> Iterator[Iterator[Entry]]:
    """Open a log file and yield its entries, showing a progress bar if it is long."""
    size = path.stat().st_size
    with path.open("rb") as file, progress(size > _LONG_LOG_BYTES and not quiet) as bar:
        try:
            yield read_entries(file if bar.disable else bar.wrap_file(file, size, description="Reading"))
        except UnreadableLog as error:
            raise UnreadableLog(f"{path}: {error}") from None
        except BadEntry as error:
            raise BadEntry(error.seq, with_line(path, error.seq, error.cause)) from None


def with_line(path: Path, seq: int, cause: str) -> str:
    return cause if cause.startswith("line ") or not path.is_file() else f"{cause} (line {line_of(path, seq)})"

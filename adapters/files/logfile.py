"""Reading and writing log files."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from rollwright.adapters.files.atomic_write import write_file
from rollwright.events.entry import Entry
from rollwright.events.lines import MAX_LINE_BYTES, encode_entry, read_log


def read_entries(file: BinaryIO) -> Iterator[Entry]:
    """The entries of an open log file. Pass them to `fold` or `verify`, which check the chain."""
    return read_log(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""))


def read_file(path: Path) -> Iterator[Entry]:
    with path.open("rb") as file:
        yield from read_entries(file)


def line_of(path: Path, seq: int) -> int:
    """The line number of entry `seq` in a log file, allowing for blank lines."""
    with path.open("rb") as file:
        numbers = (number for number, line in enumerate(file, 1) if line.strip(b" \t\r\n\xef\xbb\xbf"))
        return next(islice(numbers, seq - 1, None), seq)


def write_entries(path: Path, entries: Iterable[Entry]) -> None:
    """Write a log atomically. The path `-` means standard output."""
    write_file(path, (encode_entry(entry) + b"\n" for entry in entries))

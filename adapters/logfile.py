"""Logs as files."""

import os
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from rollwright.events.entry import Entry
from rollwright.events.lines import MAX_LINE_BYTES, encode_entry, read_log


def read_entries(file: BinaryIO) -> Iterator[Entry]:
    """The entries of an open log file. Pass them to `fold` or `verify`, which check the chain."""
    return read_log(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""))


def read_file(path: Path) -> Iterator[Entry]:
    with path.open("rb") as file:
        yield from read_entries(file)


def line_of(path: Path, seq: int) -> int:
    """The line on which that entry should stand."""
    with path.open("rb") as file:
        numbers = (number for number, line in enumerate(file, 1) if line.strip(b" \t\r\n\xef\xbb\xbf"))
        return next(islice(numbers, seq - 1, None), seq)


def write_entries(path: Path, entries: Iterable[Entry]) -> None:
    """Write a whole log, or else leave the file as it was. `-` is the standard output."""
    lines = (encode_entry(entry) + b"\n" for entry in entries)
    if str(path) == "-":
        sys.stdout.buffer.writelines(lines)
        return
    if path.exists() and not path.is_file():
        with path.open("wb") as stream:
            stream.writelines(lines)
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {path.parent}")
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

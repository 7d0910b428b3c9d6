"""Terminal output. Text from users is printed literally, never as Rich markup or terminal control codes."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import Progress
from rich.text import Text

from rollwright.adapters.files.logfile import line_of, read_entries
from rollwright.events.chain import BadEntry
from rollwright.events.entry import Entry
from rollwright.events.lines import UnreadableLog
from rollwright.replays.explain.narrator import printable

_LONG_LOG_BYTES = 2**20

out = Console(soft_wrap=True, highlight=False)
err = Console(soft_wrap=True, highlight=False, stderr=True)


def say(text: str = "", style: str = "") -> None:
    out.print(Text(printable(text), style))


def print_error(text: str, style: str = "red") -> None:
    err.print(Text(f"rollwright: {printable(text)}", style))


def print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value), sort_keys=True))


def say_entry(seq: int, lines: Iterable[str]) -> None:
    text = Text()
    for index, line in enumerate(lines):
        text.append(f"{'' if index else seq:>4}  ", "cyan").append(printable(line) + "\n")
    if text:
        text.highlight_regex(r"\bsucceeds\b", "green")
        text.highlight_regex(r"\bfails\b", "red")
        out.print(text, end="")


@contextmanager
def progress(long: bool) -> Iterator[Progress]:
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

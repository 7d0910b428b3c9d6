"""Options and argument checks that several commands share."""

from os.path import realpath
from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.files.atomic_write import STDOUT
from rollwright.engine.base.refusal import invalid

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Log = Annotated[Path, typer.Argument(metavar="LOG", help="A log file from `export` or `play --out`.")]
TableId = Annotated[str, typer.Argument(metavar="TABLE", help="The table's id; see `table list`.")]


def refuse_to_overwrite(output: Path, source: Path | str) -> None:
    """Refuse an output path that is the input file, or one of the two files that SQLite keeps beside a database.

    A URL is skipped: it is not a file, and an `OSError` would show its password.
    """
    if isinstance(source, Path) and output.exists():
        sources = (Path(realpath(source) + suffix) for suffix in ("", "-wal", "-shm"))
        if any(each.exists() and output.samefile(each) for each in sources):
            raise invalid(f"writing to {output} would destroy the input; choose another file")


def refuse_json_with_stdout(output: Path | None, as_json: bool) -> None:
    if as_json and output == STDOUT:
        raise invalid("the log and --json cannot both go to standard output; write the log to a file, or drop --json")

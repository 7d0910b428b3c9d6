"""Options and argument checks that several commands share."""

import re
from os.path import expanduser, realpath
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from rollwright.adapters.files.atomic_write import STDOUT
from rollwright.adapters.store.database import POSTGRES
from rollwright.adapters.store.event_store import Store
from rollwright.engine.base.refusal import invalid

# If one of these were treated as a file name, error messages would show its password.
_LOOKS_LIKE_CONNECTION_STRING = re.compile(r"://|^postgres(ql)?:|(^|\s)(host|dbname|password)\s*=")

Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="ROLLWRIGHT_DB",
        help="A SQLite file, or a postgresql:// URL.",
        show_default="rollwright.db in your data folder",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Log = Annotated[Path, typer.Argument(metavar="LOG", help="A log file from `export` or `play --out`.")]
TableId = Annotated[str, typer.Argument(metavar="TABLE", help="The table's id; see `table list`.")]


def data_folder() -> Path:
    return user_data_path("rollwright", appauthor=False)


def address_of(db: str | None) -> Path | str:
    if db and db.startswith(POSTGRES):
        return db
    if db is not None and (_LOOKS_LIKE_CONNECTION_STRING.search(db) or db in ("", ":memory:")):
        raise invalid("the database must be the path of a SQLite file, or a postgresql:// URL")
    return Path(expanduser(db)) if db else data_folder() / "rollwright.db"  # noqa: PTH111


def open_store(db: str | None, create: bool = False, read_only: bool = False) -> Store:
    return Store(address_of(db), create, read_only)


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

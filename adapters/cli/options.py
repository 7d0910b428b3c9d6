"""Options that several commands take."""

import re
from os.path import expanduser, realpath
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from rollwright.adapters.store.database import POSTGRES
from rollwright.adapters.store.event_store import Store
from rollwright.engine.base.refusal import invalid

# Taken for a file's name, it would be shown with its password.
_MEANT_FOR_A_SERVER = re.compile(r"://|^postgres(ql)?:|(^|\s)(host|dbname|password)\s*=")

Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="ROLLWRIGHT_DB",
        help="A SQLite file, or a postgresql:// URL.",
        show_default="rollwright.db in your data folder",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Log = Annotated[Path, typer.Argument(metavar="LOG", help="A log, as `export` or `play --out` writes it.")]
TableId = Annotated[str, typer.Argument(metavar="TABLE", help="The table's id; see `table list`.")]


def data_folder() -> Path:
    return user_data_path("rollwright", appauthor=False)


def address_of(db: str | None) -> Path | str:
    if db and db.startswith(POSTGRES):
        return db
    if db is not None and (_MEANT_FOR_A_SERVER.search(db) or db in ("", ":memory:")):
        raise invalid("a database is the path of a SQLite file, or a postgresql:// URL")
    return Path(expanduser(db)) if db else data_folder() / "rollwright.db"  # noqa: PTH111


def open_store(db: str | None, create: bool = False) -> Store:
    return Store(address_of(db), create)


def refuse_to_overwrite(output: Path, source: Path | str) -> None:
    """SQLite keeps two more files beside a database. A URL is no file, and must not be named in an `OSError`."""
    if isinstance(source, Path) and output.exists():
        sources = (Path(realpath(source) + suffix) for suffix in ("", "-wal", "-shm"))
        if any(each.exists() and output.samefile(each) for each in sources):
            raise invalid(f"writing to {output} would destroy what it is made from")

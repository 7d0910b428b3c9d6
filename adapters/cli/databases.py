"""The `--db` option, and opening the database that it names."""

import re
from os.path import expanduser
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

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

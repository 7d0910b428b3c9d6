"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from rollwright.adapters.store import Store
from rollwright.engine.refusal import invalid

Db = Annotated[
    str | None, typer.Option("--db", help="The SQLite file.", show_default="rollwright.db in your data folder")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Log = Annotated[Path, typer.Argument(metavar="LOG", help="A log, as `export` or `play --out` writes it.")]
TableId = Annotated[str, typer.Argument(metavar="TABLE", help="The table's id; see `table list`.")]


def data_folder() -> Path:
    return user_data_path("rollwright", appauthor=False)


def open_store(db: str | None, create: bool = False) -> Store:
    if db is not None and ("://" in db or db in ("", ":memory:")):
        raise invalid("--db takes the path of a SQLite file; this version stores tables nowhere else")
    return Store(Path(db).expanduser() if db else data_folder() / "rollwright.db", create)


def refuse_to_overwrite(output: Path, source: Path) -> None:
    if output.exists() and output.samefile(source):
        raise invalid(f"writing the log to {output} would destroy what it is made from")

"""Options that several commands take."""

from os.path import expanduser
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
    return Store(Path(expanduser(db)) if db else data_folder() / "rollwright.db", create)  # noqa: PTH111


def refuse_to_overwrite(output: Path, source: Path) -> None:
    """SQLite keeps two more files beside a database."""
    sources = (Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm"))
    if output.exists() and any(each.exists() and output.samefile(each) for each in sources):
        raise invalid(f"writing to {output} would destroy what it is made from")

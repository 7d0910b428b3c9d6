"""`rollwright backup`, `restore` and `table move`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.cli.options import Db, TableId, address_of, open_store, refuse_to_overwrite
from rollwright.adapters.cli.output import complain, say
from rollwright.adapters.clock import now
from rollwright.adapters.files.atomic_write import STDOUT
from rollwright.adapters.store.backups import back_up, put_back
from rollwright.adapters.store.moving import move_table
from rollwright.engine.base.refusal import invalid

File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.")]


def backup(file: File, db: Db = None) -> None:
    """Copy the SQLite database to one file, also while it is being served. The copy holds every secret."""
    if file == STDOUT:
        raise invalid("a backup goes to a file, not to the standard output")
    refuse_to_overwrite(file, path := _file_of(db))
    back_up(path, file)
    say(f"Backed up {path} to {file}")


def restore(file: File, db: Db = None) -> None:
    """Put a backup in the SQLite database's place, also while it is being served. What it replaces is kept."""
    refuse_to_overwrite(file, path := _file_of(db))
    kept = Path(f"{path}.replaced-{re.sub(r'[^0-9]', '', now())}")
    if not put_back(file, path, kept):
        complain(f"{path} was too damaged to open; restart any server that uses it", "yellow")
    if kept.exists():
        say(f"What was there is kept as {kept}")
    say(f"Restored {path} from {file}")
    say("Tokens and seeds are as they were then: revoke again what was revoked since, and end each open session.")


def move(
    table: TableId, to: Annotated[str, typer.Option(help="A SQLite file, or a postgresql:// URL.")], db: Db = None
) -> None:
    """Move a table to another database, with its tokens and seeds. The old one keeps the log, but no tokens."""
    with open_store(db) as source, open_store(to, create=True) as target:
        tip = move_table(table, source, target).tip
        say(f"Table {table} is now in {target.database.name}, ending in {tip.seq}:{tip.hash}")
        if not target.grants(table):
            complain("no token opens it; if it was moved away before, this is an old copy", "yellow")


def _file_of(db: str | None) -> Path:
    if not isinstance(path := address_of(db), Path):
        raise invalid("this is for a SQLite file; for PostgreSQL, use pg_dump and pg_restore")
    return path

"""`rollwright backup`, `restore` and `table move`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.cli.databases import Db, address_of, open_store
from rollwright.adapters.cli.options import TableId, refuse_to_overwrite
from rollwright.adapters.cli.output import print_error, say
from rollwright.adapters.clock import now
from rollwright.adapters.files.atomic_write import STDOUT
from rollwright.adapters.store.backups import back_up, restore_backup
from rollwright.adapters.store.moving import move_table
from rollwright.engine.base.refusal import invalid

File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup file.")]


def backup(file: File, db: Db = None) -> None:
    """Back up the SQLite database to one file.

    This is safe while the server is running. The backup contains every secret, so keep it private.
    """
    if file == STDOUT:
        raise invalid("a backup cannot go to standard output; give a file name")
    refuse_to_overwrite(file, path := _file_of(db))
    back_up(path, file)
    say(f"Backed up {path} to {file}")


def restore(file: File, db: Db = None) -> None:
    """Replace the SQLite database with a backup.

    This is safe while the server is running. The old database is kept beside the new one.
    """
    refuse_to_overwrite(file, path := _file_of(db))
    kept = Path(f"{path}.replaced-{re.sub(r'[^0-9]', '', now())}")
    if not restore_backup(file, path, kept):
        print_error(f"{path} was too damaged to open; restart any server that uses it", "yellow")
    if kept.exists():
        say(f"The old database is kept as {kept}")
    say(f"Restored {path} from {file}")
    say("Tokens and dice seeds were restored too. Repeat any later revocations, and end each open session.")


def move(
    table: TableId,
    to: Annotated[str, typer.Option(help="Where to move it: a SQLite file or a postgresql:// URL.")],
    db: Db = None,
) -> None:
    """Move a table to another database, with its tokens and dice seeds.

    The old database keeps a read-only copy of the log.
    """
    with open_store(db) as source, open_store(to, create=True) as target:
        tip = move_table(table, source, target).tip
        say(f"Table {table} is now in {target.database.name}, ending in {tip.seq}:{tip.hash}")
        if not target.grants(table):
            print_error("the table has no tokens; if it was moved once before, this is an old copy", "yellow")


def _file_of(db: str | None) -> Path:
    if not isinstance(path := address_of(db), Path):
        raise invalid("this command works only on a SQLite file; for PostgreSQL, use pg_dump and pg_restore")
    return path

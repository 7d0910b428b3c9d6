"""Backing up and restoring a SQLite file, even while a server is using it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rollwright.adapters.errors import StoreError
from rollwright.adapters.files.atomic_write import replacing
from rollwright.adapters.store.event_store import Store
from rollwright.adapters.store.salvage import checked
from rollwright.adapters.store.sqlite import holds_tables, make_private, store_errors, uri_of
from rollwright.events.chain import BadEntry
from rollwright.events.lines import UnreadableLog


def back_up(database: Path, backup: Path) -> None:
    """Copy the database to one file, which appears only once it is complete and has been checked."""
    _check_is_rollwright_database(database)
    if backup.exists() and not _may_be_replaced(backup):
        raise StoreError(f"{backup} already exists and is not a backup; choose another file")
    with replacing(backup) as draft:
        _copy(database, draft, "DELETE")
        _check_integrity(draft, database)


def restore_backup(backup: Path, database: Path, kept: Path) -> bool:
    """Replace the database with a backup, saving the old one as `kept`.

    Returns False if the old one was too damaged to open. A running server then needs a restart to see the backup.
    """
    _check_is_rollwright_database(backup)
    _check_integrity(backup, backup)
    was_there = database.exists() and database.stat().st_size
    make_private(database)
    if was_there:
        try:
            _swap(backup, database, kept)
        except StoreError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            for suffix in ("", "-wal", "-shm"):
                with suppress(FileNotFoundError):
                    Path(f"{database}{suffix}").rename(f"{kept}{suffix}")
        else:
            return True
    database.parent.mkdir(parents=True, exist_ok=True)
    database.touch(mode=0o600)
    _copy(backup, database, "WAL")
    return not was_there


def _swap(backup: Path, database: Path, kept: Path) -> None:
    """Overwrite the database in one transaction, which a running server sees like any other.

    SQLite takes the write lock when it copies the first page, and readers still see the old data. The old database is
    saved at that moment, so the saved copy has every entry that was acknowledged.
    """

    def keep(status: int, *_: int) -> None:
        if status == sqlite3.SQLITE_OK and not kept.exists():
            with replacing(kept) as draft:
                _copy(database, draft, "DELETE")

    _check_is_rollwright_database(database)
    with _connect(backup, read_only=True) as source, _connect(database) as target:
        target.execute("PRAGMA journal_mode=WAL")
        source.backup(target, pages=1, progress=keep)


def _copy(old: Path, new: Path, journal: str) -> None:
    with _connect(old, read_only=True) as source, _connect(new) as target:
        source.backup(target)
        target.execute(f"PRAGMA journal_mode={journal}")


def _may_be_replaced(path: Path) -> bool:
    """Whether this is an empty file or an earlier backup. A live database uses WAL mode, and a backup does not."""
    if not (path.is_file() and path.stat().st_size):
        return path.is_file()
    _check_is_rollwright_database(path)
    with _connect(path, read_only=True) as connection:
        return bool(connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal")


def _check_is_rollwright_database(path: Path) -> None:
    with store_errors(path):
        if not (path.is_file() and holds_tables(path)):
            raise StoreError(f"there is no database at {path}")


def _check_integrity(copy: Path, of: Path) -> None:
    """SQLite copies damaged pages without noticing, and its own check does not read the entries."""
    with _connect(copy, read_only=True) as connection, store_errors(of):
        if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise StoreError(f"{of} is damaged: {verdict.splitlines()[-1]}")
    with Store(copy, read_only=True) as store:
        for table in store.tables():
            try:
                if not sum(1 for _ in checked(store.entries(table))):
                    raise BadEntry(1, "it is missing")
            except (BadEntry, UnreadableLog) as error:
                advice = f"nothing was replaced. `rollwright export {table} --salvage` saves what is still good"
                raise StoreError(f"{of} is damaged in table {table}, at {error}; {advice}") from None


@contextmanager
def _connect(path: Path, read_only: bool = False) -> Iterator[sqlite3.Connection]:
    with store_errors(path), closing(sqlite3.connect(uri_of(path, read_only), uri=True)) as connection:
        yield connection

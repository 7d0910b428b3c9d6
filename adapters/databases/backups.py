"""Copying a SQLite file whole, while a server uses it."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rollwright.adapters.databases import StoreError
from rollwright.adapters.databases.sqlite import holds_tables, store_errors, uri_of


def back_up(database: Path, backup: Path) -> None:
    """The backup is one file, which appears only once it is whole."""
    _check_is_ours(database)
    if not backup.parent.is_dir():
        raise StoreError(f"there is no folder {backup.parent}")
    if backup.exists() and backup.stat().st_size and not _is_a_backup(backup):
        raise StoreError(f"{backup} is there already, and is no backup")
    with TemporaryDirectory(dir=backup.parent) as folder:
        (draft := Path(folder, "backup")).touch(mode=0o600)
        _copy(database, draft, "PRAGMA journal_mode=DELETE")
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(backup)


def check_backup(backup: Path) -> None:
    _check_is_ours(backup)
    with store_errors(backup), closing(sqlite3.connect(uri_of(backup), uri=True)) as connection:
        if (verdict := connection.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise StoreError(f"{backup} is damaged: {verdict}")


def put_back(backup: Path, database: Path, kept: Path) -> None:
    """In one transaction, which a running server sees like any other. What it replaces goes to `kept`."""
    database.parent.mkdir(parents=True, exist_ok=True)
    if database.exists() and database.stat().st_size:
        _keep(database, kept)
    database.touch(mode=0o600)
    _copy(backup, database, "PRAGMA journal_mode=WAL")


def _keep(database: Path, kept: Path) -> None:
    try:
        back_up(database, kept)
    except StoreError as error:
        if getattr(error.__cause__, "sqlite_errorcode", 0) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{database}{suffix}").rename(f"{kept}{suffix}")


def _is_a_backup(path: Path) -> bool:
    """Unlike a database that has been served, a backup has no write-ahead log."""
    _check_is_ours(path)
    with store_errors(path), closing(sqlite3.connect(uri_of(path), uri=True)) as connection:
        return bool(connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal")


def _check_is_ours(path: Path) -> None:
    with store_errors(path):
        if not (path.is_file() and holds_tables(path)):
            raise StoreError(f"there is no database at {path}")


def _copy(source: Path, target: Path, then: str) -> None:
    with (
        store_errors(target),
        closing(sqlite3.connect(uri_of(source), uri=True)) as old,
        closing(sqlite3.connect(uri_of(target), uri=True)) as new,
    ):
        old.backup(new)
        new.execute(then)

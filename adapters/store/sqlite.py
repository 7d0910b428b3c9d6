"""The SQLite database: its schema, its format version and its connections."""

import re
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from eventsourcing.persistence import ConnectionPoolClosedError, ConnectionUnavailableError, PersistenceError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

from rollwright.adapters.store.database import VERSION, Run, StoreError, refuse_if_newer

APPLICATION_ID = int.from_bytes(b"Roll")

_TABLES = (
    "tables (id TEXT PRIMARY KEY, system TEXT NOT NULL)",
    "tokens (hash TEXT NOT NULL UNIQUE, table_id TEXT, seat TEXT, PRIMARY KEY (table_id, seat))",
    "seeds (table_id TEXT, session INTEGER, open TEXT NOT NULL, sealed TEXT NOT NULL, PRIMARY KEY (table_id, session))",
    "snapshots (table_id TEXT PRIMARY KEY, data BLOB NOT NULL)",
)


class _DurablePool(SQLiteConnectionPool):
    """A connection pool whose commits wait until the data is on disk."""

    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        # The library uses SQLite's defaults for these, and on macOS a plain fsync does not flush the drive's cache.
        connection.cursor().execute("PRAGMA synchronous=FULL")
        connection.cursor().execute("PRAGMA fullfsync=ON")
        return connection


class SQLite:
    """A `Database` in one SQLite file."""

    def __init__(self, path: Path, create: bool) -> None:
        self.name = str(path)
        self._users = 0
        self._idle = threading.Condition()
        if not path.exists():
            if not create:
                raise StoreError(f"there is no database at {path}; `rollwright table new` makes one")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        with store_errors(path):
            is_new = not holds_tables(path)
            self._datastore = SQLiteDatastore(uri_of(path), originator_id_type="text")
            self._datastore.pool = _DurablePool(db_name=uri_of(path))
        if is_new:
            with self._transaction(commit=True) as run:
                # A write comes first, so that a second process waits here for the lock.
                run(f"PRAGMA application_id={APPLICATION_ID}", ())
                run(f"PRAGMA user_version={VERSION}", ())
                # This recorder's table has row ids. Without them, each search would read whole entries to compare keys.
                for statement in SQLiteApplicationRecorder(self._datastore, "entries").create_table_statements:
                    run(statement, ())
                for table in _TABLES:
                    run(f"CREATE TABLE IF NOT EXISTS {table}", ())

    def reading(self) -> AbstractContextManager[Run]:
        return self._transaction(commit=False)

    @contextmanager
    def writing(self, tables: Collection[str]) -> Iterator[Run]:
        with self._transaction(commit=True) as run:
            # Take the write lock now. SQLite does not wait for it in a transaction that has already read.
            run("DELETE FROM tokens WHERE 0", ())
            yield run

    def claim(self, run: Run, tables: Collection[str]) -> Collection[str]:
        return tables

    def listen(self, on_notice: Callable[[list[str]], object], stop: threading.Event) -> None:
        """SQLite has no notifications, so the server polls instead."""

    def close(self) -> None:
        """Wait for calls on other threads first, because closing a connection in use crashes the interpreter."""
        with self._idle:
            self._idle.wait_for(lambda: not self._users)
            self._datastore.close()

    @contextmanager
    def _transaction(self, commit: bool) -> Iterator[Run]:
        def run(statement: str, values: Sequence[object]) -> list[Any]:
            cursor.execute(statement, tuple(values))
            return list(cursor.fetchall())

        with self._idle:
            self._users += 1
        try:
            with store_errors(self.name), self._datastore.transaction(commit=commit) as cursor:
                yield run
        finally:
            with self._idle:
                self._users -= 1
                self._idle.notify_all()


@contextmanager
def store_errors(path: Path | str) -> Iterator[None]:
    try:
        yield
    except (PersistenceError, ConnectionPoolClosedError, ConnectionUnavailableError, sqlite3.Error) as error:
        raise StoreError(f"the database {path} cannot be used: {error}") from error


def uri_of(path: Path) -> str:
    """A file URI with no host part. `Path.as_uri` adds one for a network path, and SQLite rejects that."""
    return "file://" + quote(re.sub(r"^(?!/)", "/", path.resolve().as_posix()), safe="/:")


def holds_tables(path: Path) -> bool:
    """Whether the file has been set up. Raises `StoreError` if it is another program's, or in a newer format.

    Call this before the library switches the file to WAL mode, so that a rejected file is left untouched.
    """
    with closing(sqlite3.connect(uri_of(path), uri=True)) as connection:
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise StoreError(f"{path} is some other program's database")
    refuse_if_newer(str(path), version)
    return bool(tables)

"""The SQLite file: its tables, its format version, and durable connections to it."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from eventsourcing.persistence import ConnectionPoolClosedError, PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Roll")

_TABLES = (
    "tables (id TEXT PRIMARY KEY, system TEXT NOT NULL)",
    "tokens (hash TEXT NOT NULL UNIQUE, table_id TEXT, seat TEXT, PRIMARY KEY (table_id, seat))",
    "seeds (table_id TEXT, session INTEGER, open TEXT NOT NULL, sealed TEXT NOT NULL, PRIMARY KEY (table_id, session))",
    "snapshots (table_id TEXT PRIMARY KEY, data BLOB NOT NULL)",
)


class StoreError(Exception):
    """The database cannot be used, for now or at all."""


class Recorder(SQLiteAggregateRecorder):
    def insert(self, cursor: SQLiteCursor, events: list[StoredEvent]) -> None:
        """Within the caller's transaction, so that a session's seeds commit with its first entry."""
        self._insert_events(cursor, events)


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        # The library leaves these to SQLite's build, and on macOS a plain fsync stops at the drive's cache.
        connection.cursor().execute("PRAGMA synchronous=FULL")
        connection.cursor().execute("PRAGMA fullfsync=ON")
        return connection


@contextmanager
def store_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (PersistenceError, ConnectionPoolClosedError, sqlite3.Error) as error:
        raise StoreError(f"the database {path} cannot be used: {error}") from error


def open_recorder(path: Path, create: bool) -> Recorder:
    if not path.exists():
        if not create:
            raise StoreError(f"there is no database at {path}; `rollwright table new` makes one")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    # With no authority, as SQLite refuses the one that `as_uri` gives a network path.
    uri = "file://" + quote(re.sub(r"^(?!/)", "/", path.resolve().as_posix()), safe="/:")
    with store_errors(path):
        is_new = _is_new(path, uri)
        datastore = SQLiteDatastore(uri, originator_id_type="text")
        datastore.pool = _DurablePool(db_name=uri)
        recorder = Recorder(datastore, "entries")
        if is_new:
            with datastore.transaction(commit=True) as cursor:
                # A write comes first, so that a second process waits here for the lock.
                cursor.execute(f"PRAGMA application_id={APPLICATION_ID}")
                cursor.execute(f"PRAGMA user_version={VERSION}")
                for statement in recorder.create_table_statements:
                    cursor.execute(statement)
                for table in _TABLES:
                    cursor.execute(f"CREATE TABLE IF NOT EXISTS {table}")
    return recorder


def _is_new(path: Path, uri: str) -> bool:
    """Look before the library switches the file to WAL, so that a file that is refused stays untouched."""
    with closing(sqlite3.connect(uri, uri=True)) as connection:
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise StoreError(f"{path} is some other program's database")
    if version > VERSION:
        raise StoreError(f"{path} is in format {version}, and this Rollwright reads up to {VERSION}")
    return not tables

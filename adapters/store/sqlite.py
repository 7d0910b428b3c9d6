"""The SQLite database: its schema, its format version and its connections."""

import re
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote
from weakref import WeakSet

from eventsourcing.persistence import ConnectionPoolClosedError, ConnectionUnavailableError, PersistenceError
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteCursor,
    SQLiteDatastore,
)

from rollwright.adapters.errors import StoreError
from rollwright.adapters.store.database import ENTRIES, VERSION, Run, refuse_if_newer

APPLICATION_ID = int.from_bytes(b"Roll")
# Before this version, a write and a checkpoint at the same instant from two connections can corrupt a WAL database.
SAFE_VERSION = (3, 51, 3)

_TABLES = (
    "tables (id TEXT PRIMARY KEY, system TEXT NOT NULL)",
    "tokens (hash TEXT NOT NULL UNIQUE, table_id TEXT, seat TEXT, PRIMARY KEY (table_id, seat))",
    "seeds (table_id TEXT, session INTEGER, open TEXT NOT NULL, sealed TEXT NOT NULL, PRIMARY KEY (table_id, session))",
    "snapshots (table_id TEXT PRIMARY KEY, data BLOB NOT NULL)",
)


class _Datastore(SQLiteDatastore):
    """The library's connections, with commits that are durable and transactions that nest."""

    def __init__(self, path: Path, read_only: bool) -> None:
        super().__init__(uri_of(path, read_only), originator_id_type="text")
        # The pool would switch every file to WAL mode, even a backup that is only read. The first write does it here.
        self.pool.is_journal_mode_wal = True
        self._path = path
        self._prepared: WeakSet[SQLiteConnection] = WeakSet()
        self._open = threading.local()
        self._users = 0
        self._idle = threading.Condition()

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        """A call from inside a transaction on the same thread joins it."""
        if cursor := getattr(self._open, "cursor", None):
            yield cursor
            return
        with self._in_use(), store_errors(self._path), self.get_connection(commit=commit) as connection:
            if commit and connection not in self._prepared:
                self._prepare(connection)
            with connection.transaction(commit=commit) as self._open.cursor:
                try:
                    yield self._open.cursor
                finally:
                    self._open.cursor = None

    def close_when_idle(self) -> None:
        """Wait for calls on other threads first, because closing a connection in use crashes the interpreter."""
        with self._idle:
            self._idle.wait_for(lambda: not self._users)
            self.close()

    def _prepare(self, connection: SQLiteConnection) -> None:
        make_private(self._path)
        # On macOS, a plain fsync does not flush the drive's cache.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON"):
            with connection.cursor() as cursor:
                cursor.execute(f"PRAGMA {pragma}")
        self._prepared.add(connection)

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with self._idle:
            self._users += 1
        try:
            yield
        finally:
            with self._idle:
                self._users -= 1
                self._idle.notify_all()


class SQLite:
    """A `Database` in one SQLite file."""

    def __init__(self, path: Path, create: bool, read_only: bool) -> None:
        self.name = str(path)
        if create and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        with store_errors(path):
            is_new = not (path.exists() and holds_tables(path))
        if is_new and not create:
            raise StoreError(f"there is no database at {path}; `rollwright table new` makes one")
        self._datastore = _Datastore(path, read_only)
        self.recorder = SQLiteAggregateRecorder(self._datastore, ENTRIES)
        if is_new:
            with self._transaction(commit=True) as run:
                # A write comes first, so that a second process waits here for the lock.
                run(f"PRAGMA application_id={APPLICATION_ID}", ())
                run(f"PRAGMA user_version={VERSION}", ())
                # This recorder's table has row ids. Without them, each search would read whole entries to compare keys.
                for statement in SQLiteApplicationRecorder(self._datastore, ENTRIES).create_table_statements:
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
        self._datastore.close_when_idle()

    @contextmanager
    def _transaction(self, commit: bool) -> Iterator[Run]:
        def run(statement: str, values: Sequence[object]) -> list[Any]:
            cursor.execute(statement, tuple(values))
            return list(cursor.fetchall())

        with self._datastore.transaction(commit=commit) as cursor:
            yield run


@contextmanager
def store_errors(path: Path | str) -> Iterator[None]:
    try:
        yield
    except (PersistenceError, ConnectionPoolClosedError, ConnectionUnavailableError, sqlite3.Error) as error:
        raise StoreError(f"the database {path} cannot be used: {error}") from error


def uri_of(path: Path, read_only: bool = False) -> str:
    """A file URI with no host part. `Path.as_uri` adds one for a network path, and SQLite rejects that.

    The last connection to close merges a WAL file into the database, which a reader must not do. If there is no such
    file, an ordinary connection changes nothing, whereas a read-only one would leave two empty files behind.
    """
    uri = "file://" + quote(re.sub(r"^(?!/)", "/", path.resolve().as_posix()), safe="/:")
    return f"{uri}?mode=ro" if read_only and Path(f"{path.resolve()}-wal").exists() else uri


def make_private(path: Path) -> None:
    """Let only its owner read a database and the two files beside it. Another user's file is left as it is."""
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            Path(f"{path.resolve()}{suffix}").chmod(0o600)


def holds_tables(path: Path) -> bool:
    """Whether the file has been set up. Raises `StoreError` if it is another program's, or in a newer format."""
    with closing(sqlite3.connect(uri_of(path, read_only=True), uri=True)) as connection:
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise StoreError(f"{path} is some other program's database")
    refuse_if_newer(str(path), version)
    return bool(tables)

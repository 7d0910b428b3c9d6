"""The PostgreSQL database, which several servers can share. Everything is in the schema `rollwright`."""

import re
import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from threading import Event, local
from typing import Any

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import ConnectionPool, PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row

from rollwright.adapters.errors import StoreError
from rollwright.adapters.store.database import ENTRIES, VERSION, Run, refuse_if_newer

_SCHEMA = """
CREATE SCHEMA IF NOT EXISTS rollwright;
CREATE TABLE format (version INTEGER NOT NULL);
CREATE TABLE tables (id TEXT PRIMARY KEY, system TEXT NOT NULL, rowid BIGINT GENERATED ALWAYS AS IDENTITY);
CREATE TABLE entries (
    originator_id TEXT, originator_version BIGINT, topic TEXT, state BYTEA NOT NULL,
    PRIMARY KEY (originator_id, originator_version)
);
CREATE TABLE tokens (hash TEXT NOT NULL UNIQUE, table_id TEXT, seat TEXT, PRIMARY KEY (table_id, seat));
CREATE TABLE seeds (
    table_id TEXT, session INTEGER, open TEXT NOT NULL, sealed TEXT NOT NULL, PRIMARY KEY (table_id, session)
);
CREATE TABLE snapshots (table_id TEXT COLLATE "C" PRIMARY KEY, data BYTEA NOT NULL);
"""
# The recorder passes entries as an array of this type. Version 0.2 did not create it, and is not disturbed by it.
_EVENT_TYPE = (
    "CREATE TYPE stored_event_text AS (originator_id text, originator_version bigint, topic text, state bytea)"
)
# With the listener and one for each of the three query workers, a node has at most nine connections.
_POOL_SIZE = 5
# These timeouts stop a hung server from keeping a table locked.
_SETTINGS = """
SET search_path = rollwright; SET lock_timeout = '5s'; SET statement_timeout = '30s';
SET idle_in_transaction_session_timeout = '10s'; SET default_transaction_isolation = 'read committed';
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
"""
_TIMEOUTS = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 2, "tcp_user_timeout": 15_000}
_SQLITE_TO_POSTGRES = {
    "?": "%s",
    "group_concat": "string_agg",
    "hex(substr(state, 1, 100))": "encode(substr(state, 1, 100), 'hex')",
}
_MAX_NOTICE_BYTES = 7000
_NAME = "postgresql://{host}:{port}/{dbname}"


class _BinaryCursor(psycopg.Cursor[Any]):
    """Results come in binary, because as text an entry would be sent in hex at twice its size."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.format = psycopg.pq.Format.BINARY


class _Datastore(PostgresDatastore):
    """The library's datastore with our own pool, which takes every option of the URL, and connections that nest.

    Errors become `StoreError` here. So the recorder's own retry, which could write an entry twice, never sees one.
    """

    def __init__(self, name: str, settings: dict[str, Any], connections: int) -> None:
        super().__init__("", "", "", "", "", schema="rollwright", originator_id_type="text")
        self._name, self._open = name, local()
        self.pool = ConnectionPool(
            kwargs=settings | {"row_factory": dict_row, "cursor_factory": _BinaryCursor},
            min_size=1,
            max_size=connections,
            open=True,
            configure=_configure,
            timeout=5,
            reconnect_timeout=3,
        )

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[Any]]:
        """A call from inside another on the same thread gets the same connection, and so joins its transaction."""
        if connection := getattr(self._open, "connection", None):
            yield connection
            return
        try:
            with _store_errors(self._name), super().get_connection() as connection:
                self._open.connection = connection
                yield connection
        finally:
            self._open.connection = None
            # After a database restart the other pooled connections are broken too, and each would fail a command.
            if connection and connection.broken:
                self.pool.drain()


class Postgres:
    """A `Database` that uses advisory locks for game tables, and NOTIFY to tell other servers about writes."""

    def __init__(self, url: str, create: bool, read_only: bool) -> None:
        self._settings: dict[str, Any] = _TIMEOUTS | _settings_of(url) | {"autocommit": True}
        self.name = _NAME.format_map({"host": "", "port": 5432, "dbname": ""} | self._settings)
        self._node = secrets.token_hex(4)
        with _store_errors(self.name), psycopg.connect(**self._settings) as connection:
            # What the URL leaves out comes from the user's name or the environment.
            self.name = _NAME.format(
                host=connection.info.host, port=connection.info.port, dbname=connection.info.dbname
            )
            _configure(connection)
            with connection.transaction():
                self._prepare(connection, create, read_only)
        self._datastore = _Datastore(self.name, self._settings, 1 if read_only else _POOL_SIZE)
        # The library's application recorder would lock the whole table of entries for each commit.
        self.recorder = PostgresAggregateRecorder(self._datastore, events_table_name=ENTRIES)

    def _prepare(self, connection: psycopg.Connection[Any], create: bool, read_only: bool) -> None:
        run = partial(_run, connection)
        run("SELECT pg_advisory_xact_lock(?)", [_key("the schema")])
        if run("SELECT 1 FROM pg_tables WHERE schemaname = 'rollwright' AND tablename = 'format'", ()):
            refuse_if_newer(self.name, run("SELECT max(version) FROM format", ())[0][0])
        elif not create:
            raise StoreError(f"there are no tables in {self.name}; `rollwright table new` makes one")
        else:
            connection.execute(_SCHEMA)
            run("INSERT INTO format VALUES (?)", [VERSION])
        if not read_only and run("SELECT to_regtype('stored_event_text') IS NULL", ())[0][0]:
            connection.execute(_EVENT_TYPE)

    @contextmanager
    def reading(self) -> Iterator[Run]:
        with self._datastore.get_connection() as connection:
            yield partial(_run, connection)

    @contextmanager
    def writing(self, tables: Collection[str]) -> Iterator[Run]:
        with self._datastore.get_connection() as connection, connection.transaction():
            run = partial(_run, connection)
            for table in sorted(tables):
                run("SELECT pg_advisory_xact_lock(?), pg_notify('rollwright', ?)", [_key(table), self._notice([table])])
            yield run

    def claim(self, run: Run, tables: Collection[str]) -> Collection[str]:
        keys = {_key(table): table for table in tables}
        free = "ARRAY(SELECT key FROM unnest(?::bigint[]) AS key WHERE pg_try_advisory_xact_lock(key))"
        (row,) = run(f"SELECT {free}, pg_notify('rollwright', ?)", [list(keys), self._notice(tables)])
        return {keys[key] for key in row[0]}

    def _notice(self, tables: Collection[str]) -> str:
        """The payload to send on commit. Tables that do not fit in it are picked up by polling."""
        return "\n".join((self._node, *tables)).encode()[:_MAX_NOTICE_BYTES].decode(errors="ignore")

    def listen(self, on_notice: Callable[[list[str]], object], stop: Event) -> None:
        while not stop.is_set():
            with suppress(psycopg.Error), psycopg.connect(**self._settings) as connection:
                connection.execute("LISTEN rollwright")
                while not stop.is_set():
                    for notice in connection.notifies(timeout=0.25):
                        node, *tables = notice.payload.split("\n")
                        if node != self._node:
                            on_notice(tables)
            stop.wait(1)

    def close(self) -> None:
        self._datastore.close()


@contextmanager
def _store_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (psycopg.Error, PersistenceError) as raised:
        error = raised if isinstance(raised, psycopg.Error) else raised.__cause__
        # The rest of the message may quote a row, with its secrets.
        cause = (isinstance(error, psycopg.Error) and error.diag.message_primary) or str(raised).partition("\n")[0]
        raise StoreError(f"the database {name} cannot be used: {cause}") from None


def _settings_of(url: str) -> dict[str, Any]:
    """Parse a URL without revealing its password.

    psycopg's errors quote a URL that it cannot parse, and it mistakes part of a password with @ or / for the host.
    """
    with suppress(psycopg.Error):
        settings = conninfo_to_dict(url)
        if re.fullmatch(r"\w+://([^@/?]*@)?[^@]*", url) and re.fullmatch(r"[\d,]*", str(settings.get("port", ""))):
            return settings
    raise StoreError(
        "the database URL must look like postgresql://user:password@host/database; "
        "in a name or password, write @ as %40, / as %2F, ? as %3F and % as %25"
    )


def _configure(connection: psycopg.Connection[Any]) -> None:
    psycopg.Cursor(connection).execute(_SETTINGS)


def _run(connection: psycopg.Connection[Any], statement: str, values: Sequence[object]) -> list[Any]:
    for sqlite_text, postgres_text in _SQLITE_TO_POSTGRES.items():
        statement = statement.replace(sqlite_text, postgres_text)
    cursor = connection.cursor(row_factory=tuple_row).execute(statement, values, binary=True)
    return cursor.fetchall() if cursor.description else []


def _key(table: str) -> int:
    return int.from_bytes(sha256(f"rollwright {table}".encode()).digest()[:8], signed=True)

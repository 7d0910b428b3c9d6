"""The PostgreSQL database, which several servers can share. Everything is in the schema `rollwright`."""

import re
import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from threading import Event
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool

from rollwright.adapters.store.database import VERSION, Run, StoreError, refuse_if_newer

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


class Postgres:
    """A `Database` that uses advisory locks for game tables, and NOTIFY to tell other servers about writes."""

    def __init__(self, url: str, create: bool) -> None:
        self._settings: dict[str, Any] = _TIMEOUTS | _settings_of(url) | {"autocommit": True}
        self.name = _NAME.format_map({"host": "", "port": 5432, "dbname": ""} | self._settings)
        self._node = secrets.token_hex(4)
        with self._errors(), psycopg.connect(**self._settings) as connection:
            # What the URL leaves out comes from the user's name or the environment.
            self.name = _NAME.format(
                host=connection.info.host, port=connection.info.port, dbname=connection.info.dbname
            )
            _configure(connection)
            with connection.transaction():
                self._prepare(connection, create)
        self._pool = ConnectionPool(
            kwargs=self._settings,
            min_size=1,
            max_size=8,
            open=True,
            configure=_configure,
            timeout=5,
            reconnect_timeout=3,
        )

    def _prepare(self, connection: psycopg.Connection[Any], create: bool) -> None:
        run = partial(_run, connection)
        run("SELECT pg_advisory_xact_lock(?)", [_key("the schema")])
        if run("SELECT 1 FROM pg_tables WHERE schemaname = 'rollwright' AND tablename = 'format'", ()):
            refuse_if_newer(self.name, run("SELECT max(version) FROM format", ())[0][0])
        elif not create:
            raise StoreError(f"there are no tables in {self.name}; `rollwright table new` makes one")
        else:
            connection.execute(_SCHEMA)
            run("INSERT INTO format VALUES (?)", [VERSION])

    @contextmanager
    def reading(self) -> Iterator[Run]:
        with self._connection() as connection:
            yield partial(_run, connection)

    @contextmanager
    def writing(self, tables: Collection[str]) -> Iterator[Run]:
        with self._connection() as connection, connection.transaction():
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
        self._pool.close()

    @contextmanager
    def _connection(self) -> Iterator[psycopg.Connection[Any]]:
        with self._errors():
            connection = self._pool.getconn()
            try:
                yield connection
            finally:
                broken = connection.broken
                self._pool.putconn(connection)
                # After a database restart the other pooled connections are broken too, and each would fail a command.
                if broken:
                    self._pool.drain()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            # The rest of the message may quote a row, with its secrets.
            cause = error.diag.message_primary or str(error).partition("\n")[0]
            raise StoreError(f"the database {self.name} cannot be used: {cause}") from None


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
    connection.execute(_SETTINGS)


def _run(connection: psycopg.Connection[Any], statement: str, values: Sequence[object]) -> list[Any]:
    for sqlite_text, postgres_text in _SQLITE_TO_POSTGRES.items():
        statement = statement.replace(sqlite_text, postgres_text)
    cursor = connection.execute(statement, values, binary=True)
    return cursor.fetchall() if cursor.description else []


def _key(table: str) -> int:
    return int.from_bytes(sha256(f"rollwright {table}".encode()).digest()[:8], signed=True)

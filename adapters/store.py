"""The event store: each table's entries, with its tokens, seeds and snapshot beside them."""

import secrets
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteCursor

from rollwright.adapters import snapshots
from rollwright.adapters.database import open_recorder, store_errors
from rollwright.engine.core_rules import NO_GM
from rollwright.engine.dice import Seeds
from rollwright.engine.refusal import invalid, unknown
from rollwright.engine.state import TableState
from rollwright.events.canonical import digest
from rollwright.events.chain import BadEntry
from rollwright.events.entry import Entry
from rollwright.events.lines import decode_entry, encode_entry
from rollwright.replays import fold

TOPIC = "rollwright.entry"
PAGE = 200
HOST_TOKENS = 10

_LOBBY = ""


class Grant(NamedTuple):
    """What a token opens. `hash` is all that is kept of the token."""

    hash: str
    table: str
    seat: str

    @property
    def is_host(self) -> bool:
        return self.table == _LOBBY


class Write(NamedTuple):
    """An entry with the state and seeds after it. With `grant`, it is written only while that token stands."""

    entry: Entry
    state: TableState
    seeds: Seeds | None
    grant: Grant | None = None


class Written(NamedTuple):
    """`done` is false if another entry took the number or the token is gone. `grants` stood at the commit."""

    done: bool
    grants: set[Grant]


class Store:
    """Its methods block, may be called from any thread, and raise `StoreError` if the database fails."""

    def __init__(self, path: Path, create: bool = False) -> None:
        self.path = path
        self._recorder = open_recorder(path, create)
        self._users = 0
        self._idle = threading.Condition()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Waits for calls on other threads, as closing a connection under one crashes the interpreter."""
        with self._idle:
            self._idle.wait_for(lambda: not self._users)
            self._recorder.datastore.close()

    def tables(self) -> dict[str, str]:
        """Each table's game, by id, oldest first."""
        return dict(self._select("SELECT id, system FROM tables ORDER BY rowid"))

    def entries(self, table: str, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        while page := self.page(table, after, upto):
            yield from page
            after += len(page)

    def page(self, table: str, after: int, upto: int | None = None) -> list[Entry]:
        with self._in_use():
            rows = self._recorder.select_events(table, gt=after, lte=upto, limit=PAGE)
        return [_entry(row) for row in rows]

    def load(self, table: str, upto: int | None = None) -> TableState:
        """The table now, or after entry `upto`: its snapshot, if that is sound, and the entries since."""
        if not self.head(table):
            raise unknown("table", table, self.tables())
        state = self._snapshot(table, upto)
        last = deque(fold(self.entries(table, state.tip.seq, upto), state), maxlen=1)
        return last[0].after if last else state

    def head(self, table: str) -> int:
        """The number of the table's last entry."""
        return int(self._select("SELECT max(originator_version) FROM entries WHERE originator_id=?", table)[0][0] or 0)

    def seeds(self, state: TableState) -> Seeds | None:
        """Those of the open session."""
        return self.seeds_of(state.tip.table, state.session.number) if state.session else None

    def seeds_of(self, table: str, session: int) -> Seeds | None:
        rows = self._select("SELECT open, sealed FROM seeds WHERE table_id=? AND session=?", table, session)
        return Seeds(*rows[0]) if rows else None

    def create(self, entries: Iterable[Entry], state: TableState, seeds: Seeds | None) -> dict[str, str]:
        """Store a whole new table, or none of it. Gives each seat's token."""
        rows, table = [_row(entry) for entry in entries], state.tip.table
        with self._transaction() as cursor:
            cursor.execute("INSERT OR IGNORE INTO tables VALUES (?,?)", (table, state.system))
            if not _rows(cursor, "SELECT changes()")[0][0]:
                raise invalid(f"the table {table!r} is already in {self.path}")
            self._recorder.insert(cursor, rows)
            _save_seeds(cursor, state, seeds)
            _save_snapshot(cursor, state)
            seats = state.players if state.options.get(NO_GM.id) else state.seats
            return {seat: _new_token(cursor, table, seat) for seat in seats}

    def append(self, writes: Sequence[Write]) -> list[Written]:
        """Commit the next entries of many tables together. One that cannot be written spoils no other."""
        results = []
        with self._transaction() as cursor:
            for write in writes:
                cursor.execute("SAVEPOINT entry")
                results.append(self._append(cursor, write))
                if not results[-1].done:
                    cursor.execute("ROLLBACK TO entry")
                cursor.execute("RELEASE entry")
        return results

    def new_token(self, table: str, seat: str) -> str:
        """A seat has one token, so this ends any that it had."""
        with self._transaction() as cursor:
            return _new_token(cursor, table, seat)

    def new_host_token(self, keep_others: bool = True) -> str:
        """The last few stay good, so that a restart does not lock out a page that is open."""
        with self._transaction() as cursor:
            token = _new_token(cursor, _LOBBY, f"host {time.time_ns():020}")
            for grant in sorted(_grants(cursor, _LOBBY), key=lambda each: each.seat)[
                : -HOST_TOKENS if keep_others else -1
            ]:
                cursor.execute("DELETE FROM tokens WHERE hash=?", (grant.hash,))
            return token

    def revoke(self, table: str, seat: str) -> None:
        with self._transaction() as cursor:
            cursor.execute("DELETE FROM tokens WHERE table_id=? AND seat=?", (table, seat))

    def grant(self, token: str) -> Grant | None:
        rows = self._select("SELECT * FROM tokens WHERE hash=?", digest("token", token.encode()))
        return Grant(*rows[0]) if rows else None

    def grants(self, table: str) -> set[Grant]:
        with self._transaction(commit=False) as cursor:
            return _grants(cursor, table)

    def _append(self, cursor: SQLiteCursor, write: Write) -> Written:
        # The insert comes first: SQLite does not wait for the write lock in a transaction that has read.
        try:
            self._recorder.insert(cursor, [_row(write.entry)])
        except sqlite3.IntegrityError:
            return Written(False, _grants(cursor, write.state.tip.table))
        grants = _grants(cursor, write.state.tip.table)
        _save_seeds(cursor, write.state, write.seeds)
        if write.entry.seq % snapshots.EVERY == 0:
            _save_snapshot(cursor, write.state)
        return Written(write.grant is None or write.grant in grants, grants)

    def _snapshot(self, table: str, upto: int | None) -> TableState:
        query = "SELECT data FROM snapshots WHERE table_id BETWEEN ? AND ? ORDER BY table_id DESC LIMIT 2"
        for (data,) in self._select(
            query, _snapshot_key(table, 0), _snapshot_key(table, 2**53 if upto is None else upto)
        ):
            if state := snapshots.unpack(data):
                tip = state.tip
                if [entry.hash for entry in self.page(table, tip.seq - 1, tip.seq)] == [tip.hash]:
                    return state
        return TableState()

    def _select(self, query: str, *values: object) -> list[Any]:
        with self._transaction(commit=False) as cursor:
            return _rows(cursor, query, *values)

    @contextmanager
    def _transaction(self, commit: bool = True) -> Iterator[SQLiteCursor]:
        with self._in_use(), self._recorder.datastore.transaction(commit=commit) as cursor:
            yield cursor

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with self._idle:
            self._users += 1
        try:
            with store_errors(self.path):
                yield
        finally:
            with self._idle:
                self._users -= 1
                self._idle.notify_all()


def _row(entry: Entry) -> StoredEvent:
    return StoredEvent(entry.header.table, entry.seq, TOPIC, encode_entry(entry))


def _entry(row: StoredEvent) -> Entry:
    try:
        return decode_entry(row.state)
    except (ValueError, TypeError) as error:
        raise BadEntry(row.originator_version, f"it is damaged in the database: {error}") from None


def _rows(cursor: SQLiteCursor, query: str, *values: object) -> list[Any]:
    cursor.execute(query, values)
    return list(cursor.fetchall())


def _grants(cursor: SQLiteCursor, table: str) -> set[Grant]:
    return {Grant(*row) for row in _rows(cursor, "SELECT * FROM tokens WHERE table_id=?", table)}


def _save_seeds(cursor: SQLiteCursor, state: TableState, seeds: Seeds | None) -> None:
    if seeds:
        row = (state.tip.table, state.sessions, seeds.open, seeds.sealed)
        cursor.execute("INSERT OR IGNORE INTO seeds VALUES (?,?,?,?)", row)


def _save_snapshot(cursor: SQLiteCursor, state: TableState) -> None:
    key = _snapshot_key(state.tip.table, state.tip.seq)
    cursor.execute("INSERT OR REPLACE INTO snapshots VALUES (?,?)", (key, snapshots.pack(state)))


def _snapshot_key(table: str, seq: int) -> str:
    """Older ones are kept, so that a ruling on any entry starts near it."""
    return f"{table}@{seq:016}"


def _new_token(cursor: SQLiteCursor, table: str, seat: str) -> str:
    token = secrets.token_hex(20)
    cursor.execute("INSERT OR REPLACE INTO tokens VALUES (?,?,?)", (digest("token", token.encode()), table, seat))
    return token

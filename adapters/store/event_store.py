"""The event store, which keeps each table's entries, tokens, dice seeds and snapshots."""

import re
import secrets
import time
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from eventsourcing.persistence import StoredEvent

from rollwright.adapters.store import snapshots
from rollwright.adapters.store.connect import open_database
from rollwright.adapters.store.database import Run
from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.base.refusal import invalid, unknown
from rollwright.engine.state.dice import Seeds
from rollwright.engine.state.model import TableState
from rollwright.events.canonical import digest
from rollwright.events.catalogue import SessionStarted
from rollwright.events.chain import START, BadEntry, Receipt
from rollwright.events.entry import Entry
from rollwright.events.lines import decode_entry, encode_entry
from rollwright.replays import fold

TOPIC = "rollwright.entry"
PAGE = 200
HOST_TOKENS = 10
FURTHER_TOKENS = 10

# Stands in for the receipt of a last entry that cannot be read. No new entry can follow it.
DAMAGED = Receipt(-1, "")
_LOBBY = ""
# When a table moves to another database, its tokens are replaced by one row with no seat and this hash prefix.
_MOVED = "moved:"
# A seat's further tokens are stored under its name, this mark and a number. No seat's name can have the mark.
_FURTHER = "#"
_MAX_SEQ, _SEQ_DIGITS = 2**53, 16
_LEAST_ENTRY_BYTES = 200
# The result is packed into one value, because Python's sqlite3 releases the GIL for each value and is slow to get it
# back under load. The 'x' tells an empty last row (damage) from no row at all (NULL).
_TABLE_HEADS = """
SELECT group_concat(place || ',' || coalesce(start, '') || ',' || coalesce(hashes, ''), ';') FROM (
    SELECT column1 AS place,
        (SELECT 'x' || coalesce(hex(substr(state, 1, 100)), '') FROM entries
            WHERE originator_id=column2 ORDER BY originator_version DESC LIMIT 1) AS start,
        (SELECT group_concat(hash, ' ') FROM tokens WHERE table_id=column2) AS hashes
    FROM (VALUES {}) AS asked
) AS found
"""
_START = re.compile(rb'{"seq":(\d+),"hash":"(\w{64})"')


class Grant(NamedTuple):
    """The table and seat that a token gives access to. Only the token's `hash` is stored."""

    hash: str
    table: str
    seat: str

    @property
    def is_host(self) -> bool:
        return self.table == _LOBBY


class TableHead(NamedTuple):
    """A table's current position: its last entry, its valid token hashes, and whether it has moved elsewhere."""

    last: Receipt
    tokens: set[str]
    has_moved: bool = False


class Write(NamedTuple):
    """An entry to append, with the state and seeds after it. If `grant` is set, that token must still be valid."""

    entry: Entry
    state: TableState
    seeds: Seeds | None
    grant: Grant | None = None


class WriteResult(NamedTuple):
    """The result of a `Write`. `tokens` holds the table's valid token hashes at the time of the commit.

    `done` is false if the entry does not follow the last one, the token was revoked, the table has moved, or another
    server has locked it.
    """

    done: bool
    tokens: set[str]


class Store:
    """The tables in one database. `path` is a SQLite file or a `postgresql://` URL.

    Its methods block, may be called from any thread, and raise `StoreError` if the database fails. With
    `read_only`, it leaves a SQLite file exactly as it was, and uses one connection to PostgreSQL.
    """

    def __init__(self, path: Path | str, create: bool = False, read_only: bool = False) -> None:
        self.path = path
        self.database = open_database(path, create, read_only)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def tables(self) -> dict[str, str]:
        """Each table's game, by id, oldest first."""
        return dict(self._select("SELECT id, system FROM tables ORDER BY rowid"))

    def entries(self, table: str, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        while rows := self._rows(table, after, upto):
            # Decode lazily, so that each entry is used and freed while it is still in the CPU cache.
            yield from map(_entry, rows)
            after = max(after + len(rows), rows[-1].originator_version)

    def page(self, table: str, after: int, upto: int | None = None) -> list[Entry]:
        return list(map(_entry, self._rows(table, after, upto)))

    def entry_bytes(self, table: str, after: int, upto: int, most: int) -> int:
        """The stored size of some entries, without reading them. The count may stop once it is past `most`."""
        query = "SELECT sum(length(state)) FROM entries WHERE originator_id=? AND originator_version BETWEEN ? AND ?"
        last = min(upto, after + 1 + most // _LEAST_ENTRY_BYTES)
        return int(self._select(query, table, after + 1, last)[0][0] or 0) if after < last else 0

    def snapshot_before(self, table: str, upto: int) -> tuple[int, int]:
        """The entry number and the size of the snapshot that `load` would start from, or zeros if there is none."""
        query = "SELECT table_id, length(data) FROM snapshots WHERE table_id BETWEEN ? AND ? ORDER BY 1 DESC LIMIT 1"
        rows = self._select(query, _snapshot_key(table, 0), _snapshot_key(table, upto))
        return (int(rows[0][0][-_SEQ_DIGITS:]), int(rows[0][1] or 0)) if rows else (0, 0)

    def load(self, table: str, upto: int | None = None) -> TableState:
        """The table's state now, or after entry `upto`. It starts from a valid snapshot if there is one."""
        if not self.head(table):
            raise unknown("table", table, self.tables())
        state = self._snapshot(table, upto)
        last = deque(fold(self.entries(table, state.tip.seq, upto), state), maxlen=1)
        return last[0].after if last else state

    def head(self, table: str) -> int:
        """The number of the table's last entry."""
        return int(self._select("SELECT max(originator_version) FROM entries WHERE originator_id=?", table)[0][0] or 0)

    def table_heads(self, tables: Collection[str]) -> dict[str, TableHead]:
        with self.database.reading() as run:
            return table_heads(run, tables)

    def table_head(self, table: str) -> TableHead:
        return self.table_heads([table])[table]

    def seeds(self, state: TableState) -> Seeds | None:
        """The dice seeds of the open session, if there is one."""
        return self.seeds_of(state.tip.table, state.session.number) if state.session else None

    def seeds_of(self, table: str, session: int) -> Seeds | None:
        rows = self._select("SELECT open, sealed FROM seeds WHERE table_id=? AND session=?", table, session)
        return Seeds(*rows[0]) if rows else None

    def create(self, entries: Iterable[Entry], state: TableState, seeds: Seeds | None) -> dict[str, str]:
        """Store a new table in one transaction, and return each seat's token."""
        table, snapshot_rows = state.tip.table, []
        if table == _LOBBY:
            raise invalid("the table has no id")
        entries = list(entries)
        for step in fold(entries) if len(entries) > snapshots.EVERY else ():
            if step.entry.seq % snapshots.EVERY == 0 and step.entry is not entries[-1]:
                snapshot_rows.append(snapshot_row(step.after))
        with self.database.writing([table]) as run:
            if table_heads(run, [table])[table].last.seq:
                raise invalid(
                    f"the table {table!r} is already in {self.database.name}; delete it there, or use another --db"
                )
            insert(run, "tables (id, system)", [(table, state.system)])
            self.record(entries)
            insert(run, "seeds", [_seeds_row(state, seeds)] if seeds else [])
            save_snapshots(run, [*snapshot_rows, snapshot_row(state)])
            seats = state.players if state.options.get(NO_GM.id) else state.seats
            return {seat: _new_token(run, table, seat) for seat in seats}

    def append(self, writes: Sequence[Write]) -> list[WriteResult]:
        """Append entries to several tables in one transaction. A write that is rejected does not affect the others."""
        tables, results, done = {each.state.tip.table for each in writes}, [], []
        with self.database.writing(()) as run:
            free, found = self.database.claim(run, tables), table_heads(run, tables)
            for write in writes:
                entry, (head, tokens, has_moved) = write.entry, found[write.state.tip.table]
                fits = head == (entry.seq - 1, entry.header.prev) and (not write.grant or write.grant.hash in tokens)
                fits = fits and entry.header.table in free and not has_moved
                results.append(WriteResult(fits, tokens))
                if fits:
                    done.append(write)
                    found[write.state.tip.table] = TableHead(Receipt(entry.seq, entry.hash), tokens)
            self.record(each.entry for each in done)
            insert(run, "seeds", (_seeds_row(x.state, x.seeds) for x in done if x.seeds and _opens_session(x.entry)))
            save_snapshots(run, [snapshot_row(each.state) for each in done if each.entry.seq % snapshots.EVERY == 0])
        return results

    def record(self, entries: Iterable[Entry]) -> None:
        """Inside `database.writing`, store entries. The recorder allows gaps, so the caller must check for them."""
        waiting = iter(entries)
        while page := [StoredEvent(x.header.table, x.seq, TOPIC, encode_entry(x)) for x in islice(waiting, PAGE)]:
            self.database.recorder.insert_events(page)

    def new_token(self, table: str, seat: str) -> str:
        """Issue a token for a seat, revoking its previous ones."""
        with self.database.writing([table]) as run:
            refuse_if_moved(table, table_heads(run, [table])[table])
            _revoke(run, _further_tokens(run, table, seat))
            return _new_token(run, table, seat)

    def further_token(self, table: str, seat: str) -> str:
        """Issue one more token for a seat. Its first token stays valid, and so do the newest of its further ones."""
        with self.database.writing([table]) as run:
            refuse_if_moved(table, table_heads(run, [table])[table])
            _revoke(run, _further_tokens(run, table, seat)[FURTHER_TOKENS - 1 :])
            return _new_token(run, table, f"{seat}{_FURTHER}{time.time_ns():020}")

    def delete(self, table: str) -> None:
        """Erase a table with its log, tokens and seeds."""
        with self.database.writing([table]) as run:
            for name, key in (
                ("entries", "originator_id"),
                ("tokens", "table_id"),
                ("seeds", "table_id"),
                ("tables", "id"),
            ):
                run(f"DELETE FROM {name} WHERE {key}=?", [table])
            run(
                "DELETE FROM snapshots WHERE table_id BETWEEN ? AND ?", [_snapshot_key(table, x) for x in (0, _MAX_SEQ)]
            )

    def new_host_token(self, keep_others: bool = True) -> str:
        """Issue a host's token. With `keep_others`, recent ones stay valid, so open pages survive a restart."""
        with self.database.writing([_LOBBY]) as run:
            older = run("SELECT hash FROM tokens WHERE table_id=? ORDER BY seat DESC", [_LOBBY])
            _revoke(run, [row[0] for row in (older[HOST_TOKENS - 1 :] if keep_others else older)])
            return _new_token(run, _LOBBY, f"host {time.time_ns():020}")

    def revoke(self, table: str, seat: str) -> None:
        with self.database.writing([table]) as run:
            run("DELETE FROM tokens WHERE table_id=? AND seat=?", (table, seat))
            _revoke(run, _further_tokens(run, table, seat))

    def grant(self, token: str) -> Grant | None:
        rows = self._select("SELECT * FROM tokens WHERE hash=?", digest("token", token.encode()))
        return _grant(*rows[0]) if rows else None

    def grants(self, table: str) -> set[Grant]:
        return {_grant(*row) for row in self._select("SELECT * FROM tokens WHERE table_id=? AND seat<>''", table)}

    def _rows(self, table: str, after: int, upto: int | None) -> Sequence[StoredEvent]:
        return self.database.recorder.select_events(table, gt=min(after, _MAX_SEQ), lte=upto, limit=PAGE)

    def _snapshot(self, table: str, upto: int | None) -> TableState:
        query = "SELECT data FROM snapshots WHERE table_id BETWEEN ? AND ? ORDER BY table_id DESC LIMIT 2"
        for (data,) in self._select(
            query, _snapshot_key(table, 0), _snapshot_key(table, _MAX_SEQ if upto is None else upto)
        ):
            if state := snapshots.unpack(data):
                tip = state.tip
                if [entry.hash for entry in self.page(table, tip.seq - 1, tip.seq)] == [tip.hash]:
                    return state
        return TableState()

    def _select(self, query: str, *values: object) -> list[Any]:
        with self.database.reading() as run:
            return run(query, values)


def table_heads(run: Run, tables: Collection[str]) -> dict[str, TableHead]:
    found, waiting = {}, iter(tables)
    while chunk := list(islice(waiting, PAGE)):
        marks = ",".join([f"({place},?)" for place in range(len(chunk))])
        for each in run(_TABLE_HEADS.format(marks), chunk)[0][0].split(";"):
            place, start, tokens = each.split(",")
            has_moved = tokens.startswith(_MOVED)
            found[chunk[int(place)]] = TableHead(_receipt(start), set(() if has_moved else tokens.split()), has_moved)
    return found


def mark_moved(run: Run, table: str) -> None:
    run("DELETE FROM tokens WHERE table_id=?", [table])
    insert(run, "tokens", [(_MOVED + digest("moved", table.encode()), table, "")])


def refuse_if_moved(table: str, table_head: TableHead) -> None:
    if table_head.has_moved:
        raise invalid(f"the table {table!r} has moved to another database; the log here is read-only")


def insert(run: Run, into: str, rows: Iterable[Sequence[object]], on_conflict: str = "") -> None:
    waiting = iter(rows)
    while chunk := list(islice(waiting, PAGE)):
        marks = ",".join([f"({','.join('?' * len(chunk[0]))})"] * len(chunk))
        run(f"INSERT INTO {into} VALUES {marks} {on_conflict}", [value for row in chunk for value in row])


def snapshot_row(state: TableState) -> tuple[str, bytes]:
    return _snapshot_key(state.tip.table, state.tip.seq), snapshots.pack(state)


def save_snapshots(run: Run, rows: Iterable[tuple[str, bytes]]) -> None:
    insert(run, "snapshots", rows, "ON CONFLICT (table_id) DO UPDATE SET data=excluded.data")


def _entry(row: StoredEvent) -> Entry:
    try:
        return decode_entry(row.state)
    except (ValueError, TypeError) as error:
        raise BadEntry(row.originator_version, f"it is damaged in the database: {error}") from None


def _receipt(start: str) -> Receipt:
    """Read the last entry's number and hash from `start`: "x" and the hex of its first bytes, or "" for no entries."""
    if not start:
        return START
    found = _START.match(bytes.fromhex(start.removeprefix("x")))
    return Receipt(int(found[1]), found[2].decode()) if found else DAMAGED


def _opens_session(entry: Entry) -> bool:
    return SessionStarted in map(type, entry.parts[0].part.events)


def _seeds_row(state: TableState, seeds: Seeds) -> tuple[str, int, str, str]:
    return state.tip.table, state.sessions, seeds.open, seeds.sealed


def _snapshot_key(table: str, seq: int) -> str:
    """The key includes `seq` because old snapshots are kept, so that a ruling on any entry can start near it."""
    return f"{table}@{seq:0{_SEQ_DIGITS}}"


def _grant(token_hash: str, table: str, seat: str) -> Grant:
    return Grant(token_hash, table, seat.partition(_FURTHER)[0])


def _further_tokens(run: Run, table: str, seat: str) -> list[str]:
    """Their hashes, newest first."""
    rows = sorted(map(tuple, run("SELECT seat, hash FROM tokens WHERE table_id=?", [table])), reverse=True)
    return [token_hash for name, token_hash in rows if name.startswith(seat + _FURTHER)]


def _revoke(run: Run, hashes: Iterable[str]) -> None:
    for each in hashes:
        run("DELETE FROM tokens WHERE hash=?", [each])


def _new_token(run: Run, table: str, seat: str) -> str:
    token = secrets.token_hex(20)
    row = digest("token", token.encode()), table, seat
    insert(run, "tokens", [row], "ON CONFLICT (table_id, seat) DO UPDATE SET hash=excluded.hash")
    return token

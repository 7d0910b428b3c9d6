"""The event store: each table's entries, with its tokens, seeds and snapshots beside them."""

import re
import secrets
import time
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, starmap
from pathlib import Path
from typing import Any, NamedTuple, Self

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

_LOBBY = ""
# In place of its tokens, a table that has moved away has one row with no seat, and a hash that starts so.
_MOVED = "moved:"
_FARTHEST = 2**53
# In one value, as Python's SQLite gives up the interpreter for each, and under load waits long to get it back.
_STANDINGS = """
SELECT group_concat(place || ',' || coalesce(hex(start), '') || ',' || coalesce(hashes, ''), ';') FROM (
    SELECT column1 AS place,
        (SELECT substr(state, 1, 100) FROM entries WHERE originator_id=column2 ORDER BY originator_version DESC LIMIT 1)
            AS start,
        (SELECT group_concat(hash, ' ') FROM tokens WHERE table_id=column2) AS hashes
    FROM (VALUES {}) AS asked
) AS found
"""
_START = re.compile(rb'{"seq":(\d+),"hash":"(\w{64})"')


class Grant(NamedTuple):
    """What a token opens. `hash` is all that is kept of the token."""

    hash: str
    table: str
    seat: str

    @property
    def is_host(self) -> bool:
        return self.table == _LOBBY


class Standing(NamedTuple):
    """A table's last entry, the hashes of the tokens that open it, and whether it has moved to another database."""

    head: Receipt
    tokens: set[str]
    has_moved: bool = False


class Write(NamedTuple):
    """An entry with the state and seeds after it. With `grant`, it is written only while that token stands."""

    entry: Entry
    state: TableState
    seeds: Seeds | None
    grant: Grant | None = None


class Written(NamedTuple):
    """`done` is false if the entry does not come next, the token or table is gone, or another node holds it.

    `tokens` are the hashes that stood at the commit.
    """

    done: bool
    tokens: set[str]


class Store:
    """Its methods block, may be called from any thread, and raise `StoreError` if the database fails.

    `path` is that of a SQLite file, or a `postgresql://` URL.
    """

    def __init__(self, path: Path | str, create: bool = False) -> None:
        self.path = path
        self.database = open_database(path, create)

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
            # One at a time, so that each is used and freed while it is in the processor's cache.
            yield from starmap(_entry, rows)
            after = max(after + len(rows), rows[-1][0])

    def page(self, table: str, after: int, upto: int | None = None) -> list[Entry]:
        return list(starmap(_entry, self._rows(table, after, upto)))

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

    def standings(self, tables: Collection[str]) -> dict[str, Standing]:
        with self.database.reading() as run:
            return standings(run, tables)

    def standing(self, table: str) -> Standing:
        return self.standings([table])[table]

    def seeds(self, state: TableState) -> Seeds | None:
        """Those of the open session."""
        return self.seeds_of(state.tip.table, state.session.number) if state.session else None

    def seeds_of(self, table: str, session: int) -> Seeds | None:
        rows = self._select("SELECT open, sealed FROM seeds WHERE table_id=? AND session=?", table, session)
        return Seeds(*rows[0]) if rows else None

    def create(self, entries: Iterable[Entry], state: TableState, seeds: Seeds | None) -> dict[str, str]:
        """Store a whole new table, or none of it. Gives each seat's token."""
        table, snapshot_rows = state.tip.table, []
        if table == _LOBBY:
            raise invalid("the table has no id")
        entries = list(entries)
        for step in fold(entries) if len(entries) > snapshots.EVERY else ():
            if step.entry.seq % snapshots.EVERY == 0 and step.entry is not entries[-1]:
                snapshot_rows.append(snapshot_row(step.after))
        with self.database.writing([table]) as run:
            if standings(run, [table])[table].head.seq:
                raise invalid(f"the table {table!r} is already in {self.database.name}")
            insert(run, "tables (id, system)", [(table, state.system)])
            insert(run, "entries", map(entry_row, entries))
            insert(run, "seeds", [_seeds_row(state, seeds)] if seeds else [])
            save_snapshots(run, [*snapshot_rows, snapshot_row(state)])
            seats = state.players if state.options.get(NO_GM.id) else state.seats
            return {seat: _new_token(run, table, seat) for seat in seats}

    def append(self, writes: Sequence[Write]) -> list[Written]:
        """Commit the next entries of many tables together. One that cannot be written spoils no other."""
        tables, results, done = {each.state.tip.table for each in writes}, [], []
        with self.database.writing(()) as run:
            free, found = self.database.claim(run, tables), standings(run, tables)
            for write in writes:
                entry, (head, tokens, has_moved) = write.entry, found[write.state.tip.table]
                fits = head == (entry.seq - 1, entry.header.prev) and (not write.grant or write.grant.hash in tokens)
                fits = fits and entry.header.table in free and not has_moved
                results.append(Written(fits, tokens))
                if fits:
                    done.append(write)
                    found[write.state.tip.table] = Standing(Receipt(entry.seq, entry.hash), tokens)
            insert(run, "entries", (entry_row(each.entry) for each in done))
            insert(run, "seeds", (_seeds_row(x.state, x.seeds) for x in done if x.seeds and _opens_session(x.entry)))
            save_snapshots(run, [snapshot_row(each.state) for each in done if each.entry.seq % snapshots.EVERY == 0])
        return results

    def new_token(self, table: str, seat: str) -> str:
        """A seat has one token, so this ends any that it had."""
        with self.database.writing([table]) as run:
            refuse_if_moved(table, standings(run, [table])[table])
            return _new_token(run, table, seat)

    def new_host_token(self, keep_others: bool = True) -> str:
        """The last few stay good, so that a restart does not lock out a page that is open."""
        with self.database.writing([_LOBBY]) as run:
            older = run("SELECT hash FROM tokens WHERE table_id=? ORDER BY seat DESC", [_LOBBY])
            for row in older[(HOST_TOKENS - 1) * keep_others :]:
                run("DELETE FROM tokens WHERE hash=?", row)
            return _new_token(run, _LOBBY, f"host {time.time_ns():020}")

    def revoke(self, table: str, seat: str) -> None:
        with self.database.writing([table]) as run:
            run("DELETE FROM tokens WHERE table_id=? AND seat=?", (table, seat))

    def grant(self, token: str) -> Grant | None:
        rows = self._select("SELECT * FROM tokens WHERE hash=?", digest("token", token.encode()))
        return Grant(*rows[0]) if rows else None

    def grants(self, table: str) -> set[Grant]:
        return {Grant(*row) for row in self._select("SELECT * FROM tokens WHERE table_id=? AND seat<>''", table)}

    def _rows(self, table: str, after: int, upto: int | None) -> list[tuple[int, bytes]]:
        return self._select(
            "SELECT originator_version, state FROM entries WHERE originator_id=? "
            f"AND originator_version BETWEEN ? AND ? ORDER BY originator_version LIMIT {PAGE}",
            table,
            min(after + 1, _FARTHEST),
            _FARTHEST if upto is None else upto,
        )

    def _snapshot(self, table: str, upto: int | None) -> TableState:
        query = "SELECT data FROM snapshots WHERE table_id BETWEEN ? AND ? ORDER BY table_id DESC LIMIT 2"
        for (data,) in self._select(
            query, _snapshot_key(table, 0), _snapshot_key(table, _FARTHEST if upto is None else upto)
        ):
            if state := snapshots.unpack(data):
                tip = state.tip
                if [entry.hash for entry in self.page(table, tip.seq - 1, tip.seq)] == [tip.hash]:
                    return state
        return TableState()

    def _select(self, query: str, *values: object) -> list[Any]:
        with self.database.reading() as run:
            return run(query, values)


def standings(run: Run, tables: Collection[str]) -> dict[str, Standing]:
    found, waiting = {}, iter(tables)
    while chunk := list(islice(waiting, PAGE)):
        marks = ",".join([f"({place},?)" for place in range(len(chunk))])
        for each in run(_STANDINGS.format(marks), chunk)[0][0].split(";"):
            place, start, tokens = each.split(",")
            has_moved = tokens.startswith(_MOVED)
            found[chunk[int(place)]] = Standing(_receipt(start), set(() if has_moved else tokens.split()), has_moved)
    return found


def mark_moved(run: Run, table: str) -> None:
    run("DELETE FROM tokens WHERE table_id=?", [table])
    insert(run, "tokens", [(_MOVED + digest("moved", table.encode()), table, "")])


def refuse_if_moved(table: str, standing: Standing) -> None:
    if standing.has_moved:
        raise invalid(f"the table {table!r} has moved to another database; this one only keeps its earlier log")


def insert(run: Run, into: str, rows: Iterable[Sequence[object]], otherwise: str = "") -> None:
    waiting = iter(rows)
    while chunk := list(islice(waiting, PAGE)):
        marks = ",".join([f"({','.join('?' * len(chunk[0]))})"] * len(chunk))
        run(f"INSERT INTO {into} VALUES {marks} {otherwise}", [value for row in chunk for value in row])


def entry_row(entry: Entry) -> tuple[str, int, str, bytes]:
    return entry.header.table, entry.seq, TOPIC, encode_entry(entry)


def snapshot_row(state: TableState) -> tuple[str, bytes]:
    return _snapshot_key(state.tip.table, state.tip.seq), snapshots.pack(state)


def save_snapshots(run: Run, rows: Iterable[tuple[str, bytes]]) -> None:
    insert(run, "snapshots", rows, "ON CONFLICT (table_id) DO UPDATE SET data=excluded.data")


def _entry(seq: int, data: bytes) -> Entry:
    try:
        return decode_entry(data)
    except (ValueError, TypeError) as error:
        raise BadEntry(seq, f"it is damaged in the database: {error}") from None


def _receipt(start: str) -> Receipt:
    """From the hex of a row's start, which has its entry's number and hash. Nothing follows a row that does not."""
    if not start:
        return START
    found = _START.match(bytes.fromhex(start))
    return Receipt(int(found[1]), found[2].decode()) if found else Receipt(-1, "")


def _opens_session(entry: Entry) -> bool:
    return SessionStarted in map(type, entry.parts[0].part.events)


def _seeds_row(state: TableState, seeds: Seeds) -> tuple[str, int, str, str]:
    return state.tip.table, state.sessions, seeds.open, seeds.sealed


def _snapshot_key(table: str, seq: int) -> str:
    """Older ones are kept, so that a ruling on any entry starts near it."""
    return f"{table}@{seq:016}"


def _new_token(run: Run, table: str, seat: str) -> str:
    token = secrets.token_hex(20)
    row = digest("token", token.encode()), table, seat
    insert(run, "tokens", [row], "ON CONFLICT (table_id, seat) DO UPDATE SET hash=excluded.hash")
    return token

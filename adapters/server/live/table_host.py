"""Running one live table."""

import asyncio
import secrets
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import structlog

from rollwright.adapters.clock import now
from rollwright.adapters.protocol.staleness import MAX_BEHIND, means_the_current_one, refuse_if_stale
from rollwright.adapters.server.limits import Limits, TokenBucket
from rollwright.adapters.server.live.committer import Committer
from rollwright.adapters.server.live.fair_share import SharedThreads
from rollwright.adapters.server.live.feed import Feed, no_such_token, welcome
from rollwright.adapters.server.live.live_frames import LiveFrames
from rollwright.adapters.server.live.outbox import Outbox
from rollwright.adapters.server.live.pacing import Pacing, is_plain
from rollwright.adapters.server.logs import log_failure
from rollwright.adapters.store.archive import StoredHistory
from rollwright.adapters.store.event_store import DAMAGED, PAGE, Grant, Store, TableHead, Write
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.decide.ruling_service import NeedsHistory
from rollwright.engine.registry import load_system
from rollwright.engine.table import Request, Table
from rollwright.events.chain import START, BadEntry
from rollwright.events.entry import Entry
from rollwright.replays import Folded, fold
from rollwright.replays.rulings.service import LogRulings

# Seconds to wait between attempts at a command, so that a competing writer can finish.
_PAUSES = (0, 0.002, 0.01, 0.03, 0.1, 0)
_RECENT = 32


class TableHost:
    """One loaded table. It runs commands one at a time, and sends out each entry once it is safely stored."""

    def __init__(
        self, table_id: str, store: Store, committer: Committer, threads: SharedThreads, limits: Limits
    ) -> None:
        self.id = table_id
        self.buckets: dict[str, TokenBucket] = defaultdict(lambda: TokenBucket(limits.rate))
        self._store = store
        self._committer = committer
        self._threads = threads
        self._limits = limits
        self._pacing = Pacing(limits.slow_seconds)
        self._lock = asyncio.Lock()
        self._table: Table | None = None
        self._recent: deque[Folded] = deque(maxlen=_RECENT)
        self._feeds: dict[Feed, None] = {}
        self._refreshing: asyncio.Task[None] | None = None
        self._is_behind = False
        self._used = time.monotonic()

    @property
    def is_idle(self) -> bool:
        return not (self._feeds or self._lock.locked()) and time.monotonic() - self._used > self._limits.idle_seconds

    async def join(self, grant: Grant, outbox: Outbox, since: int | None, wants_lines: bool = True) -> Feed:
        self._used = time.monotonic()
        async with self._lock:
            table = await self._catch_up()
            connections = sum(feed.grant.seat == grant.seat for feed in self._feeds)
            if self._limits.rate and connections >= self._limits.connections_per_seat:
                raise Refusal(Code.RATE_LIMITED, f"this seat already has {connections} connections")
            feed = Feed(self._store, self._threads, grant, outbox, table, wants_lines)
            feed.start(await self._pacing.run(partial(welcome, table, grant.seat)), since)
            self._feeds[feed] = None
            return feed

    def leave(self, feed: Feed) -> None:
        self._feeds.pop(feed, None)
        self._used = time.monotonic()

    async def submit(self, feed: Feed, request: Request, seen: int | None = None) -> int:
        """Run a command and return its entry's number, once the entry is stored and queued for those who see it."""
        async with self._lock:
            for pause in _PAUSES:
                self._check(feed)
                if seq := await self._attempt(feed.grant, request, seen):
                    return seq
                await asyncio.sleep(pause)
                await self._catch_up()
        raise Refusal(Code.UNAVAILABLE, "something else keeps writing to this table; try again")

    def history_for(self, feed: Feed) -> StoredHistory:
        """A snapshot of the table for a query, which can run in the background while play continues."""
        self._check(feed)
        assert self._table is not None
        return self._history(self._table)

    def is_up_to_date(self, table_head: TableHead) -> bool:
        """Whether this host knows of every entry and token revocation in the store."""
        if self._table is None or not self._feeds:
            return True
        tip = self._table.state.tip
        return table_head.last == (tip.seq, tip.hash) and all(
            feed.grant.hash in table_head.tokens for feed in self._feeds
        )

    def refresh(self) -> None:
        """Schedule a check for entries and revocations from other processes."""
        self._is_behind = bool(self._feeds)
        if self._is_behind and (self._refreshing is None or self._refreshing.done()):
            self._refreshing = asyncio.create_task(self._refresh())

    async def _refresh(self) -> None:
        try:
            while self._is_behind:
                async with self._lock:
                    self._is_behind = False
                    await self._catch_up()
        except Exception as error:
            if not (isinstance(error, Refusal) and error.code is Code.UNAUTHORIZED):
                log_failure(structlog.get_logger().bind(table=self.id), "refresh failed", error)

    def _check(self, feed: Feed) -> None:
        if feed not in self._feeds:
            raise (
                no_such_token() if feed.is_revoked else Refusal(Code.UNAVAILABLE, "this table is reloading; try again")
            )

    async def _attempt(self, grant: Grant, request: Request, seen: int | None) -> int | None:
        assert self._table is not None
        if self._table.state.remembered(request.seat, request.id):
            return await asyncio.to_thread(self._table.earlier_seq, request)
        plain = is_plain(self._table.state, request.command)
        if seen and (kind := means_the_current_one(request.command)):
            refuse_if_stale(kind, request.seat, await self._since(self._table, seen))
        try:
            table, entry = await self._decide(self._table, request, plain)
        except Refusal:
            # The refusal may be out of date: another process may just have added what the command needs.
            if await asyncio.to_thread(self._store.head, self.id) > self._table.state.tip.seq:
                return None
            raise
        written = await self._committer.append(Write(entry, table.state, table.seeds, grant))
        self._drop_revoked(written.tokens)
        if not written.done:
            return None
        await self._publish(table, entry, plain)
        return entry.seq

    async def _decide(self, table: Table, request: Request, plain: bool) -> tuple[Table, Entry]:
        submit = partial(table.submit, request, secrets.token_bytes, now())
        if plain:
            with suppress(NeedsHistory):
                return await self._pacing.run(submit)
        return await asyncio.to_thread(submit, LogRulings(self._history(table)))

    async def _since(self, table: Table, seen: int) -> Sequence[Folded] | None:
        last = table.state.tip.seq
        if last - seen > MAX_BEHIND:
            return None
        return await asyncio.to_thread(self._history(table).steps, seen + 1, last) if seen < last else []

    def _history(self, table: Table) -> StoredHistory:
        return StoredHistory(self._store, table.state, tuple(self._recent))

    async def _catch_up(self) -> Table:
        while True:
            if self._table is None:
                self._table = await asyncio.to_thread(self._load)
            table_head, new_entries = await asyncio.to_thread(self._new_entries, self._table)
            self._drop_revoked(table_head.tokens)
            if table_head.last == START:
                # The table was deleted, or a backup from before it was made has been restored.
                self._start_over()
                raise no_such_token()
            for table, entry in new_entries or ():
                plain = entry.request is not None and is_plain(table.state, entry.request.command)
                await self._publish(table, entry, plain)
            if new_entries is None:
                self._start_over()
            elif len(new_entries) < PAGE:
                return self._table

    def _start_over(self) -> None:
        """The history changed, as after a restore. Make clients reconnect, so that they check their receipts."""
        structlog.get_logger().warning("history changed", table=self.id)
        self._table = None
        self._recent.clear()
        for feed in list(self._feeds):
            feed.restart()
            self.leave(feed)

    def _drop_revoked(self, tokens: set[str]) -> None:
        for feed in [feed for feed in self._feeds if feed.grant.hash not in tokens]:
            feed.revoke()
            self.leave(feed)

    def _load(self) -> Table:
        state = self._store.load(self.id)
        self._pacing.measure(state)
        return Table(load_system(state.system), state, self._store.seeds(state))

    def _new_entries(self, table: Table) -> tuple[TableHead, list[tuple[Table, Entry]] | None]:
        """The table's head and the next page of entries. The page is None if the stored history has diverged."""
        table_head, tip = self._store.table_head(self.id), table.state.tip
        if table_head.last == (tip.seq, tip.hash):
            return table_head, []
        if table_head.last == DAMAGED:
            raise BadEntry(self._store.head(self.id), "it is damaged in the database")
        entries = self._store.page(self.id, tip.seq)
        if not entries or entries[0].header.prev != tip.hash:
            return table_head, None
        new_entries = []
        for before, entry, after in fold(entries, table.state):
            seeds = table.seeds if before.sessions == after.sessions and after.session else self._store.seeds(after)
            new_entries.append((table := Table(table.system, after, seeds), entry))
        return table_head, new_entries

    async def _publish(self, table: Table, entry: Entry, plain: bool) -> None:
        assert self._table is not None
        step = Folded(self._table.state, entry, table.state)
        listeners = {(feed.grant.seat, feed.wants_lines) for feed in self._feeds}

        def build_frames() -> dict[tuple[str, bool], bytes | None]:
            if not plain:
                self._pacing.measure(table.state)
            frames = LiveFrames(table.system, step)
            return {listener: frames.for_seat(*listener) for listener in listeners}

        try:
            built = await self._pacing.run(build_frames, plain)
        finally:
            self._table = table
            self._recent.append(step)
        for feed in self._feeds:
            if frame := built[feed.grant.seat, feed.wants_lines]:
                feed.send(entry.seq, frame)

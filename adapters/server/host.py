"""One table being served: commands go in one at a time, and entries go out once they are durable."""

import asyncio
import secrets
import time
from collections import defaultdict, deque

from rollwright.adapters.archive import Archive
from rollwright.adapters.clock import now
from rollwright.adapters.frames import entry_frame
from rollwright.adapters.queries import Asker
from rollwright.adapters.server.committer import Committer
from rollwright.adapters.server.feed import Feed, no_such_token
from rollwright.adapters.server.limits import Allowance, Limits
from rollwright.adapters.server.outbox import Outbox
from rollwright.adapters.store import Grant, Store, Write
from rollwright.engine.arbiter import NeedsHistory
from rollwright.engine.refusal import Code, Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.table import Request, Table
from rollwright.engine.view import patch
from rollwright.events.entry import Entry
from rollwright.replays import Folded, Narrator, fold
from rollwright.replays.rulings import Rulings

_ATTEMPTS = 5
_RECENT = 32


class Host:
    def __init__(self, table_id: str, store: Store, committer: Committer, limits: Limits) -> None:
        self.id = table_id
        self.allowances: dict[str, Allowance] = defaultdict(lambda: Allowance(limits.rate))
        self._store = store
        self._committer = committer
        self._limits = limits
        self._lock = asyncio.Lock()
        self._table: Table | None = None
        self._recent: deque[Folded] = deque(maxlen=_RECENT)
        self._feeds: set[Feed] = set()
        self._used = time.monotonic()

    @property
    def is_idle(self) -> bool:
        return not (self._feeds or self._lock.locked()) and time.monotonic() - self._used > self._limits.idle_seconds

    async def join(self, grant: Grant, outbox: Outbox, since: int | None) -> Feed:
        self._used = time.monotonic()
        async with self._lock:
            table = await self._catch_up()
            connections = sum(feed.grant.seat == grant.seat for feed in self._feeds)
            if self._limits.rate and connections >= self._limits.connections_per_seat:
                raise Refusal(Code.RATE_LIMITED, f"this seat already has {connections} connections")
            feed = Feed(self._store, grant, outbox, table, since)
            self._feeds.add(feed)
            return feed

    def leave(self, feed: Feed) -> None:
        self._feeds.discard(feed)
        self._used = time.monotonic()

    async def submit(self, feed: Feed, request: Request) -> int:
        """The number of the request's entry, which is durable and in the outbox of all who may see it."""
        async with self._lock:
            for _ in range(_ATTEMPTS):
                if feed not in self._feeds:
                    raise no_such_token()
                if seq := await self._attempt(feed.grant, request):
                    return seq
                await self._catch_up()
        raise Refusal(Code.UNAVAILABLE, "something else keeps writing to this table; try again")

    def asker(self, feed: Feed) -> Asker:
        """The table as it is now, to be asked about aside while play goes on."""
        if feed not in self._feeds or self._table is None:
            raise no_such_token()
        return Asker(self._archive(self._table), feed.grant.seat)

    async def refresh(self) -> None:
        """Notice what another process has written or revoked."""
        async with self._lock:
            if self._feeds:
                await self._catch_up()

    async def _attempt(self, grant: Grant, request: Request) -> int | None:
        assert self._table is not None
        if seq := self._table.earlier_seq(request):
            return seq
        try:
            table, entry = await self._decide(self._table, request)
        except Refusal:
            # What it lacks may just have been written beside this server.
            if await asyncio.to_thread(self._store.head, self.id) > self._table.state.tip.seq:
                return None
            raise
        written = await self._committer.append(Write(entry, table.state, table.seeds, grant))
        self._keep_only(written.grants)
        if not written.done:
            return None
        self._publish(table, entry)
        return entry.seq

    async def _decide(self, table: Table, request: Request) -> tuple[Table, Entry]:
        try:
            return table.submit(request, secrets.token_bytes, now())
        except NeedsHistory:
            arbiter = Rulings(self._archive(table))
            return await asyncio.to_thread(table.submit, request, secrets.token_bytes, now(), arbiter)

    def _archive(self, table: Table) -> Archive:
        return Archive(self._store, table.state, tuple(self._recent))

    async def _catch_up(self) -> Table:
        if self._table is None:
            self._table = await asyncio.to_thread(self._load)
        news, grants = await asyncio.to_thread(self._news, self._table)
        self._keep_only(grants)
        for table, entry in news:
            self._publish(table, entry)
        return self._table

    def _keep_only(self, grants: set[Grant]) -> None:
        for feed in [feed for feed in self._feeds if feed.grant not in grants]:
            feed.revoke()
            self.leave(feed)

    def _load(self) -> Table:
        state = self._store.load(self.id)
        return Table(load_system(state.system), state, self._store.seeds(state))

    def _news(self, table: Table) -> tuple[list[tuple[Table, Entry]], set[Grant]]:
        steps = fold(self._store.entries(self.id, table.state.tip.seq), table.state)
        news = [(Table(table.system, after, self._store.seeds(after)), entry) for _, entry, after in steps]
        return news, self._store.grants(self.id)

    def _publish(self, table: Table, entry: Entry) -> None:
        assert self._table is not None
        before, self._table = self._table.state, table
        self._recent.append(Folded(before, entry, table.state))
        frames: dict[str, bytes] = {}
        for feed in self._feeds:
            seat = feed.grant.seat
            if seat not in frames and (seen := entry.for_seat(seat)).parts:
                told = Narrator(table.system, before.pieces, before.rules).summary(seen.events())
                frames[seat] = entry_frame(seen, told, patch(before, table.state, seat))
            if seat in frames:
                feed.send(entry.seq, frames[seat])

"""Sending a table's entries to one connection, in order and without gaps."""

from collections.abc import AsyncIterator, Iterator

from msgspec import UNSET
from websockets.frames import CloseCode

from rollwright.adapters.protocol.frames import NO_WORDS, Welcome, encode, entry_frame, refused_frame
from rollwright.adapters.server.live.fair_share import SharedThreads
from rollwright.adapters.server.live.outbox import Outbox
from rollwright.adapters.store.event_store import Grant, Store
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.state.view import view
from rollwright.engine.table import Table
from rollwright.replays import Narrator

_PAGE_ENTRIES, _PAGE_BYTES = 100, 2**20


def no_such_token() -> Refusal:
    return Refusal(Code.UNAUTHORIZED, "this token opens no seat; ask the GM for a new one")


def welcome(table: Table, seat: str) -> bytes:
    seq, head = table.state.tip.seen_by(seat)
    return encode(Welcome(table.state.tip.table, seat, seq, head, view(table.state, seat, table.system)))


class Feed:
    """One connection's position in the log. It starts at the last entry that its seat can see."""

    def __init__(
        self, store: Store, threads: SharedThreads, grant: Grant, outbox: Outbox, table: Table, wants_lines: bool
    ) -> None:
        self.grant = grant
        self.wants_lines = wants_lines
        self.is_revoked = False
        self._store, self._threads, self._outbox, self._system = store, threads, outbox, table.system
        self._seq = table.state.tip.seen_by(grant.seat).seq

    def start(self, welcome_frame: bytes, since: int | None) -> None:
        """Send the welcome, and any entries after `since`."""
        self._outbox.put(welcome_frame)
        if since is not None and since < self._seq:
            self._outbox.put(self._stored(since, self._seq, self.wants_lines))

    def send(self, seq: int, frame: bytes) -> None:
        """Send an entry that the seat can see, preceded by any fully secret entries that were held back."""
        if self._seq < seq - 1:
            self._outbox.put(self._stored(self._seq, seq - 1, False, patch=[]))
        self._outbox.put(frame)
        self._seq = seq

    def restart(self) -> None:
        self._outbox.close(CloseCode.SERVICE_RESTART)

    def revoke(self) -> None:
        self.is_revoked = True
        self._outbox.put(refused_frame(None, no_such_token()))
        self._outbox.close(CloseCode.POLICY_VIOLATION)

    async def _stored(self, after: int, upto: int, with_lines: bool, patch: object = UNSET) -> AsyncIterator[bytes]:
        pages = self._pages(after, upto, with_lines, patch)
        while page := await self._threads.run(self.grant.table, lambda: next(pages, None)):
            for frame in page:
                yield frame

    def _pages(self, after: int, upto: int, with_lines: bool, patch: object) -> Iterator[list[bytes]]:
        """The frames for stored entries, a few at a time. This blocks."""
        store, table = self._store, self.grant.table
        narrator = Narrator.at(self._system, store.load(table, after)) if with_lines else None
        while after < upto:
            last = min(upto, after + _PAGE_ENTRIES)
            if store.entry_bytes(table, after, last, _PAGE_BYTES) > _PAGE_BYTES:
                last = after + 1
            entries = [entry.for_seat(self.grant.seat) for entry in store.page(table, after, last)]
            yield [
                encode(entry_frame(x, narrator.summary(x.events()) if narrator else NO_WORDS, patch)) for x in entries
            ]
            after = last

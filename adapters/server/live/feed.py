"""Sending a table's entries to one connection, in order and without gaps."""

import asyncio
from collections.abc import AsyncIterator

from websockets.frames import CloseCode

from rollwright.adapters.protocol.frames import Welcome, encode, entry_frame, refused_frame
from rollwright.adapters.server.live.outbox import Outbox
from rollwright.adapters.store.event_store import Grant, Store
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.decide.system import System
from rollwright.engine.state.view import view
from rollwright.engine.table import Table
from rollwright.events.entry import Entry
from rollwright.replays import Narrator


def no_such_token() -> Refusal:
    return Refusal(Code.UNAUTHORIZED, "this token opens no seat; ask the GM for a new one")


class Feed:
    """One connection's position in the log. The constructor sends the welcome, and any entries after `since`."""

    def __init__(self, store: Store, grant: Grant, outbox: Outbox, table: Table, since: int | None) -> None:
        self.grant = grant
        self.is_revoked = False
        self._store = store
        self._outbox = outbox
        state, seat = table.state, grant.seat
        self._seq, head = state.tip.seen_by(seat)
        outbox.put(encode(Welcome(grant.table, seat, self._seq, head, view(state, seat, table.system))))
        if since is not None and since < self._seq:
            outbox.put(self._backlog(table.system, since, self._seq))

    def send(self, seq: int, frame: bytes) -> None:
        """Send an entry that the seat can see, preceded by any fully secret entries that were held back."""
        if self._seq < seq - 1:
            self._outbox.put(
                encode(entry_frame(entry, ("", []), [])) async for entry in self._stored(self._seq, seq - 1)
            )
        self._outbox.put(frame)
        self._seq = seq

    def restart(self) -> None:
        self._outbox.close(CloseCode.SERVICE_RESTART)

    def revoke(self) -> None:
        self.is_revoked = True
        self._outbox.put(refused_frame(None, no_such_token()))
        self._outbox.close(CloseCode.POLICY_VIOLATION)

    async def _backlog(self, system: System, after: int, upto: int) -> AsyncIterator[bytes]:
        then = await asyncio.to_thread(self._store.load, self.grant.table, after)
        narrator = Narrator.at(system, then)
        async for entry in self._stored(after, upto):
            yield encode(entry_frame(entry, narrator.summary(entry.events())))

    async def _stored(self, after: int, upto: int) -> AsyncIterator[Entry]:
        while after < upto and (page := await asyncio.to_thread(self._store.page, self.grant.table, after, upto)):
            for entry in page:
                yield entry.for_seat(self.grant.seat)
            after = page[-1].seq

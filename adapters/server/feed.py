"""What one connection has been sent of its table's log."""

import asyncio
from collections.abc import AsyncIterator

from msgspec import UNSET
from websockets.frames import CloseCode

from rollwright.adapters.frames import Welcome, encode, entry_frame, refused_frame
from rollwright.adapters.server.outbox import Outbox
from rollwright.adapters.store import Grant, Store
from rollwright.engine.refusal import Code, Refusal
from rollwright.engine.table import Table
from rollwright.engine.view import view
from rollwright.engine.visibility import sees
from rollwright.replays import Narrator


def no_such_token() -> Refusal:
    return Refusal(Code.UNAUTHORIZED, "this token opens no seat; ask the GM for a new one")


class Feed:
    """Making one sends the welcome, and the entries since the one that the client names."""

    def __init__(self, store: Store, grant: Grant, outbox: Outbox, table: Table, since: int | None) -> None:
        self.grant = grant
        self._store = store
        self._outbox = outbox
        state, seat = table.state, grant.seat
        self._seq, head = state.tip.seen_by(seat)
        outbox.put(encode(Welcome(grant.table, seat, self._seq, head, view(state, seat))))
        if since is not None and since < self._seq:
            seen = {key: piece for key, piece in state.pieces.items() if sees(state, seat, key)}
            outbox.put(self._from_store(since, self._seq, Narrator(table.system, seen)))

    def send(self, seq: int, frame: bytes) -> None:
        """Send an entry that the seat can see, after the wholly secret ones that were held back."""
        if self._seq < seq - 1:
            self._outbox.put(self._from_store(self._seq, seq - 1, None))
        self._outbox.put(frame)
        self._seq = seq

    def revoke(self) -> None:
        self._outbox.put(refused_frame(None, no_such_token()))
        self._outbox.close(CloseCode.POLICY_VIOLATION)

    async def _from_store(self, after: int, upto: int, narrator: Narrator | None) -> AsyncIterator[bytes]:
        while after < upto and (page := await asyncio.to_thread(self._store.page, self.grant.table, after, upto)):
            for entry in page:
                seen = entry.for_seat(self.grant.seat)
                yield entry_frame(seen, narrator.lines(seen), UNSET) if narrator else entry_frame(seen, [], [])
            after = page[-1].seq

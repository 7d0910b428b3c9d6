"""What every query shares: the seat that asks, and the log that it asks about."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from rollwright.adapters.protocol.upload import UploadedLog
from rollwright.adapters.store.archive import StoredHistory
from rollwright.engine.base.refusal import Code, Refusal, invalid, unknown
from rollwright.engine.decide.system import System
from rollwright.engine.registry import find_system
from rollwright.engine.state.model import TableState
from rollwright.engine.state.visibility import as_seen
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry
from rollwright.replays.history import step_at


@dataclass(frozen=True)
class Asker:
    """The context of a query: the seat that is asking, and the log that it asks about."""

    log: StoredHistory | UploadedLog
    seat: str

    @property
    def last(self) -> int:
        """The number of the last entry this seat has been sent. Later secret entries must not be countable."""
        tip = self.log.state.tip
        return tip.seq if self.seat == GM or isinstance(self.log, UploadedLog) else tip.seen_by(self.seat).seq

    @property
    def system(self) -> System | None:
        return find_system(self.log.state.system)

    def copy(self, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        return self.log.copy_for(self.seat, after, min(upto or self.last, self.last))

    def as_seat(self, seat: str | None) -> "Asker":
        """The same log from another seat's point of view, which only the GM may ask for."""
        if seat is None or seat == self.seat:
            return self
        if self.seat != GM:
            raise Refusal(Code.FORBIDDEN, "only the GM may see another seat's view")
        if seat not in self.log.state.seats:
            raise unknown("seat", seat, self.log.state.seats, "seat")
        return Asker(self.log, seat)

    def seat_at(self, seq: int | None) -> str:
        """Whose eyes the seat has for an entry: the GM's in a released session, and otherwise its own."""
        return GM if seq is not None and self.entry(seq) <= self.log.state.released_upto else self.seat

    @property
    def fault(self) -> str:
        """Why an uploaded log could not be read to its end, if it could not."""
        return self.log.fault if isinstance(self.log, UploadedLog) else ""

    def day_of(self, seq: int) -> str:
        """The date of an entry. A live table tells every seat, although only the GM's copy has the time."""
        return next((entry.time[:10] for entry in self.log.copy_for(GM, seq - 1, seq)), "")

    def state_as_seen(self) -> TableState:
        return self.log.state if self.seat == GM else as_seen(self.log.state, self.seat)

    def state_after(self, seq: int | None) -> TableState:
        return self.log.state if seq is None else step_at(self.log, self.entry(seq)).after

    def entry(self, seq: int) -> int:
        """Check an entry number. A negative one counts from the end, so -1 is the newest."""
        if not 1 <= abs(seq) <= self.last:
            raise invalid(f"there is no entry {seq}; the newest is {self.last}", "seq")
        return seq if seq > 0 else self.last + 1 + seq


class Query(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    """The base class of queries. Each has an `ask` method that returns its result."""


def with_lines(result: Any) -> JsonObject:
    return dict(msgspec.to_builtins(result)) | {"lines": list(result.lines())}

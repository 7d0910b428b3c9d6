"""An entry: one command's events, split into one part per audience under a header that all seats share."""

from collections.abc import Collection, Iterator
from itertools import repeat
from typing import NamedTuple

from msgspec import Struct

from rollwright.events.audience import ALL, GM, may_see
from rollwright.events.catalogue import CommandAccepted, Event, Value

FORMAT = 3
# Before format 3, only an entry's command named the version of the rules.
FIRST_RULES = "1.1"

_NONE: Iterator[Event] = iter(())


class Told(NamedTuple):
    """An event with its audience."""

    audience: str
    event: Event


class Header(Value, frozen=True):
    """`private` is sorted, so that a digest's place says nothing of its audience."""

    format: int
    table: str
    seq: int
    prev: str
    public: str | None
    private: tuple[str, ...]


class Part(Value, frozen=True):
    """One audience's events.

    `order` gives the audience of each event that this part's reader sees, in turn. It is left out when
    they simply come part by part. `follows` is the last entry before this with a part for the same seat.
    `rules` repeats the command's version of the rules for players, who may not see the command.
    """

    audience: str
    events: tuple[Event, ...]
    salt: str = ""
    order: tuple[str, ...] = ()
    follows: int = 0
    time: str = ""
    rules: str = ""


class Sealed(NamedTuple):
    """A part with the very bytes that were hashed."""

    part: Part
    data: bytes


class Entry(Struct, frozen=True):
    """An entry as `seat` may see it."""

    header: Header
    hash: str
    parts: tuple[Sealed, ...]
    seat: str = GM

    @property
    def seq(self) -> int:
        return self.header.seq

    @property
    def withheld(self) -> int:
        return (self.header.public is not None) + len(self.header.private) - len(self.parts)

    @property
    def request(self) -> CommandAccepted | None:
        """The command, if this seat may see it."""
        firsts = (part.events[0] for part, _ in self.parts if part.events)
        return next((event for event in firsts if isinstance(event, CommandAccepted)), None)

    @property
    def rules(self) -> str:
        """The version of the rules that decided it."""
        if request := self.request:
            return request.rules
        return next((part.rules for part, _ in self.parts if part.rules), FIRST_RULES)

    def for_seat(self, seat: str) -> "Entry":
        """The one filter that everything passes on its way out."""
        parts = [sealed for sealed in self.parts if may_see(seat, sealed.part.audience)]
        return Entry(self.header, self.hash, tuple(parts), seat)

    def told(self) -> list[Told]:
        """The events in the order they happened. Raises ValueError if the parts disagree with that order."""
        plain = (part.audience for part, _ in self.parts for _ in part.events)
        return list(map(Told, self._order() or plain, self.events()))

    def events(self) -> list[Event]:
        if not (order := self._order()):
            return [event for part, _ in self.parts for event in part.events]
        queues = {part.audience: iter(part.events) for part, _ in self.parts}
        # A queue that runs dry ends the list early.
        events = list(map(next, map(queues.get, order, repeat(_NONE))))
        if len(events) < len(order) or any(map(next, queues.values(), repeat(None))):
            raise ValueError("the order of events does not fit the parts")
        return events

    def _order(self) -> tuple[str, ...]:
        """A seat's own part is the last that it sees."""
        return last.order if self.parts and (last := self.parts[-1].part).audience == self.seat else ()


def in_part_order(audiences: Collection[str]) -> list[str]:
    """Each once: everyone first, then the seats by name, then the GM."""
    return [ALL] * (ALL in audiences) + sorted({*audiences} - {ALL, GM}) + [GM] * (GM in audiences)

"""Log entries. An entry holds the events of one command.

The events are split into one part for each audience. All seats get the same header, which has the hash of every part,
so a player can check the chain without seeing the secret parts.
"""

from collections.abc import Collection, Iterator
from itertools import repeat
from typing import NamedTuple

from msgspec import Struct

from rollwright.events.audience import ALL, GM, may_see
from rollwright.events.catalogue import CommandAccepted, Event, Value

FORMAT = 3
# The version to assume when a seat cannot see one. Before format 3, it was only recorded with the entry's command.
FIRST_RULES = "1.1"

_NO_EVENTS: Iterator[Event] = iter(())


class Told(NamedTuple):
    """An event with its audience."""

    audience: str
    event: Event


class Header(Value, frozen=True):
    """The part of an entry that every seat sees.

    `prev` is the hash of the previous entry. `public` and `private` are the hashes of this entry's parts. `private` is
    sorted, so that the position of a hash does not reveal its audience.
    """

    format: int
    table: str
    seq: int
    prev: str
    public: str | None
    private: tuple[str, ...]


class Part(Value, frozen=True):
    """The events of an entry that have the same audience.

    - `order` lets the reader interleave the parts: it gives the audience of each event that they can see, in the order
      the events happened. It is empty if reading the parts one after another gives that order.
    - `follows` is the number of the previous entry that had a part for the same player.
    - `rules` repeats the version of the rules for players, who may not be able to see the command.
    """

    audience: str
    events: tuple[Event, ...]
    salt: str = ""
    order: tuple[str, ...] = ()
    follows: int = 0
    time: str = ""
    rules: str = ""


class Sealed(NamedTuple):
    """A part, together with the exact bytes that were hashed."""

    part: Part
    data: bytes


class Entry(Struct, frozen=True):
    """One entry of the log, with only the parts that `seat` may see."""

    header: Header
    hash: str
    parts: tuple[Sealed, ...]
    seat: str = GM

    @property
    def seq(self) -> int:
        return self.header.seq

    @property
    def withheld(self) -> int:
        """How many parts are left out because this seat may not see them."""
        return (self.header.public is not None) + len(self.header.private) - len(self.parts)

    @property
    def request(self) -> CommandAccepted | None:
        """The command, if this seat may see it."""
        first_events = (part.events[0] for part, _ in self.parts if part.events)
        return next((event for event in first_events if isinstance(event, CommandAccepted)), None)

    @property
    def rules(self) -> str:
        """The version of the rules that decided this entry."""
        if request := self.request:
            return request.rules
        return next((part.rules for part, _ in self.parts if part.rules), FIRST_RULES)

    @property
    def time(self) -> str:
        """When it was written, in UTC. Only the GM's part has the time, so this is empty in a player's copy."""
        return self.parts[-1].part.time if self.parts else ""

    def for_seat(self, seat: str) -> "Entry":
        """A copy with only the parts that this seat may see. Every entry sent to a seat goes through this filter."""
        parts = [sealed for sealed in self.parts if may_see(seat, sealed.part.audience)]
        return Entry(self.header, self.hash, tuple(parts), seat)

    def told(self) -> list[Told]:
        """The events with their audiences, in the order they happened.

        Raises ValueError if the stored order does not match the parts.
        """
        part_by_part = (part.audience for part, _ in self.parts for _ in part.events)
        return list(map(Told, self._order() or part_by_part, self.events()))

    def events(self) -> list[Event]:
        if not (order := self._order()):
            return [event for part, _ in self.parts for event in part.events]
        queues = {part.audience: iter(part.events) for part, _ in self.parts}
        # If a part runs out of events, its StopIteration cuts the list short. The next line detects that.
        events = list(map(next, map(queues.get, order, repeat(_NO_EVENTS))))
        if len(events) < len(order) or any(map(next, queues.values(), repeat(None))):
            raise ValueError("the order of events does not fit the parts")
        return events

    def _order(self) -> tuple[str, ...]:
        """The stored order of events. It is in the seat's own part, which is always the last one that it sees."""
        return last.order if self.parts and (last := self.parts[-1].part).audience == self.seat else ()


def in_part_order(audiences: Collection[str]) -> list[str]:
    """The distinct audiences in the order that parts are stored: everyone, then players by name, then the GM."""
    return [each for each in (ALL, *sorted({*audiences} - {ALL, GM}), GM) if each in audiences]

"""An entry: one command's events, split into one part per audience under a header that all seats share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from rollwright.events.audience import ALL, GM, may_see
from rollwright.events.catalogue import Event, Value

FORMAT = 2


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
    """

    audience: str
    events: tuple[Event, ...]
    salt: str = ""
    order: tuple[str, ...] = ()
    follows: int = 0
    time: str = ""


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

    def for_seat(self, seat: str) -> "Entry":
        """The one filter that everything passes on its way out."""
        parts = tuple(sealed for sealed in self.parts if may_see(seat, sealed.part.audience))
        return Entry(self.header, self.hash, parts, seat)

    def told(self) -> list[Told]:
        """The events in the order they happened. Raises ValueError if the parts disagree with that order."""
        parts = {sealed.part.audience: sealed.part for sealed in self.parts}
        order = parts[self.seat].order if self.seat in parts else ()
        if not order:
            return [Told(each, event) for each in in_part_order(parts) for event in parts[each].events]
        if Counter(order) != Counter({each: len(part.events) for each, part in parts.items()}):
            raise ValueError("the order of events does not fit the parts")
        queues = {each: iter(part.events) for each, part in parts.items()}
        return [Told(each, next(queues[each])) for each in order]

    def events(self) -> list[Event]:
        return [event for _, event in self.told()]


def in_part_order(audiences: Iterable[str]) -> Sequence[str]:
    """Everyone first, then the seats by name, then the GM."""
    return sorted(audiences, key=lambda audience: (audience != ALL, audience == GM, audience))

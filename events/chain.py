"""The hash chain: building the next entry from events, and checking that an entry follows the one before it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from rollwright.events.audience import ALL, GM, may_see
from rollwright.events.canonical import canonical, digest
from rollwright.events.catalogue import CommandAccepted, Event
from rollwright.events.entry import FORMAT, Entry, Header, Part, Sealed, Told, in_part_order

SALT_BYTES = 16
NO_HASH = "0" * 64
RESTORED_OR_REWRITTEN = "Either the GM has restored an older backup, or the log was rewritten; ask the GM"


class BadEntry(Exception):
    """Entry `seq` of a log is damaged, missing or altered. `cause` says how."""

    def __init__(self, seq: int, cause: str) -> None:
        super().__init__(f"entry {seq}: {cause}")
        self.seq = seq
        self.cause = cause


class Receipt(NamedTuple):
    """An entry's number and hash. Whoever keeps one can later check that the log up to that entry has not changed."""

    seq: int
    hash: str

    def __str__(self) -> str:
        return f"{self.seq}:{self.hash}"


START = Receipt(0, NO_HASH)


class Tip(Struct, frozen=True):
    """The end of a log: its newest entry's number and hash.

    `last` gives, for each audience, the newest entry that has a part for that audience.
    """

    table: str = ""
    seq: int = 0
    hash: str = NO_HASH
    last: dict[str, Receipt] = {}

    def after(self, entry: Entry) -> "Tip":
        header, last = entry.header, self.last.copy()
        receipt = Receipt(header.seq, entry.hash)
        for part, _ in entry.parts:
            last[part.audience] = receipt
        return Tip(header.table, header.seq, entry.hash, last)

    def seen_by(self, seat: str) -> Receipt:
        """The newest entry in which this seat can see anything."""
        return max(self.last.get(ALL, START), self.last.get(seat, START))

    def follows(self, audience: str) -> int:
        """The `follows` field for this audience's next part. It lets a player notice that a part was left out."""
        return 0 if audience in (ALL, GM) else self.last.get(audience, START).seq


def seal(tip: Tip, told: Sequence[Told], random: Callable[[int], bytes], time: str = "") -> Entry:
    """Build the entry that comes after `tip`: group the events by audience, then hash each part and the header.

    Private parts get a random salt, so that nobody can guess their contents from their hashes.
    """
    audiences = [audience for audience, _ in told]
    events: dict[str, list[Event]] = {audience: [] for audience in in_part_order({*audiences, GM})}
    for audience, event in told:
        events[audience].append(event)
    parts, places = [], list(events)
    rules = next((event.rules for _, event in told if isinstance(event, CommandAccepted)), "")
    for audience, own in events.items():
        order = audiences if audience == GM else list(filter({ALL, audience}.__contains__, audiences))
        part = Part(
            audience,
            tuple(own),
            salt="" if audience == ALL else random(SALT_BYTES).hex(),
            order=() if audience == ALL or order == sorted(order, key=places.index) else tuple(order),
            follows=tip.follows(audience),
            time=time if audience == GM else "",
            rules="" if audience == GM else rules,
        )
        parts.append(Sealed(part, canonical(part)))
    digests = {part.audience: digest("part", data) for part, data in parts}
    public = digests.pop(ALL, None)
    header = Header(FORMAT, tip.table, tip.seq + 1, tip.hash, public, tuple(sorted(digests.values())))
    return Entry(header, digest("header", canonical(header)), tuple(parts))


def check_seal(entry: Entry) -> None:
    """Check that an entry matches its own hash, and has the parts that its seat should have."""
    header, seat, audiences = entry.header, entry.seat, []
    if digest("header", canonical(header)) != entry.hash:
        raise BadEntry(entry.seq, "its header does not match its hash")
    for part, data in entry.parts:
        audiences.append(audience := part.audience)
        if digest("part", data) not in ((header.public,) if audience == ALL else header.private):
            raise BadEntry(entry.seq, f"its part for {audience!r} does not match its digest")
        if seat != GM and not may_see(seat, audience):
            raise BadEntry(entry.seq, f"it holds a part that {seat!r} may not see")
    if not _is_in_order(*audiences):
        raise BadEntry(entry.seq, "its parts are repeated or out of order")
    if header.public is not None and ALL not in audiences:
        raise BadEntry(entry.seq, "its public part is missing")
    if seat == GM and (entry.withheld or GM not in audiences):
        raise BadEntry(entry.seq, "a private part is missing")


@lru_cache(256)
def _is_in_order(*audiences: str) -> bool:
    return list(audiences) == in_part_order(audiences)


def check_link(tip: Tip, entry: Entry) -> None:
    """Check that an entry is intact and comes directly after `tip`."""
    header, seq = entry.header, tip.seq + 1
    if header.seq != seq:
        raise BadEntry(seq, f"entry {entry.seq} stands in its place")
    check_seal(entry)
    if header.prev != tip.hash or (tip.seq and header.table != tip.table):
        raise BadEntry(seq, "it does not follow from the entry before it")
    for part, _ in entry.parts:
        if part.follows != tip.follows(part.audience):
            raise BadEntry(min(max(part.follows, 1), seq), f"its part for {part.audience!r} is missing")

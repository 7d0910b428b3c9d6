"""From entries to the table after each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rollwright.engine.evolve import apply
from rollwright.engine.state import TableState
from rollwright.engine.view import view
from rollwright.events.canonical import JsonObject
from rollwright.events.chain import BadEntry, check_link
from rollwright.events.entry import Entry


class Folded(NamedTuple):
    before: TableState
    entry: Entry
    after: TableState

    def view(self) -> JsonObject:
        """What the log's seat saw after this entry."""
        return view(self.after, self.entry.seat)


def fold(entries: Iterable[Entry], state: TableState | None = None) -> Iterator[Folded]:
    """Apply each entry in turn, raising `BadEntry` where the chain breaks. No rule runs."""
    state, seat = state or TableState(), None
    for entry in entries:
        check_link(state.tip, entry)
        if entry.seat != (seat := seat or entry.seat):
            raise BadEntry(entry.seq, f"it is from the copy of {entry.seat!r}, in a log of {seat!r}")
        before, state = state, apply(state, entry)
        yield Folded(before, entry, state)

"""Rebuilding a table from its log, one entry at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rollwright.engine.decide.system import System
from rollwright.engine.registry import find_system
from rollwright.engine.state.evolve import apply
from rollwright.engine.state.model import TableState
from rollwright.engine.state.view import view
from rollwright.engine.state.visibility import as_seen
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.chain import BadEntry, check_link
from rollwright.events.entry import Entry


class Folded(NamedTuple):
    """One entry, with the table before and after it."""

    before: TableState
    entry: Entry
    after: TableState

    def view(self, system: System | None = None) -> JsonObject:
        """The table after this entry, as the seat whose log it is sees it. `system` defaults to the installed game."""
        try:
            return view(self.after, self.entry.seat, system or find_system(self.after.system))
        except LookupError as error:
            raise BadEntry(
                self.entry.seq, f"by this entry, the log mentions a piece that is not on the table ({error})"
            ) from None


def fold(entries: Iterable[Entry], state: TableState | None = None) -> Iterator[Folded]:
    """Apply each entry in turn, raising `BadEntry` where the chain breaks. No rule runs."""
    state, seat = state or TableState(), None
    for entry in entries:
        check_link(state.tip, entry)
        # A player's copy begins with the released sessions in full, and then goes on with only what the player sees.
        if seat == GM != entry.seat and state.session_ends[-1:] == (state.tip.seq,):
            state, seat = as_seen(state, entry.seat), entry.seat
        if entry.seat != (seat := seat or entry.seat):
            # The seat is not hashed, so the first line may be the one that is wrong.
            odd = 1 if entry.seq == 2 and seat not in state.seats else entry.seq
            raise BadEntry(odd, f"the copies of {seat!r} and {entry.seat!r} are mixed here")
        before, state = state, apply(state, entry)
        yield Folded(before, entry, state)

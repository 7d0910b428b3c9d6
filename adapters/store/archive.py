"""Reading a stored table's history, for rulings, queries and exports. Every call here blocks."""

from collections.abc import Iterable, Iterator, Sequence

from rollwright.adapters.errors import StoreError
from rollwright.adapters.store.event_store import Store
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.state.model import TableState
from rollwright.events.entry import Entry
from rollwright.replays import Folded, fold


def log_unreachable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "the server cannot reach this table's log just now; try again")


class StoredHistory:
    """The `History` of a stored table, up to `state`. `recent` caches its latest steps, to save database reads."""

    def __init__(self, store: Store, state: TableState, recent: Sequence[Folded] = ()) -> None:
        self.store, self.state, self.recent = store, state, recent
        self._table = state.tip.table

    def steps(self, first: int, last: int) -> list[Folded]:
        if (cached := self._cached(first, last)) is not None:
            return list(cached)
        try:
            return list(fold(self.store.entries(self._table, first - 1, last), self.store.load(self._table, first - 1)))
        except StoreError as error:
            raise log_unreachable() from error

    def bytes_of_steps(self, first: int, last: int, most: int) -> int:
        """How much `steps` would read, with the snapshot that it starts from. The count may stop once past `most`."""
        if (cached := self._cached(first, last)) is not None:
            return sum(len(data) for step in cached for _, data in step.entry.parts)
        start, snapshot_bytes = self.store.snapshot_before(self._table, first - 1)
        return snapshot_bytes + self.store.entry_bytes(self._table, start, last, most)

    def _cached(self, first: int, last: int) -> Sequence[Folded] | None:
        if self.recent and first >= (oldest := self.recent[0].entry.seq):
            return self.recent[first - oldest : last - oldest + 1]
        return None

    def sealed_seed(self, session: int) -> str | None:
        seeds = self.store.seeds_of(self._table, session)
        return seeds.sealed if seeds else None

    def copy_for(self, seat: str, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        return shared(self.store.entries(self._table, after, upto or self.state.tip.seq), seat, self.state)


def shared(entries: Iterable[Entry], seat: str, state: TableState) -> Iterator[Entry]:
    """The entries as a seat may see them. Released sessions are given in full."""
    return (entry if entry.seq <= state.released_upto else entry.for_seat(seat) for entry in entries)

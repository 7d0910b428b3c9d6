"""Reading a stored table's history, for rulings, queries and exports. Every call here blocks."""

from collections.abc import Iterable, Iterator, Sequence

from rollwright.adapters.store.database import StoreError
from rollwright.adapters.store.event_store import Store
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.state.model import TableState
from rollwright.events.entry import Entry
from rollwright.replays import Folded, fold


class StoredHistory:
    """The `History` of a stored table, up to `state`. `recent` caches its latest steps, to save database reads."""

    def __init__(self, store: Store, state: TableState, recent: Sequence[Folded] = ()) -> None:
        self.state = state
        self._store, self._table, self._recent = store, state.tip.table, recent

    def steps(self, first: int, last: int) -> list[Folded]:
        if self._recent and first >= (oldest := self._recent[0].entry.seq):
            return list(self._recent[first - oldest : last - oldest + 1])
        try:
            return list(
                fold(self._store.entries(self._table, first - 1, last), self._store.load(self._table, first - 1))
            )
        except StoreError as error:
            raise Refusal(Code.UNAVAILABLE, "the server cannot reach this table's log just now; try again") from error

    def sealed_seed(self, session: int) -> str | None:
        seeds = self._store.seeds_of(self._table, session)
        return seeds.sealed if seeds else None

    def copy_for(self, seat: str, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        return shared(self._store.entries(self._table, after, upto or self.state.tip.seq), seat, self.state)


def shared(entries: Iterable[Entry], seat: str, state: TableState) -> Iterator[Entry]:
    """The entries as a seat may see them. Released sessions are given in full."""
    return (entry if entry.seq <= state.released_upto else entry.for_seat(seat) for entry in entries)

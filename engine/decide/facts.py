"""Reading and writing the facts of a piece or of the table."""

from typing import Protocol, TypeVar

from rollwright.engine.base.parsing import parse, stored
from rollwright.engine.state.model import TableState
from rollwright.engine.state.visibility import fact_audience
from rollwright.events.catalogue import Event, Fact, FactCleared, FactSet, Moment

T = TypeVar("T")


class EventSink(Protocol):
    """The part of a `Referee` that `Facts` uses."""

    state: TableState

    def emit(self, audience: str, event: Event) -> None: ...


class Facts:
    """The named values that rules store on a piece (`piece.facts`) or on the table (`table.facts`).

    Use a fact to remember something between commands that is neither a track nor a condition, such as an aim's target.
    """

    def __init__(self, table: EventSink, holder: str | None) -> None:
        self._table = table
        self._holder = holder

    def __contains__(self, name: str) -> bool:
        return name in self._all()

    def names(self) -> list[str]:
        return sorted(self._all())

    def get(self, name: str, kind: type[T]) -> T | None:
        """The fact's value, parsed as the type `kind`, or None if it is not set or holds None."""
        fact = self._table.state.facts_of(self._holder).get(name)
        return None if fact is None or fact.value is None else parse(fact.value, kind, name)

    def set(
        self,
        name: str,
        value: object,
        until: Moment | None = None,
        about: str | None = None,
        public: bool = False,
    ) -> None:
        """Store a value under `name`, replacing any earlier one.

        It expires at the moment `until`. If it refers to another piece, pass that piece's id as `about`, so that the
        fact is hidden and removed along with that piece.

        A piece's fact is visible to those who can see its sheet, and a table's fact only to the GM. A `public` fact is
        visible to everyone who can see the piece or the table.
        """
        fact, old = Fact(stored(value), until, about, public), self._all().get(name)
        if fact == old:
            return
        if old and self._audience(old) != self._audience(fact):
            self.clear(name)
        self._table.emit(self._audience(fact), FactSet(name, fact, self._holder))

    def clear(self, name: str) -> None:
        """Remove the fact, if it is set."""
        if fact := self._all().get(name):
            self._table.emit(self._audience(fact), FactCleared(name, self._holder))

    def expire(self, moment: Moment) -> None:
        """Remove the facts that last until this moment."""
        for name in sorted([name for name, fact in self._all().items() if fact.until is moment]):
            self.clear(name)

    def _all(self) -> dict[str, Fact]:
        return self._table.state.facts_of(self._holder)

    def _audience(self, fact: Fact) -> str:
        return fact_audience(self._table.state, self._holder, fact)

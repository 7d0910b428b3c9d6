"""Reading and writing the facts of a piece or of the table."""

from typing import Protocol, TypeVar

from rollwright.engine.base.parsing import parse, stored
from rollwright.engine.state.model import TableState
from rollwright.engine.state.visibility import fact_audience
from rollwright.events.catalogue import Event, Fact, FactCleared, FactSet, Moment

T = TypeVar("T")


class EventSink(Protocol):
    """What facts need of a `Referee`."""

    state: TableState

    def emit(self, audience: str, event: Event) -> None: ...


class Facts:
    def __init__(self, table: EventSink, holder: str | None) -> None:
        self._table = table
        self._holder = holder

    def __contains__(self, name: str) -> bool:
        return name in self._all()

    def names(self) -> list[str]:
        return sorted(self._all())

    def get(self, name: str, kind: type[T]) -> T | None:
        fact = self._table.state.facts_of(self._holder).get(name)
        return None if fact is None else parse(fact.value, kind, name)

    def set(
        self,
        name: str,
        value: object,
        until: Moment | None = None,
        about: str | None = None,
        public: bool = False,
    ) -> None:
        """A fact is as secret as its piece's sheet, or the GM's if it is the table's, unless `public`."""
        fact, old = Fact(stored(value), until, about, public), self._all().get(name)
        if fact == old:
            return
        if old and self._audience(old) != self._audience(fact):
            self.clear(name)
        self._table.emit(self._audience(fact), FactSet(name, fact, self._holder))

    def clear(self, name: str) -> None:
        if name in self:
            self._table.emit(self._audience(self._all()[name]), FactCleared(name, self._holder))

    def expire(self, moment: Moment) -> None:
        for name, fact in sorted(self._all().items()):
            if fact.until is moment:
                self.clear(name)

    def _all(self) -> dict[str, Fact]:
        return self._table.state.facts_of(self._holder)

    def _audience(self, fact: Fact) -> str:
        return fact_audience(self._table.state, self._holder, fact)

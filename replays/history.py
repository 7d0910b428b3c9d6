"""Access to a table's earlier entries, for rulings, what-ifs and audits."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import inf
from typing import Protocol

from rollwright.events.entry import Entry
from rollwright.replays.fold import Folded, fold

_WINDOW = 500


class History(Protocol):
    """A source of earlier entries. A server reads them from its database, and `verify` from a file."""

    def steps(self, first: int, last: int) -> Iterable[Folded]:
        """The entries from `first` to `last`, each with the table before and after it."""

    def sealed_seed(self, session: int) -> str | None: ...


class InMemoryHistory:
    """A history of the steps that were added to it.

    If `again` can read the log from its start, only the latest steps are kept in memory and older ones are read again.
    """

    def __init__(self, again: Callable[[], Iterable[Entry]] | None = None) -> None:
        self.seeds: dict[int, str | None] = {}
        self._again = again
        self._steps: deque[Folded] = deque(maxlen=_WINDOW if again else None)
        self._reading: Iterator[Folded] = iter(())
        self._read_upto = inf

    @classmethod
    def of(cls, steps: Iterable[Folded]) -> "InMemoryHistory":
        memory = cls()
        memory._steps.extend(steps)
        return memory

    def add(self, step: Folded) -> None:
        self._steps.append(step)

    def steps(self, first: int, last: int) -> Iterator[Folded]:
        if not self._steps:
            return iter(())
        newest = self._steps[-1].entry.seq
        if self._again and first < self._steps[0].entry.seq:
            return self._read(self._again, first, last)
        # From the end, as the latest entries are the most asked for.
        return reversed(list(islice(reversed(self._steps), max(0, newest - last), newest - first + 1)))

    def _read(self, again: Callable[[], Iterable[Entry]], first: int, last: int) -> Iterator[Folded]:
        """Read older steps from the log. It carries on from its last read if it can."""
        if first <= self._read_upto:
            self._reading, self._read_upto = fold(again()), 0
        while self._read_upto < last and (step := next(self._reading, None)):
            self._read_upto = step.entry.seq
            if step.entry.seq >= first:
                yield step

    def sealed_seed(self, session: int) -> str | None:
        return self.seeds.get(session)


def step_at(history: History, seq: int) -> Folded:
    (step,) = history.steps(seq, seq)
    return step

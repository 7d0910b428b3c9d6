"""The queries about the campaign's record: how entries stand, claims, the book of rulings, search and statistics."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rollwright.adapters.protocol.queries.asker import Asker, Query
from rollwright.engine.base.fields import Name
from rollwright.engine.registry import load_system
from rollwright.replays import Narrator, fold
from rollwright.replays.controls.actions import claims
from rollwright.replays.explain.summary import card_for
from rollwright.replays.history import step_at
from rollwright.replays.record.book import book_of_rulings
from rollwright.replays.record.search import Wanted, search
from rollwright.replays.record.standing import Standing
from rollwright.replays.record.stats import StatsCollector, checks_csv

_MOST_FOUND = 500
_MOST_CLAIMANTS = 6


class Marks(Query, frozen=True, tag="marks"):
    """How the entries `after` a number stand, with the `headline` and `card` of each that now goes differently."""

    after: Annotated[int, Meta(ge=0)] = 0
    seat: Name | None = None

    def ask(self, asker: Asker) -> Any:
        asker = asker.as_seat(self.seat)
        standing, state, marks = Standing(asker.copy(self.after)), asker.state_as_seen(), dict[int, dict[str, Any]]()
        for seq, (word, by) in standing.marks.items():
            marks[seq] = {"mark": word, "by": by}
            if events := standing.retold(seq):
                headline = Narrator.at(asker.system, state).summary(events)[0]
                marks[seq] |= {"headline": headline, "card": card_for(asker.system, state, events, asker.seat)}
        for seq in standing.disputed:
            marks.setdefault(seq, {})["disputed"] = True
        return {"marks": [{"seq": seq} | mark for seq, mark in sorted(marks.items()) if seq > self.after]}


class Claims(Query, frozen=True, tag="claims"):
    """What the seat may say that it forgot before entry `seq`, for the pieces in that entry. They are like actions."""

    seq: int

    def ask(self, asker: Asker) -> Any:
        before, entry, after = step_at(asker.log, asker.entry(self.seq))
        named = (getattr(x, field, None) for x in entry.for_seat(asker.seat).events() for field in ("piece", "against"))
        pieces = [each for each in dict.fromkeys(named) if each in before.pieces][:_MOST_CLAIMANTS]
        return {"pieces": pieces, "claims": claims(load_system(after.system), before, asker.seat, pieces)}


class Rulings(Query, frozen=True, tag="rulings"):
    """The book of rulings."""

    def ask(self, asker: Asker) -> Any:
        return {"rulings": [replace(each, date=asker.day_of(each.seq)) for each in book_of_rulings(fold(asker.copy()))]}


class Search(Wanted, frozen=True, tag_field="type", tag="search"):
    """The newest entries that match, and the `total` number of them."""

    def ask(self, asker: Asker) -> Any:
        found = search(fold(asker.copy()), self)
        return {"found": found[-_MOST_FOUND:], "total": len(found)}


class Statistics(Query, frozen=True, tag="stats"):
    """The figures by piece and seat, for one `session` or for all. With `csv`, every check as CSV instead."""

    session: int | None = None
    csv: bool = False

    def ask(self, asker: Asker) -> Any:
        collected = StatsCollector(fold(asker.copy()), self.session)
        return {"csv": checks_csv(collected.checks())} if self.csv else collected.stats()

"""The queries that read the log."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Any

from msgspec import Meta

from rollwright.adapters.protocol.chat_cards import card_of
from rollwright.adapters.protocol.queries.asker import Asker, Query, with_lines
from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.base.fields import Name
from rollwright.engine.base.limits import MAX_LOOK_BACK
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.engine.registry import load_system
from rollwright.engine.state.settings import settings_of
from rollwright.engine.state.view import patch, view
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.events.chain import Receipt
from rollwright.events.lines import to_line
from rollwright.replays import Folded, Narrator, fold, verify
from rollwright.replays.audit.verify import cut_short
from rollwright.replays.entries import is_action
from rollwright.replays.explain.summary import card_for
from rollwright.replays.explain.why import origin, why
from rollwright.replays.history import step_at
from rollwright.replays.reports.report import report
from rollwright.replays.rulings.amendments import range_for
from rollwright.replays.rulings.whatif import WhatIfRequest, what_if

PAGE = 500

Receipts = Annotated[tuple[Receipt, ...], Meta(max_length=100)]
After = Annotated[int, Meta(ge=0)]


class Why(Query, frozen=True, tag="why"):
    """Explain entry `seq`, or list the entries that led to a `piece`'s `track` or `condition`."""

    seq: int = -1
    piece: Name | None = None
    track: str | None = None
    condition: str | None = None
    seat: Name | None = None

    def ask(self, asker: Asker) -> Any:
        asker = asker.as_seat(self.seat)
        seq, name = asker.entry(self.seq), self.track or self.condition
        if (self.piece is None) != (name is None) or (self.track and self.condition):
            raise invalid("ask about an entry, or about a piece's track or its condition")
        if self.piece and name:
            return with_lines(origin(asker.system, fold(asker.copy(0, seq)), self.piece, name, bool(self.track)))
        entries = asker.copy(seq - 1)
        return with_lines(why(asker.system, step_at(asker.log, seq)._replace(entry=next(entries)), entries))


class WhatIf(WhatIfRequest, frozen=True, tag_field="type", tag="whatif"):
    """Show how play would have gone if an entry were changed."""

    def ask(self, asker: Asker) -> Any:
        log, first, last = asker.log, asker.entry(self.seq or 1), asker.last
        if last - first >= MAX_LOOK_BACK:
            raise Refusal(Code.TOO_LARGE, f"a live what-if reaches back {MAX_LOOK_BACK} entries at most; use an export")
        system = load_system(log.state.system)
        # The re-run can start earlier than `first`: at the start of the action, or of an entry that a ruling changed.
        if asker.seat != GM and not (
            _is_open(log.steps(first, last)) and _is_open(range_for(system, log, first, last, MAX_LOOK_BACK).steps)
        ):
            raise Refusal(
                Code.FORBIDDEN, "a what-if needs the whole log, so only the GM can run one; dispute the entry"
            )
        return what_if(system, log, last, self, asker.seat, MAX_LOOK_BACK)


def _is_open(steps: Iterable[Folded]) -> bool:
    """Whether these steps are complete and were all played with no GM, so that any seat may re-run them."""
    return all(step.entry.seat == GM and step.after.options.get(NO_GM.id) for step in steps)


class Log(Query, frozen=True, tag="log"):
    """A page of the seat's export."""

    after: After = 0

    def ask(self, asker: Asker) -> Any:
        return {"entries": list(map(to_line, asker.copy(self.after, self.after + PAGE)))}


class Story(Query, frozen=True, tag="story"):
    """A page of headlines and cards. With `views`, it has the view before them and a patch for each.

    The GM may ask for another `seat`'s.
    """

    after: After = 0
    seat: Name | None = None
    views: bool = True

    def ask(self, asker: Asker) -> Any:
        asker = asker.as_seat(self.seat)
        system, last, entries = asker.system, min(self.after + PAGE, asker.last), []
        # A released session is seen as the GM sees it, so its views cannot be patched into the next session's.
        if self.views and asker.seat != GM and self.after < asker.log.state.released_upto:
            last = min(last, asker.log.state.released_upto)
        steps = asker.log.steps(self.after + 1, last) if self.after < last else []
        for before, entry, after in steps:
            events = entry.for_seat(seat := asker.seat_at(entry.seq)).events()
            entries.append(
                {
                    "seq": entry.seq,
                    "headline": Narrator.at(system, before).summary(events)[0],
                    "card": card_for(system, before, events, seat),
                    "patch": patch(before, after, seat, system) if self.views else [],
                    "calls": [each for each in events if isinstance(each, ev.Disputed | ev.Ruled)],
                    "is_action": is_action(events),
                }
            )
        first = view(steps[0].before, asker.seat_at(self.after + 1), system) if steps and self.views else None
        return {"view": first, "entries": entries}


class Cards(Query, frozen=True, tag="cards"):
    """A page of entries as chat cards for another tabletop."""

    after: After = 0

    def ask(self, asker: Asker) -> Any:
        last = min(self.after + PAGE, asker.last)
        steps = asker.log.steps(self.after + 1, last) if self.after < last else []
        return {"cards": [card for step in steps if (card := card_of(asker.system, step, asker.seat))], "last": last}


class Outline(Query, frozen=True, tag="outline"):
    """A log's table, seat, length and session boundaries."""

    def ask(self, asker: Asker) -> Any:
        state, titles = asker.log.state, settings_of(asker.log.state).session_titles
        # Whatever follows a session's end belongs to that session until the next one starts.
        ends = [*state.session_ends[: state.sessions - 1], asker.last]
        played = [*state.session_ends, asker.last]
        sessions = [
            {"number": number, "first": first + 1, "last": last, "title": titles.get(str(number), "")}
            | {"date": asker.day_of(played[number - 1])}
            for number, (first, last) in enumerate(pairwise([0, *ends]), 1)
        ]
        return {
            "table": state.tip.table,
            "seat": asker.seat,
            "last": asker.last,
            "session_ends": state.session_ends,
            "sessions": sessions,
            "fault": asker.fault,
        }


class Verify(Query, frozen=True, tag="verify"):
    """Verify the seat's copy of the log, and check it against any `receipts`."""

    receipts: Receipts = ()

    def ask(self, asker: Asker) -> Any:
        return cut_short(verify(asker.copy(), self.receipts, again=asker.copy), asker.fault)


class Report(Query, frozen=True, tag="report"):
    """The report for the seat's copy of the log, as an HTML page."""

    session: int | None = None
    receipts: Receipts = ()

    def ask(self, asker: Asker) -> Any:
        return {"html": report(list(asker.copy()), self.session, self.receipts, asker.fault)}

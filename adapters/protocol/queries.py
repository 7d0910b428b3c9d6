"""Questions about a live table or an uploaded file. They write nothing, and draw no die."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from rollwright.adapters.files.documents import Document
from rollwright.adapters.protocol.chat_cards import card_of
from rollwright.adapters.protocol.describe import bars, describe, reach
from rollwright.adapters.protocol.upload import Upload, Uploaded
from rollwright.adapters.store.archive import Archive
from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.base.fields import Name, Text
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.limits import MAX_LOOK_BACK
from rollwright.engine.base.parsing import by_tag, parse_typed, tagged
from rollwright.engine.base.refusal import Code, Refusal, invalid, unknown
from rollwright.engine.decide.system import System
from rollwright.engine.registry import find_system, load_system
from rollwright.engine.state.view import patch, view
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.chain import Receipt
from rollwright.events.entry import Entry
from rollwright.events.lines import to_line
from rollwright.replays import Folded, Narrator, fold, verify
from rollwright.replays.explain.preview import preview
from rollwright.replays.explain.why import origin, why
from rollwright.replays.history import step_at
from rollwright.replays.reports.report import report
from rollwright.replays.rulings.amendments import range_for
from rollwright.replays.rulings.whatif import WhatIfRequest, what_if

PAGE = 500

Receipts = Annotated[tuple[Receipt, ...], Meta(max_length=100)]
After = Annotated[int, Meta(ge=0)]


@dataclass(frozen=True)
class Asker:
    """A seat, and the log that it asks about."""

    log: Archive | Uploaded
    seat: str

    @property
    def last(self) -> int:
        """Entries that a seat has not been sent yet are left out, so that it cannot count them."""
        tip = self.log.state.tip
        return tip.seq if self.seat == GM or isinstance(self.log, Uploaded) else tip.seen_by(self.seat).seq

    @property
    def system(self) -> System | None:
        return find_system(self.log.state.system)

    def copy(self, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        return self.log.copy_for(self.seat, after, min(upto or self.last, self.last))

    def through(self, seat: str | None) -> "Asker":
        if seat is None or seat == self.seat:
            return self
        if self.seat != GM:
            raise Refusal(Code.FORBIDDEN, "only the GM may look through another's eyes")
        if seat not in self.log.state.seats:
            raise unknown("seat", seat, self.log.state.seats, "seat")
        return Asker(self.log, seat)

    def entry(self, seq: int) -> int:
        if not 1 <= abs(seq) <= self.last:
            raise invalid(f"there is no entry {seq}; the newest is {self.last}", "seq")
        return seq if seq > 0 else self.last + 1 + seq


class Query(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Why(Query, frozen=True, tag="why"):
    """Explain entry `seq`, or how a `piece` came by a `track` or a `condition`."""

    seq: int = -1
    piece: Name | None = None
    track: str | None = None
    condition: str | None = None
    seat: Name | None = None

    def ask(self, asker: Asker) -> Any:
        asker = asker.through(self.seat)
        seq, name = asker.entry(self.seq), self.track or self.condition
        if (self.piece is None) != (name is None) or (self.track and self.condition):
            raise invalid("ask about an entry, or about a piece's track or its condition")
        if self.piece and name:
            return with_lines(origin(asker.system, fold(asker.copy(0, seq)), self.piece, name, bool(self.track)))
        entries = asker.copy(seq - 1)
        return with_lines(why(asker.system, step_at(asker.log, seq)._replace(entry=next(entries)), entries))


class Preview(Query, frozen=True, tag="preview"):
    command: JsonObject

    def ask(self, asker: Asker) -> Any:
        if isinstance(asker.log, Uploaded):
            raise invalid("a preview is for a live table")
        return with_lines(preview(load_system(asker.log.state.system), asker.log.state, asker.seat, self.command))


class WhatIf(WhatIfRequest, frozen=True, tag_field="type", tag="whatif"):
    def ask(self, asker: Asker) -> Any:
        log, first, last = asker.log, asker.entry(self.seq or 1), asker.last
        if last - first >= MAX_LOOK_BACK:
            raise Refusal(Code.TOO_LARGE, f"a live what-if reaches back {MAX_LOOK_BACK} entries at most; use an export")
        system = load_system(log.state.system)
        # The span reaches further back, to the start of the action and of any ruling within it.
        if asker.seat != GM and not (
            _is_open(log.steps(first, last)) and _is_open(range_for(system, log, first, last, MAX_LOOK_BACK).steps)
        ):
            raise Refusal(Code.FORBIDDEN, "a what-if needs the whole log, so it is the GM's; dispute the entry for one")
        return what_if(system, log, last, self, asker.seat, MAX_LOOK_BACK)


def _is_open(steps: Iterable[Folded]) -> bool:
    return all(step.entry.seat == GM and step.after.options.get(NO_GM.id) for step in steps)


class Log(Query, frozen=True, tag="log"):
    """A page of the seat's export."""

    after: After = 0

    def ask(self, asker: Asker) -> Any:
        return {"entries": list(map(to_line, asker.copy(self.after, self.after + PAGE)))}


class Story(Query, frozen=True, tag="story"):
    """A page of entries in words, with the view before them and a patch for each. The GM may ask for a `seat`'s."""

    after: After = 0
    seat: Name | None = None

    def ask(self, asker: Asker) -> Any:
        asker = asker.through(self.seat)
        seat, last, entries = asker.seat, min(self.after + PAGE, asker.last), []
        steps = asker.log.steps(self.after + 1, last) if self.after < last else []
        for before, entry, after in steps:
            events = entry.for_seat(seat).events()
            told = Narrator(asker.system, before.pieces, before.rules).summary(events)
            calls = [each for each in events if isinstance(each, ev.Disputed | ev.Ruled)]
            entries.append({"seq": entry.seq, "headline": told[0], "patch": patch(before, after, seat), "calls": calls})
        return {"view": view(steps[0].before, seat) if steps else None, "entries": entries}


class Cards(Query, frozen=True, tag="cards"):
    after: After = 0

    def ask(self, asker: Asker) -> Any:
        last = min(self.after + PAGE, asker.last)
        steps = asker.log.steps(self.after + 1, last) if self.after < last else []
        return {"cards": [card for step in steps if (card := card_of(asker.system, step, asker.seat))], "last": last}


class Bars(Query, frozen=True, tag="bars"):
    def ask(self, asker: Asker) -> Any:
        return bars(asker.system, asker.log.state, asker.seat) if asker.system else {}


class Outline(Query, frozen=True, tag="outline"):
    def ask(self, asker: Asker) -> Any:
        state, fault = asker.log.state, asker.log.fault if isinstance(asker.log, Uploaded) else ""
        return {
            "table": state.tip.table,
            "seat": asker.seat,
            "last": asker.last,
            "session_ends": state.session_ends,
            "fault": fault,
        }


class Game(Query, frozen=True, tag="game"):
    def ask(self, asker: Asker) -> Any:
        state = asker.log.state
        return describe(asker.system or System(state.system, state.system, 0), state)


class Reach(Query, frozen=True, tag="reach"):
    """How far an `item` reaches, by range band, or without one, the piece itself."""

    piece: Name
    item: Name | None = None

    def ask(self, asker: Asker) -> Any:
        return reach(load_system(asker.log.state.system), asker.log.state, asker.seat, self.piece, self.item)


class Verify(Query, frozen=True, tag="verify"):
    receipts: Receipts = ()

    def ask(self, asker: Asker) -> Any:
        return verify(asker.copy(), self.receipts, again=asker.copy)


class Report(Query, frozen=True, tag="report"):
    session: int | None = None
    receipts: Receipts = ()

    def ask(self, asker: Asker) -> Any:
        fault = asker.log.fault if isinstance(asker.log, Uploaded) else ""
        return {"html": report(list(asker.copy()), self.session, self.receipts, fault)}


class Parse(Query, frozen=True, tag="parse"):
    """Read the uploaded file as YAML, or as JSON if its `name` says so."""

    name: Text


AnyQuery = Why | Preview | WhatIf | Log | Story | Cards | Bars | Outline | Game | Reach | Verify | Report | Parse
_QUERIES: Mapping[str, type[AnyQuery]] = by_tag(get_args(AnyQuery))


def read_query(typed: JsonObject) -> AnyQuery:
    return parse_typed(to_json_value(typed), tagged(typed, _QUERIES, "type", "query"))


def answer(asker: Asker | None, upload: Upload, query: AnyQuery) -> Any:
    """Without an `asker`, it is about the uploaded file. It blocks."""
    if isinstance(query, Parse):
        return Document(query.name, upload.data).value
    return query.ask(asker or Asker(upload.log(), upload.log().seat))


def reach_of(query: AnyQuery, last: int) -> int:
    """About how many entries it has to go through, of a log with so many."""
    match query:
        case Why(piece=None) | WhatIf(seq=int()):
            return last - seq if (seq := query.seq or 1) > 0 else -seq
        case Why() | WhatIf() | Verify() | Report():
            return last
    return PAGE if isinstance(query, Log | Story) else 0


def with_lines(result: Any) -> JsonObject:
    return dict(msgspec.to_builtins(result)) | {"lines": list(result.lines())}

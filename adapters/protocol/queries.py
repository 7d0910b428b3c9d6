"""Read-only queries about a live table or an uploaded file. They write nothing and roll no dice."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from rollwright.adapters.files.character_files import convert
from rollwright.adapters.files.documents import Document
from rollwright.adapters.files.reimport import update_piece
from rollwright.adapters.protocol.chat_cards import card_of
from rollwright.adapters.protocol.describe import bars, describe, reach
from rollwright.adapters.protocol.upload import Upload, UploadedLog
from rollwright.adapters.store.archive import StoredHistory
from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.base.fields import Name, Position, Text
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
from rollwright.replays.controls.actions import actions
from rollwright.replays.controls.status import status
from rollwright.replays.explain.preview import preview
from rollwright.replays.explain.summary import card_for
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
    """The context of a query: the seat that is asking, and the log that it asks about."""

    log: StoredHistory | UploadedLog
    seat: str

    @property
    def last(self) -> int:
        """The number of the last entry this seat has been sent. Later secret entries must not be countable."""
        tip = self.log.state.tip
        return tip.seq if self.seat == GM or isinstance(self.log, UploadedLog) else tip.seen_by(self.seat).seq

    @property
    def system(self) -> System | None:
        return find_system(self.log.state.system)

    def copy(self, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        return self.log.copy_for(self.seat, after, min(upto or self.last, self.last))

    def as_seat(self, seat: str | None) -> "Asker":
        """The same log from another seat's point of view, which only the GM may ask for."""
        if seat is None or seat == self.seat:
            return self
        if self.seat != GM:
            raise Refusal(Code.FORBIDDEN, "only the GM may see another seat's view")
        if seat not in self.log.state.seats:
            raise unknown("seat", seat, self.log.state.seats, "seat")
        return Asker(self.log, seat)

    def entry(self, seq: int) -> int:
        """Check an entry number. A negative one counts from the end, so -1 is the newest."""
        if not 1 <= abs(seq) <= self.last:
            raise invalid(f"there is no entry {seq}; the newest is {self.last}", "seq")
        return seq if seq > 0 else self.last + 1 + seq


class Query(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    """The base class of queries. Each has an `ask` method that returns its result."""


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


class Preview(Query, frozen=True, tag="preview"):
    """Show a command's target numbers and odds without running it."""

    command: JsonObject

    def ask(self, asker: Asker) -> Any:
        if isinstance(asker.log, UploadedLog):
            raise invalid("a preview needs a live table, not an uploaded log")
        return with_lines(preview(load_system(asker.log.state.system), asker.log.state, asker.seat, self.command))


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
        seat, system, last, entries = asker.seat, asker.system, min(self.after + PAGE, asker.last), []
        steps = asker.log.steps(self.after + 1, last) if self.after < last else []
        for before, entry, after in steps:
            events = entry.for_seat(seat).events()
            entries.append(
                {
                    "seq": entry.seq,
                    "headline": Narrator(system, before.pieces, before.rules).summary(events)[0],
                    "card": card_for(system, before, events, seat),
                    "patch": patch(before, after, seat, system) if self.views else [],
                    "calls": [each for each in events if isinstance(each, ev.Disputed | ev.Ruled)],
                }
            )
        return {"view": view(steps[0].before, seat, system) if steps and self.views else None, "entries": entries}


class Cards(Query, frozen=True, tag="cards"):
    """A page of entries as chat cards for another tabletop."""

    after: After = 0

    def ask(self, asker: Asker) -> Any:
        last = min(self.after + PAGE, asker.last)
        steps = asker.log.steps(self.after + 1, last) if self.after < last else []
        return {"cards": [card for step in steps if (card := card_of(asker.system, step, asker.seat))], "last": last}


class Bars(Query, frozen=True, tag="bars"):
    """The health bars of the pieces whose sheets the seat may see."""

    def ask(self, asker: Asker) -> Any:
        return bars(asker.system, asker.log.state, asker.seat) if asker.system else {}


class Actions(Query, frozen=True, tag="actions"):
    """What this seat can have a `piece` do now: to a `target`, at a `point`, or to get `to` a position."""

    piece: Name | None = None
    target: Name | None = None
    to: Position | None = None
    point: Position | None = None

    def ask(self, asker: Asker) -> Any:
        if isinstance(asker.log, UploadedLog):
            raise invalid("only a live table has actions, not an uploaded log")
        state = asker.log.state
        found = actions(load_system(state.system), state, asker.seat, self.piece, self.target, self.to, self.point)
        return {"actions": found}


class Status(Query, frozen=True, tag="status"):
    """How the pieces and the table stand, now or after entry `seq`. The GM may ask for another `seat`'s."""

    seq: int | None = None
    seat: Name | None = None

    def ask(self, asker: Asker) -> Any:
        asker = asker.as_seat(self.seat)
        state = asker.log.state if self.seq is None else step_at(asker.log, asker.entry(self.seq)).after
        return status(asker.system or System(state.system, state.system, 0), state, asker.seat)


class Outline(Query, frozen=True, tag="outline"):
    """A log's table, seat, length and session boundaries."""

    def ask(self, asker: Asker) -> Any:
        state, fault = asker.log.state, asker.log.fault if isinstance(asker.log, UploadedLog) else ""
        return {
            "table": state.tip.table,
            "seat": asker.seat,
            "last": asker.last,
            "session_ends": state.session_ends,
            "fault": fault,
        }


class Game(Query, frozen=True, tag="game"):
    """The game's commands, sheets, rules and display names."""

    def ask(self, asker: Asker) -> Any:
        state = asker.log.state
        return describe(asker.system or System(state.system, state.system, 0), state)


class Reach(Query, frozen=True, tag="reach"):
    """The range bands of an `item`, or the piece's own reach if no item is given."""

    piece: Name
    item: Name | None = None

    def ask(self, asker: Asker) -> Any:
        return reach(load_system(asker.log.state.system), asker.log.state, asker.seat, self.piece, self.item)


class Verify(Query, frozen=True, tag="verify"):
    """Verify the seat's copy of the log, and check it against any `receipts`."""

    receipts: Receipts = ()

    def ask(self, asker: Asker) -> Any:
        return verify(asker.copy(), self.receipts, again=asker.copy)


class Report(Query, frozen=True, tag="report"):
    """The report for the seat's copy of the log, as an HTML page."""

    session: int | None = None
    receipts: Receipts = ()

    def ask(self, asker: Asker) -> Any:
        fault = asker.log.fault if isinstance(asker.log, UploadedLog) else ""
        return {"html": report(list(asker.copy()), self.session, self.receipts, fault)}


class Parse(Query, frozen=True, tag="parse"):
    """Parse the uploaded file as YAML, or as JSON if `name` ends in .json."""

    name: Text


class Convert(Query, frozen=True, tag="convert"):
    """Turn the uploaded character file into pieces. With `piece`, work out how to update that piece from it."""

    piece: Name | None = None

    def ask_with(self, asker: Asker | None, data: bytes) -> JsonObject:
        conversion = convert(data)
        result: JsonObject = msgspec.to_builtins(conversion)
        if asker is None:
            return result
        state = asker.log.state
        pieces = view(state, asker.seat, asker.system)["pieces"]
        if self.piece is None:
            return result | {"command": conversion.load_command(state.system, pieces)}
        return result | update_piece(load_system(state.system), pieces, self.piece, conversion)._asdict()


AnyQuery = (
    Actions
    | Status
    | Convert
    | Why
    | Preview
    | WhatIf
    | Log
    | Story
    | Cards
    | Bars
    | Outline
    | Game
    | Reach
    | Verify
    | Report
    | Parse
)
_QUERIES: Mapping[str, type[AnyQuery]] = by_tag(get_args(AnyQuery))


def read_query(typed: JsonObject) -> AnyQuery:
    return parse_typed(to_json_value(typed), tagged(typed, _QUERIES, "type", "query"))


def answer(asker: Asker | None, upload: Upload, query: AnyQuery) -> Any:
    """Run a query, on the uploaded file if there is no `asker`. This blocks."""
    if isinstance(query, Parse):
        return Document(query.name, upload.data).value
    if isinstance(query, Convert):
        return query.ask_with(asker, upload.data)
    return query.ask(asker or Asker(upload.log(), upload.log().seat))


def entries_to_read(query: AnyQuery, last: int) -> int:
    """Estimate how many entries a query must read, in a log of `last` entries."""
    match query:
        case Why(piece=None) | WhatIf(seq=int()):
            return last - seq if (seq := query.seq or 1) > 0 else -seq
        case Why() | WhatIf() | Verify() | Report():
            return last
        case Log() | Story():
            return min(PAGE, last - query.after)
    return PAGE if isinstance(query, Convert) else 0


def with_lines(result: Any) -> JsonObject:
    return dict(msgspec.to_builtins(result)) | {"lines": list(result.lines())}

"""Questions that a seat may put to a live table. They write nothing, and draw no die."""

from itertools import islice
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from rollwright.adapters.archive import Archive
from rollwright.engine.core_rules import NO_GM
from rollwright.engine.fields import Name
from rollwright.engine.limits import MAX_LOOK_BACK
from rollwright.engine.parsing import parse_typed, tagged
from rollwright.engine.plain import plain
from rollwright.engine.refusal import Code, Refusal, invalid
from rollwright.engine.system import System, by_tag
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.chain import Receipt
from rollwright.events.lines import to_line
from rollwright.replays import fold, verify
from rollwright.replays.history import step_at
from rollwright.replays.preview import preview
from rollwright.replays.report import report
from rollwright.replays.whatif import Supposing, what_if
from rollwright.replays.why import origin, why

LOG_PAGE = 200

Receipts = Annotated[tuple[Receipt, ...], Meta(max_length=100)]


class Query(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Why(Query, frozen=True, tag="why"):
    """Explain entry `seq`, or how a `piece` came by a `track` or a `condition`."""

    seq: int | None = None
    piece: Name | None = None
    track: str | None = None
    condition: str | None = None


class Preview(Query, frozen=True, tag="preview"):
    command: JsonObject


class WhatIf(Supposing, frozen=True, tag_field="type", tag="whatif"):
    pass


class Log(Query, frozen=True, tag="log"):
    """A page of the seat's export."""

    after: Annotated[int, Meta(ge=0)] = 0


class Verify(Query, frozen=True, tag="verify"):
    receipts: Receipts = ()


class Report(Query, frozen=True, tag="report"):
    session: int | None = None
    receipts: Receipts = ()


AnyQuery = Why | Preview | WhatIf | Log | Verify | Report
_QUERIES: dict[str, type[AnyQuery]] = by_tag(get_args(AnyQuery))


def answer(system: System, archive: Archive, seat: str, typed: JsonObject) -> Any:
    """It blocks. The entries that the seat has not been sent yet are left out, so that it cannot count them."""
    query, state = parse_typed(plain(typed), tagged(typed, _QUERIES, "type", "query")), archive.state
    last = state.tip.seq if seat == GM else state.tip.seen_by(seat).seq
    match query:
        case Why():
            return with_lines(_why(system, archive, seat, last, query))
        case Preview():
            return with_lines(preview(system, state, seat, query.command))
        case WhatIf():
            return _what_if(system, archive, seat, last, query)
        case Log():
            return {"entries": [to_line(each) for each in islice(archive.copy_for(seat, query.after, last), LOG_PAGE)]}
        case Verify():
            return verify(
                archive.copy_for(seat, 0, last), query.receipts, again=lambda: archive.copy_for(seat, 0, last)
            )
        case Report():
            return {"html": report(list(archive.copy_for(seat, 0, last)), query.session, query.receipts)}


def with_lines(result: Any) -> JsonObject:
    return dict(msgspec.to_builtins(result)) | {"lines": list(result.lines())}


def _why(system: System, archive: Archive, seat: str, last: int, query: Why) -> Any:
    seq = last if query.seq is None else query.seq if query.seq > 0 else last + 1 + query.seq
    if not 1 <= seq <= last:
        raise invalid(f"there is no entry {query.seq}; the newest is {last}", "seq")
    name = query.track or query.condition
    if (query.piece is None) != (name is None) or (query.track and query.condition):
        raise invalid("ask about an entry, or about a piece's track or its condition")
    if query.piece and name:
        return origin(system, fold(archive.copy_for(seat, 0, seq)), query.piece, name, bool(query.track))
    entries = archive.copy_for(seat, seq - 1, last)
    return why(system, step_at(archive, seq)._replace(entry=next(entries)), entries)


def _what_if(system: System, archive: Archive, seat: str, last: int, query: WhatIf) -> Any:
    first = min(max(1, (query.seq or 1) + (last + 1) * ((query.seq or 1) < 0)), last)
    if last - first >= MAX_LOOK_BACK:
        raise Refusal(Code.TOO_LARGE, f"a live what-if reaches back {MAX_LOOK_BACK} entries at most; use an export")
    if seat != GM and not all(step.after.options.get(NO_GM.id) for step in archive.steps(first, last)):
        raise Refusal(Code.FORBIDDEN, "a what-if needs the whole log, so it is the GM's; dispute the entry to get one")
    return what_if(system, archive, last, query, seat)

"""Read-only queries about a live table or an uploaded file. They write nothing and roll no dice."""

from collections.abc import Mapping
from typing import Any, get_args

from rollwright.adapters.files.documents import Document
from rollwright.adapters.protocol.queries.asker import Asker
from rollwright.adapters.protocol.queries.files import Convert, Parse
from rollwright.adapters.protocol.queries.log import PAGE, Cards, Log, Outline, Report, Story, Verify, WhatIf, Why
from rollwright.adapters.protocol.queries.play import (
    Actions,
    Bars,
    Game,
    HouseRules,
    Item,
    Preview,
    Reach,
    Sheet,
    Status,
)
from rollwright.adapters.protocol.queries.record import Claims, Marks, Rulings, Search, Statistics
from rollwright.adapters.protocol.upload import Upload
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.parsing import by_tag, parse_typed, tagged
from rollwright.events.canonical import JsonObject

__all__ = ["PAGE", "AnyQuery", "Asker", "answer", "entries_to_read", "read_query"]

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
    | Sheet
    | Item
    | HouseRules
    | Marks
    | Claims
    | Rulings
    | Search
    | Statistics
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
        case Why() | WhatIf() | Verify() | Report() | Rulings() | Search() | Statistics():
            return last
        case Marks():
            return last - query.after
        case Log() | Story():
            return min(PAGE, last - query.after)
    return PAGE if isinstance(query, Convert) else 0

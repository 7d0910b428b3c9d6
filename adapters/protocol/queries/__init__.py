"""Read-only queries about a live table or an uploaded file. They write nothing and roll no dice."""

from collections.abc import Mapping
from typing import Any, get_args

from rollwright.adapters.files.documents import Document
from rollwright.adapters.protocol.queries.asker import Asker
from rollwright.adapters.protocol.queries.files import Convert, Parse
from rollwright.adapters.protocol.queries.log import Cards, Log, Outline, Report, Story, Verify, WhatIf, Why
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

__all__ = ["AnyQuery", "Asker", "answer", "is_thorough", "read_query"]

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


def is_thorough(query: AnyQuery) -> bool:
    """Whether the query does much work on each entry that it reads, such as deciding it again."""
    return isinstance(query, WhatIf | Verify | Report | Rulings | Search | Statistics)

"""A game's tables of figures, which a table may replace with its own, a section at a time."""

from typing import TypeVar

from rollwright.engine.base.core_rules import TABLE_DATA
from rollwright.engine.base.json_values import merged
from rollwright.engine.base.normalize import normalize
from rollwright.engine.base.parsing import parse, parse_stored
from rollwright.engine.base.refusal import invalid, unknown
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of
from rollwright.events.canonical import JsonObject

T = TypeVar("T")

DATA = "data"


def read_data(table: Referee, section: str, kind: type[T], own: bool = True) -> T:
    """A section of the catalogue's `data`, with the table's `own` changes merged in."""
    changes = own_data(table).get(section) if own else None
    figures = table.starter(DATA)[section]
    return parse(merged(figures, changes), kind) if changes else parse_stored(figures, kind)


def own_data(table: Referee) -> JsonObject:
    """What the table has replaced, by section."""
    return table.facts.get(DATA, JsonObject) or {}


def replace_data(table: Referee, typed: JsonObject) -> None:
    """A null gives a section or a figure back to the game."""
    if (kind := system_of(table).data) is None:
        raise invalid("this game has no figures to replace")
    changes = normalize(typed, kind)
    if odd := sorted(changes.keys() - table.starter(DATA).keys()):
        raise unknown("section", odd[0], table.starter(DATA), odd[0])
    own = {section: each for section, each in merged(own_data(table), changes).items() if each != {}}
    parse(merged(table.starter(DATA), own), kind)
    table.facts.set(DATA, own, public=True)
    table.tell("data", f"This table has its own figures for {', '.join(sorted(own)) or 'nothing'}", TABLE_DATA)

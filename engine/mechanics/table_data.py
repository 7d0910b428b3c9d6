"""The numbers in the `data` part of a game's catalogue, which a table can replace with its own."""

from typing import TypeVar

from rollwright.engine.base.core_rules import TABLE_DATA
from rollwright.engine.base.json_values import merged
from rollwright.engine.base.normalize import normalize, spoken
from rollwright.engine.base.parsing import parse, parse_stored
from rollwright.engine.base.refusal import invalid, unknown
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.state.model import DATA
from rollwright.events.canonical import JsonObject

T = TypeVar("T")


def read_data(table: Referee, section: str, kind: type[T], own: bool = True) -> T:
    """One section of the catalogue's `data`, parsed as the type `kind`.

    The table's changes are merged in. Pass `own=False` to get the game's original numbers.
    """
    changes = own_data(table).get(section) if own else None
    standard = table.starter(DATA)[section]
    return parse(merged(standard, changes), kind) if changes else parse_stored(standard, kind)


def own_data(table: Referee) -> JsonObject:
    """The changes that this table has made to the game's data, by section."""
    return table.state.own_data


def replace_data(table: Referee, typed: JsonObject) -> None:
    """Merge changes into the table's data. A null restores the game's own section or value."""
    if (kind := system_of(table).data) is None:
        raise invalid("this game has no data that a table can replace")
    changes = normalize(typed, kind)
    if unknown_sections := sorted(changes.keys() - table.starter(DATA).keys()):
        raise unknown("section", unknown_sections[0], table.starter(DATA), unknown_sections[0])
    own = {section: each for section, each in merged(own_data(table), changes).items() if each != {}}
    parse(merged(table.starter(DATA), own), kind)
    table.facts.set(DATA, own, public=True)
    sections = ", ".join(map(spoken, sorted(own)))
    text = f"This table uses its own numbers for {sections}" if own else "This table uses the game's standard numbers"
    table.tell("data", text, TABLE_DATA)

"""Reading a table's entries with their chain checked, and saving what is still good of a damaged table."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from rollwright.adapters.errors import StoreError
from rollwright.adapters.store.event_store import Store
from rollwright.engine.state.model import TableState
from rollwright.events.chain import BadEntry, Tip, check_link
from rollwright.events.entry import Entry
from rollwright.events.lines import UnreadableLog
from rollwright.replays import fold


class Salvage(NamedTuple):
    """The `entries` before the damage, and the `state` after them.

    `cause` says what is wrong with the next entry, and is empty if nothing is. `last` is the number of the table's last
    entry, or None if that cannot be read either.
    """

    entries: list[Entry]
    state: TableState
    cause: str
    last: int | None


def checked(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries of a whole log. It raises `BadEntry` at the first that does not match its hashes."""
    tip = Tip()
    for entry in entries:
        check_link(tip, entry)
        tip = tip.after(entry)
        yield entry


def salvage(store: Store, table: str) -> Salvage:
    entries, state, cause, last = list[Entry](), TableState(), "", None
    with suppress(StoreError):
        last = store.head(table)
    try:
        for _, entry, state in fold(_one_by_one(store, table, last)):  # noqa: B007
            entries.append(entry)
    except (BadEntry, StoreError, UnreadableLog) as error:
        cause = error.cause if isinstance(error, BadEntry) else str(error)
    return Salvage(entries, state, cause, last)


def _one_by_one(store: Store, table: str, last: int | None) -> Iterator[Entry]:
    """A damaged part of the file makes a whole query fail, so each entry is asked for alone."""
    seq = 1
    while page := store.page(table, seq - 1, seq):
        yield page[0]
        seq += 1
    if last and seq <= last:
        raise BadEntry(seq, "it is missing from the database")

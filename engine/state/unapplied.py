"""Finding the names on a sheet that no rule reads."""

from collections.abc import Iterable, Iterator

from rollwright.engine.abilities.book import ITEM, AbilityBook, Held
from rollwright.engine.state.sheets import Sheet, Unapplied
from rollwright.events.canonical import JsonObject


def unapplied(book: AbilityBook, sheet: Sheet, data: JsonObject) -> list[Unapplied]:
    """The sheet's unapplied names, each once. `data` has the table's own changes to the game's data."""
    own, read = book.held(tuple(sheet.abilities().items())), sheet.names_read(data)
    on_items = (name for _, names in sorted(sheet.item_abilities().items()) for name in names)
    found = (
        *_undefined(book, (held for held in own.listed if held.name not in read)),
        *unapplied_on_item(book, on_items),
        *sheet.names_unread(own, data),
    )
    return list({each.name: each for each in found}.values())


def unapplied_on_item(book: AbilityBook, names: Iterable[str]) -> Iterator[Unapplied]:
    return _undefined(book, book.held(((ITEM, tuple(names)),)).listed)


def _undefined(book: AbilityBook, listed: Iterable[Held]) -> Iterator[Unapplied]:
    for held in (each for each in listed if not each.definition):
        if (meant := book.read(held.name, held.source)).definition:
            yield Unapplied(held.name, advice=book.objection(meant) or "")
        elif held.key not in book.mentioned:
            yield Unapplied(held.name, book.titles)

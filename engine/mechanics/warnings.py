"""Warnings about what was accepted but does nothing: unread names, idle house rules and unused modifiers."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from rollwright.engine.abilities.book import ITEM, effects_of
from rollwright.engine.abilities.definitions import CHOSEN, When
from rollwright.engine.abilities.names import read_name
from rollwright.engine.base.core_rules import ABILITIES, BOOK_SPELLINGS, CALLED_MODIFIER, MODIFIERS_COUNT
from rollwright.engine.base.normalize import nearest, slug, spoken
from rollwright.engine.base.parsing import parse_stored
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics.catalogue import ARMOURY, ROSTER
from rollwright.engine.state.sheets import Sheet, Unapplied
from rollwright.engine.state.unapplied import unapplied, unapplied_on_item
from rollwright.events.audience import ALL, GM
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import RuleAdded, TableTold

WARNING = "warning"
_MOST_NAMES = 20
# Looking for a near miss is slow, so only this many pieces or rules in one command get a "did you mean".
_MOST_SUGGESTIONS = 25


def warn_of_unapplied(piece: Piece[Any], old_sheet: JsonObject | None = None) -> None:
    """Report the names on a piece's sheet that no rule reads, except those that `old_sheet` already had."""
    table = piece.table
    known = {each.name for each in _unapplied(table, old_sheet)} if old_sheet else set()
    if new := [each for each in _unapplied(table, piece.state.sheet) if each.name not in known]:
        names = _listed(new, len(table.arrivals) <= _MOST_SUGGESTIONS)
        piece.note(WARNING, f"has names that no rule reads, so they are only kept on the sheet: {names}", ABILITIES)


def warn_of_unapplied_entries(table: Referee, roster: Iterable[str], armoury: Iterable[str]) -> None:
    """The same, for these entries of the table's own roster and armoury."""
    system, defined = system_of(table), table.state.defined
    sheets = [defined[f"{ROSTER}:{slug(name)}"] for name in sorted(roster)]
    items = [parse_stored(defined[f"{ARMOURY}:{slug(name)}"], system.item or dict) for name in sorted(armoury)]
    names = (name for item in items for name in getattr(item, "abilities", ()))
    on_items = unapplied_on_item(table.ability_book, names) if table.has_fix(BOOK_SPELLINGS) else ()
    on_sheets = (each for sheet in sheets for each in _unapplied(table, sheet))
    if found := list({each.name: each for each in (*on_sheets, *on_items)}.values()):
        _warn(table, f"the roster or armoury has names that no rule reads: {_listed(found, True)}")


def warn_of_idle_rules(table: Referee, rules: Sequence[RuleAdded]) -> None:
    """Report each of these house rules or abilities that asks for something that nothing at the table has."""
    if not (rules and table.has_fix(BOOK_SPELLINGS)):
        return
    words, warned = vocabulary(table), 0
    for rule in rules:
        if table.state.options.get(rule.id) is False:
            _warn(table, f"{rule.title} is switched off, and does nothing until it is switched on")
        effects = effects_of(rule)
        conditions = (when for effect in effects for when in (effect.when, effect.unless))
        found = [each for when in conditions for each in _unmatched(table, when, words)]
        granted = (table.ability_book.read(name) for effect in effects for name in effect.grant)
        found += [Unapplied(each.name, table.ability_book.titles) for each in granted if not each.definition]
        if found:
            names = _listed(found, (warned := warned + 1) <= _MOST_SUGGESTIONS)
            _warn(table, f"{rule.title} asks for something that nothing at the table has yet: {names}")


def warn_of_unused_modifiers(table: Referee) -> None:
    """Report the command's one-off modifiers and called abilities that nothing needed."""
    if (unused := [each for each, used in table.used.items() if not used]) and table.has_fix(MODIFIERS_COUNT):
        names = (each.label if each.ability else f"{each.label} ({each.value:+} to {each.check})" for each in unused)
        text = f"Not used, because nothing that it applies to came up: {'; '.join(names)}"
        table.emit(GM if table.has_gm else ALL, TableTold("unused", text, CALLED_MODIFIER.id))


def _warn(table: Referee, text: str) -> None:
    table.emit(GM if table.has_gm else ALL, TableTold(WARNING, f"Warning: {text}", ABILITIES.id))


def _unapplied(table: Referee, sheet: JsonObject) -> list[Unapplied]:
    if not table.has_fix(BOOK_SPELLINGS):
        return []
    return unapplied(table.ability_book, table.system.parse_sheet(sheet), table.state.own_data)


def _listed(found: Sequence[Unapplied], suggest: bool) -> str:
    def described(each: Unapplied) -> str:
        close = suggest and (nearest(each.name, each.known) or nearest(read_name(each.name).base, each.known))
        advice = each.advice or (f"did you mean {spoken(close)}?" if close else "")
        return spoken(each.name) + (f" ({advice})" if advice else "")

    more = f"; and {len(found) - _MOST_NAMES} more" if len(found) > _MOST_NAMES else ""
    return "; ".join(map(described, islice(found, _MOST_NAMES))) + more


def vocabulary(table: Referee) -> Mapping[str, set[str]]:
    """The words that each field of a `When` can match, at this table or in its roster."""
    system, state, book = system_of(table), table.state, table.ability_book
    words = {field: set(map(slug, known)) for field, known in system.vocabulary.items()}
    held = (name for piece in state.pieces.values() for name in piece.conditions)
    conditions = {slug(each) for name in held for each in (name, name.partition(":")[0])}
    words |= {"tags": set(), "abilities": set(), "conditions": conditions | {*system.conditions, "dead", "surprised"}}
    roster = (sheet for key, sheet in state.defined.items() if key.startswith(f"{ROSTER}:"))
    for stored in {id(each): each for each in (*(piece.sheet for piece in state.pieces.values()), *roster)}.values():
        sheet: Sheet = system.parse_sheet(stored)
        names = (name for item in sheet.item_abilities().values() for name in item)
        listed = book.held((*sheet.abilities().items(), (ITEM, tuple(names)))).listed
        words["abilities"] |= {each.key for each in listed}
        for field, known in (("tags", sheet.labels()), *sheet.vocabulary().items()):
            words.get(field, set()).update(map(slug, known))
    return words


def _unmatched(table: Referee, when: When, words: Mapping[str, Collection[str]]) -> Iterator[Unapplied]:
    for field in ("tags", "target_tags", "conditions", "target_conditions", "weapon", "using"):
        if (known := words.get(field.removeprefix("target_"))) is not None:
            # A condition on an item, such as `jammed:lasgun`, can come about if the game has `jammed`.
            wanted = (word for word in getattr(when, field) if word != CHOSEN)
            yield from (Unapplied(word, known) for word in wanted if word.partition(":")[0] not in known)
    book = table.ability_book
    for held in map(book.read, (*when.abilities, *when.target_abilities)):
        if not held.definition and held.key not in words["abilities"]:
            yield Unapplied(held.name, book.titles)
    if when.within is not None and when.beyond is not None and when.within <= when.beyond:
        yield Unapplied(
            "a distance", advice=f"none is both within {when.within.stored()} and beyond {when.beyond.stored()}"
        )

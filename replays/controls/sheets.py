"""What a client shows on a character sheet, and the check of a sheet or an item before it is saved."""

from collections.abc import Iterator

from msgspec import to_builtins

from rollwright.engine.abilities.book import ITEM, Held
from rollwright.engine.base.normalize import spoken
from rollwright.engine.base.parsing import stored
from rollwright.engine.base.refusal import Code, Refusal, invalid, within
from rollwright.engine.commands.between_sessions import experience_records
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.catalogue import ROSTER, Catalogue
from rollwright.engine.state.model import TableState
from rollwright.engine.state.sheets import Sheet
from rollwright.engine.state.unapplied import unapplied
from rollwright.engine.table import read_only_referee
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import JsonObject
from rollwright.replays.explain.sheet_changes import sheet_changes


def sheet_for(
    system: System, state: TableState, seat: str, piece_id: str | None, typed: JsonObject | str | None
) -> JsonObject:
    """A piece's sheet, with any `typed` changes. With no piece, it is the sheet that `typed` would give a new one."""
    table = read_only_referee(system, state, seat)
    piece = table.visible(piece_id) if piece_id else None
    if piece and not may_see(seat, piece.sheet_audience):
        raise Refusal(Code.FORBIDDEN, f"you cannot see {piece.name}'s sheet")
    old = piece.state.sheet if piece else None
    with within("sheet"):
        complete = old if old and typed is None else Catalogue(table, public=seat != GM).sheet(typed or {}, old)
    sheet, left = system.parse_sheet(complete), system.by_hand.experience_left(piece) if piece else None
    return {
        "sheet": stored(system.sheet_forms.spelt_out(sheet)),
        "abilities": dict(_abilities(table, sheet)),
        "rolls": dict(system.sheet_forms.rolls(sheet)),
        "changes": sheet_changes(system, stored(piece.sheet), stored(sheet)) if piece else [],
        "experience": {"left": left, "records": experience_records(piece)} if piece and left is not None else None,
    }


def item_for(system: System, state: TableState, seat: str, name: str | None, text: str | None) -> JsonObject:
    """An item from the armoury, or from a pasted line. A line that lacks a field gives the fields that it has."""
    table = read_only_referee(system, state, seat)
    catalogue = Catalogue(table, public=seat != GM)
    if name is not None:
        return {"name": name, "item": catalogue.item(name)}
    if not (text and system.sheet_forms.printed_example):
        raise invalid("give the `name` of an item in the armoury", "name")
    name, fields = system.sheet_forms.read_item(text, table)
    try:
        return {"name": name, "item": catalogue.item(fields)}
    except Refusal as refusal:
        if refusal.field:
            raise
        return {"name": name, "item": fields}


def forms_for(system: System, state: TableState) -> JsonObject:
    """The game's layout of sheets, with the values to suggest for each field. It holds no secrets."""
    forms, table = system.sheet_forms, read_only_referee(system, state)
    own = {rule.title: rule.title for rule in state.rules.values() if rule.ability is not None}
    suggestions = {field: dict(each) for field, each in forms.suggestions(table).items()}
    for field, kinds in forms.ability_kinds.items():
        titles = sorted(each.title or key for key, each in system.bundled_abilities.items() if each.kind in kinds)
        suggestions[field] = own | dict(zip(titles, titles, strict=True))
    roster = {
        name: system.parse_sheet(Catalogue(table, public=True).sheet(name)) for name in system.starter.get(ROSTER, ())
    }
    return {
        "characters": [name for name, sheet in roster.items() if sheet.takes_turns],
        "sections": to_builtins(forms.sections),
        "item_fields": forms.item_fields,
        "ability_fields": list(forms.ability_kinds),
        "ask_the_gm": {field: _choices(dict(each)) for field, each in forms.ask_the_gm.items()},
        "printed_example": forms.printed_example,
        "suggestions": {field: _choices(each) for field, each in suggestions.items()},
        "experience": system.by_hand.experience,
        "refills": system.by_hand.refills,
    }


def _choices(labels: dict[str, str]) -> list[JsonObject]:
    return [{"value": value, "label": label} for value, label in labels.items()]


def _abilities(table: Referee, sheet: Sheet) -> Iterator[tuple[str, JsonObject]]:
    """What each name on the sheet does. One that no rule reads is not `applied`."""
    on_items = tuple(name for names in sheet.item_abilities().values() for name in names)
    for held in table.ability_book.held((*sheet.abilities().items(), (ITEM, on_items))).listed:
        text = table.rule(held.definition.rule).text if held.definition else ""
        yield held.name, {"title": _title(held), "text": text, "applied": True}
    for each in unapplied(table.ability_book, sheet, table.state.own_data):
        yield each.name, {"title": spoken(each.name), "text": each.advice, "applied": False}


def _title(held: Held) -> str:
    if not (held.definition and held.name.islower()):
        return spoken(held.name)
    extras = ", ".join((*map(spoken, held.choices), *([] if held.rating is None else [str(held.rating)])))
    return f"{held.definition.title} ({extras})" if extras else held.definition.title

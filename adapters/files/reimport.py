"""Updating a piece from a newer copy of its character file."""

from typing import NamedTuple

from rollwright.adapters.files.character_files import Conversion, loaded
from rollwright.engine.base.json_values import difference, merged
from rollwright.engine.base.parsing import stored
from rollwright.engine.base.refusal import invalid, unknown
from rollwright.engine.decide.system import System
from rollwright.events.canonical import JsonObject
from rollwright.replays.explain.sheet_changes import sheet_changes


class Update(NamedTuple):
    """The `edit_piece` command that updates a piece, and what it changes, in words."""

    command: JsonObject
    changes: list[str]


def update_piece(system: System, pieces: JsonObject, piece_id: str, conversion: Conversion) -> Update:
    """Replace the fields that the file gives, and keep the others, such as the GM's tags. `pieces` is from a view."""
    conversion.require_game(system.id)
    editable = {key: piece for key, piece in pieces.items() if "sheet" in piece}
    if piece_id not in editable:
        raise unknown("sheet for", piece_id, editable, "piece")
    typed = conversion.sheet_for(editable[piece_id]["name"])
    new = loaded(system, conversion.table_file() | {"pieces": [{"id": "new", "sheet": typed}]}).pieces["new"].sheet
    old = dict(stored(system.parse_sheet(editable[piece_id]["sheet"])))
    if old["kind"] != new["kind"]:
        raise invalid(f"that piece is a {old['kind']}, and the file has a {new['kind']}", "piece")
    # A field that the file gives can set another, as a Size trait sets `size`.
    blank = loaded(system, {"pieces": [{"id": "new", "sheet": {"kind": new["kind"]}}]}).pieces["new"].sheet
    given = {key: value for key, value in new.items() if key in typed or value != blank.get(key)}
    patch = difference({key: old.get(key) for key in given}, given)
    command = {"type": "edit_piece", "id": piece_id, "sheet": patch}
    return Update(command, sheet_changes(system, old, merged(old, patch)))

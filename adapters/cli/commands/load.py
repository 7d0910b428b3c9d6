"""`rollwright table load`, for table files and character files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.cli.databases import Db, open_store
from rollwright.adapters.cli.options import Json, TableId
from rollwright.adapters.cli.output import print_json, say, say_entry
from rollwright.adapters.files.character_files import Conversion, NotACharacterFile, read_character_file
from rollwright.adapters.files.documents import read_document
from rollwright.adapters.files.reimport import update_piece
from rollwright.adapters.files.table_files import load_command
from rollwright.adapters.protocol import lobby
from rollwright.adapters.store.event_store import Store
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.commands.load import Load
from rollwright.engine.registry import load_system
from rollwright.engine.state.view import view
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.replays import Narrator


def load(
    table: TableId,
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="YAML with an armoury, roster, abilities or pieces, or a character file."),
    ],
    db: Db = None,
    as_json: Json = False,
    piece: Annotated[
        str | None, typer.Option(metavar="ID", help="Update this piece from a character file, instead of adding one.")
    ] = None,
    owner: Annotated[str | None, typer.Option(metavar="SEAT", help="The player who gets the file's character.")] = None,
) -> None:
    """Add a file's weapons, sheets, abilities, house rules and pieces to a table.

    It can also be a character from Chummer, Foundry or Roll20. If the file has a mistake, nothing is added.
    """
    try:
        conversion = read_character_file(file)
    except NotACharacterFile as foreign:
        if piece or owner:
            raise
        with open_store(db) as store:
            _load_table_file(store, table, file, foreign, as_json)
        return
    with open_store(db) as store:
        _load_character(store, table, conversion, piece, {"owner": owner} if owner else {}, as_json)


def _load_table_file(store: Store, table: str, file: Path, foreign: Refusal, as_json: bool) -> None:
    document = read_document(file)
    command = load_command(document)
    # A table file has no `name`, and almost every character file does.
    if "name" in command and command.keys().isdisjoint(Load.__struct_fields__):
        raise foreign
    store.load(table)
    try:
        _send(store, table, [command], as_json, {})
    except Refusal as refusal:
        raise document.placed(refusal) from None


def _load_character(
    store: Store, table: str, conversion: Conversion, piece: str | None, owner: JsonObject, as_json: bool
) -> None:
    state, changes = store.load(table), None
    if piece is None:
        command = conversion.load_command(state.system, state.pieces)
        commands = [command | {"pieces": [each | owner for each in command["pieces"]]}]
    else:
        system = load_system(state.system)
        command, changes = update_piece(system, view(state, GM, system)["pieces"], piece, conversion)
        commands = [*([{"type": "load", "data": conversion.data}] if conversion.data else []), command | owner]
    _send(
        store, table, commands, as_json, {"notes": conversion.notes} | ({} if changes is None else {"changes": changes})
    )
    if not as_json:
        for line in [] if changes is None else changes or ["Nothing on the sheet has changed."]:
            say(line)
        for note in conversion.notes:
            say(f"Note: {note}")


def _send(store: Store, table: str, commands: Sequence[JsonObject], as_json: bool, more: JsonObject) -> None:
    warnings, pieces = [], store.load(table).pieces
    for command in commands:
        system, entry = lobby.as_the_gm(store, table, command)
        lines = Narrator(system, pieces).lines(entry)
        warnings += [line for line in lines if line.startswith("Warning: ")]
        if not as_json:
            say_entry(entry.seq, lines)
    if as_json:
        print_json({"table": table, "seq": entry.seq, "warnings": warnings} | more)

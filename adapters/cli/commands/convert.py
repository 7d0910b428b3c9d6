"""`rollwright convert`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.cli.options import Json, refuse_to_overwrite
from rollwright.adapters.cli.output import print_json, say
from rollwright.adapters.files.character_files import read_character_file
from rollwright.adapters.files.table_files import as_yaml
from rollwright.engine.base.printable import printable


def convert(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A character from Chummer, Foundry or Roll20.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="TABLE_FILE", help="Write to this file instead.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Turn a character file from another program into a table file.

    The notes say what was left out or guessed. `table load` also takes such a file directly.
    """
    conversion = read_character_file(file)
    text = as_yaml(conversion.table_file())
    if output:
        refuse_to_overwrite(output, file)
        output.write_text(text, encoding="utf-8")
    if as_json:
        print_json(conversion)
    elif output:
        names = ", ".join(each["name"] for each in conversion.pieces)
        for line in (f"Wrote {names} to {output}, from a {conversion.format}.", *_noted(conversion.notes)):
            say(line)
    else:
        print(text, end="")
        for line in _noted(conversion.notes):
            print(printable(line), file=sys.stderr)


def _noted(notes: list[str]) -> list[str]:
    return [f"Note: {note}" for note in notes]

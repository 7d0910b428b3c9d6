"""`rollwright play`, which needs no server and no database."""

from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.cli.options import Json, refuse_json_with_stdout, refuse_to_overwrite
from rollwright.adapters.cli.output import print_error, print_json, say_entry
from rollwright.adapters.files.documents import read_document
from rollwright.adapters.files.logfile import write_entries
from rollwright.adapters.files.scripts import Playthrough
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.state.view import view
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry
from rollwright.replays import Narrator


def play(
    script: Annotated[Path, typer.Argument(metavar="SCRIPT", help="A script, in YAML or JSON.")],
    output: Annotated[Path | None, typer.Option("--out", metavar="LOG", help="Write the log to this file.")] = None,
    as_json: Json = False,
) -> None:
    """Run a script of commands on a new table, without a server.

    If a step is refused, the remaining steps still run and the exit code is 1.
    """
    refuse_json_with_stdout(output, as_json)
    played = Playthrough(read_document(script))
    opening = list(played.entries)
    results = list(played.steps())
    if output:
        refuse_to_overwrite(output, script)
        write_entries(output, played.entries)
    if as_json:
        print_json(
            {"steps": [_step(result) for result in results], "view": view(played.table.state, GM, played.table.system)}
        )
    else:
        narrator = Narrator(played.table.system, {})
        for result in (*opening, *results):
            if isinstance(result, Refusal):
                print_error(f"refused as {result.code}: {result.message}")
            else:
                say_entry(result.seq, narrator.lines(result))
    raise typer.Exit(int(any(isinstance(result, Refusal) for result in results)))


def _step(result: Entry | Refusal) -> JsonObject:
    if isinstance(result, Entry):
        return {"seq": result.seq, "events": result.events()}
    rule = {"rule": result.rule} if result.rule else {}
    return {"refused": {"code": result.code, "message": result.message} | rule}

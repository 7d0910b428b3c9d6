"""`rollwright export` and `sheet`."""

from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.cli.options import Db, Json, TableId, open_store, refuse_json_with_stdout, refuse_to_overwrite
from rollwright.adapters.cli.output import print_json, progress, say
from rollwright.adapters.files.logfile import write_entries
from rollwright.adapters.files.table_files import sheet_file
from rollwright.adapters.store.archive import shared
from rollwright.engine.base.refusal import unknown
from rollwright.engine.state.view import view
from rollwright.events.audience import GM

_LONG_LOG_ENTRIES = 2_000


def export(
    table: TableId,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="LOG", help="The file to write, or - for standard output.")
    ],
    seat: Annotated[str, typer.Option(help="Export only what this seat may see.")] = GM,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Write a table's log to a file.

    Without --seat, the file contains all of the GM's secrets.
    """
    refuse_json_with_stdout(output, as_json)
    with open_store(db) as store:
        refuse_to_overwrite(output, store.path)
        state = store.load(table)
        if seat not in state.seats:
            raise unknown("seat", seat, state.seats)
        tip = state.tip
        with progress(tip.seq > _LONG_LOG_ENTRIES) as bar:
            entries = bar.track(store.entries(table, upto=tip.seq), tip.seq, description="Exporting")
            write_entries(output, shared(entries, seat, state))
    if as_json:
        print_json({"table": table, "seat": seat, "seq": tip.seq, "hash": tip.hash})
    elif output.is_file():
        say(f"Wrote the log as {seat} may see it, ending in {tip.seq}:{tip.hash}")


def sheet(
    table: TableId,
    piece: Annotated[str, typer.Argument(metavar="PIECE", help="The piece's id.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file instead.")
    ] = None,
    db: Db = None,
) -> None:
    """Print a piece's sheet as YAML that `table load` can read."""
    with open_store(db) as store:
        text = sheet_file(view(store.load(table), GM), piece)
    if output:
        refuse_to_overwrite(output, store.path)
        output.write_text(text, encoding="utf-8")
    else:
        print(text, end="")

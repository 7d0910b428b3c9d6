"""`rollwright export` and `sheet`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.cli.databases import Db, open_store
from rollwright.adapters.cli.log_files import progress
from rollwright.adapters.cli.options import Json, TableId, refuse_json_with_stdout, refuse_to_overwrite
from rollwright.adapters.cli.output import print_error, print_json, say
from rollwright.adapters.errors import StoreError
from rollwright.adapters.files.logfile import write_entries
from rollwright.adapters.files.table_files import sheet_file
from rollwright.adapters.store import Store
from rollwright.adapters.store import salvage as salvaging
from rollwright.adapters.store.archive import shared
from rollwright.adapters.store.salvage import checked
from rollwright.engine.base.refusal import unknown
from rollwright.engine.state.model import TableState
from rollwright.engine.state.view import view
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.chain import BadEntry, Tip
from rollwright.events.entry import Entry

_LONG_LOG_ENTRIES = 2_000
_ADVICE = "add --salvage to save the entries before the damage"


def export(
    table: TableId,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="LOG", help="The file to write, or - for standard output.")
    ],
    seat: Annotated[str, typer.Option(help="Export only what this seat may see.")] = GM,
    db: Db = None,
    as_json: Json = False,
    salvage: Annotated[
        bool, typer.Option("--salvage", help="If the table is damaged, write the entries before the damage.")
    ] = False,
) -> None:
    """Write a table's log to a file.

    Without --seat, the file contains all of the GM's secrets.
    """
    refuse_json_with_stdout(output, as_json)
    with open_store(db, read_only=True) as store:
        refuse_to_overwrite(output, store.path)
        tip, lost = _salvage(store, table, seat, output) if salvage else (_export(store, table, seat, output), {})
    if as_json:
        print_json({"table": table, "seat": seat, "seq": tip.seq, "hash": tip.hash} | lost)
    elif output.is_file():
        say(f"Wrote the log as {seat} may see it, ending in {tip.seq}:{tip.hash}")


def _export(store: Store, table: str, seat: str, output: Path) -> Tip:
    try:
        state = store.load(table)
        with progress(state.tip.seq > _LONG_LOG_ENTRIES) as bar:
            entries = bar.track(store.entries(table, upto=state.tip.seq), state.tip.seq, description="Exporting")
            _write(output, checked(entries), seat, state)
    except BadEntry as error:
        raise BadEntry(error.seq, f"{error.cause}; {_ADVICE}") from None
    except StoreError as error:
        raise StoreError(f"{error}; if it is damaged, {_ADVICE}") from None
    return state.tip


def _salvage(store: Store, table: str, seat: str, output: Path) -> tuple[Tip, JsonObject]:
    entries, state, cause, last = salvaging.salvage(store, table)
    if not entries:
        raise BadEntry(1, f"{cause}, so nothing can be saved") if cause else unknown("table", table, store.tables())
    _write(output, entries, seat, state)
    if not cause:
        return state.tip, {"lost": None}
    first = state.tip.seq + 1
    lost = f"entry {first} is" if last == first else f"entries {first} to {last or 'the end'} are"
    print_error(f"{lost} lost, because at entry {first} {cause}. `rollwright import` plays on from there", "yellow")
    return state.tip, {"lost": {"first": first, "last": last, "cause": cause}}


def _write(output: Path, entries: Iterable[Entry], seat: str, state: TableState) -> None:
    if seat not in state.seats:
        raise unknown("seat", seat, state.seats)
    write_entries(output, shared(entries, seat, state))


def sheet(
    table: TableId,
    piece: Annotated[str, typer.Argument(metavar="PIECE", help="The piece's id.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file instead.")
    ] = None,
    db: Db = None,
) -> None:
    """Print a piece's sheet as YAML that `table load` can read."""
    with open_store(db, read_only=True) as store:
        text = sheet_file(view(store.load(table), GM), piece)
    if output:
        refuse_to_overwrite(output, store.path)
        output.write_text(text, encoding="utf-8")
    else:
        print(text, end="")

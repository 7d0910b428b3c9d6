"""`rollwright export`, `import` and `sheet`."""

import secrets
from collections import deque
from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.archive import shared
from rollwright.adapters.cli.options import Db, Json, Log, TableId, open_store, refuse_to_overwrite
from rollwright.adapters.cli.output import open_log, print_json, progress, say
from rollwright.adapters.cli.tables import show_tokens
from rollwright.adapters.clock import now
from rollwright.adapters.logfile import write_entries
from rollwright.adapters.table_files import sheet_file
from rollwright.engine.refusal import invalid, unknown
from rollwright.engine.registry import find_system
from rollwright.engine.system import System
from rollwright.engine.table import Request, Table
from rollwright.engine.view import view
from rollwright.events.audience import GM
from rollwright.events.chain import BadEntry
from rollwright.replays import fold, verify

_LONG_LOG_ENTRIES = 2_000


def export(
    table: TableId,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="LOG", help="The file to write, or -.")],
    seat: Annotated[str, typer.Option(help="Leave only digests of what this seat may not see.")] = GM,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Write a table's log to a file. Without --seat it holds all the GM's secrets."""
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


def import_(log: Log, db: Db = None, as_json: Json = False) -> None:
    """Verify a GM's log and make it a table here, with new tokens. An open session is closed as abandoned."""
    with open_log(log) as read:
        entries = list(read)
    with progress(len(entries) > _LONG_LOG_ENTRIES) as bar:
        verdict = verify(bar.track(entries, description="Verifying"))
    if verdict.first_bad:
        raise BadEntry(verdict.first_bad.seq, verdict.first_bad.cause)
    if verdict.seat != GM:
        raise invalid(f"{log} is the copy of {verdict.seat!r}, without the GM's parts; import the GM's export")
    state = deque(fold(entries), maxlen=1)[0].after
    if state.session:
        # Ending a session is the core's work, so it needs no plugin.
        table = Table(find_system(state.system) or System(state.system, state.system, 0), state)
        request = Request(GM, secrets.token_hex(8), {"type": "end_session"})
        table, last = table.submit(request, secrets.token_bytes, now())
        state = table.state
        entries.append(last)
    with open_store(db, create=True) as store:
        show_tokens(state.tip.table, store.create(entries, state, None), as_json)


def sheet(
    table: TableId,
    piece: Annotated[str, typer.Argument(metavar="PIECE", help="The piece's id.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it here.")] = None,
    db: Db = None,
) -> None:
    """Print a piece's sheet as the file that `table load` would add it from."""
    with open_store(db) as store:
        text = sheet_file(view(store.load(table), GM), piece)
    if output:
        refuse_to_overwrite(output, store.path)
        output.write_text(text, encoding="utf-8")
    else:
        print(text, end="")

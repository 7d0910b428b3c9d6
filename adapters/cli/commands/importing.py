"""`rollwright import`."""

import secrets
from collections import deque
from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.cli.commands.tables import show_tokens
from rollwright.adapters.cli.databases import Db, address_of, open_store
from rollwright.adapters.cli.log_files import open_log, progress
from rollwright.adapters.cli.options import Json, refuse_json_with_stdout, refuse_to_overwrite
from rollwright.adapters.cli.output import print_json, say
from rollwright.adapters.clock import now
from rollwright.adapters.files.atomic_write import STDOUT
from rollwright.adapters.files.logfile import write_entries
from rollwright.engine.base.refusal import invalid, within
from rollwright.engine.decide.system import System
from rollwright.engine.registry import find_system
from rollwright.engine.state.model import TableState
from rollwright.engine.table import Request, Table
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.chain import BadEntry
from rollwright.events.entry import Entry
from rollwright.replays import fold, verify

_LONG_LOG_ENTRIES = 2_000


def import_(
    context: typer.Context,
    log: Annotated[Path, typer.Argument(metavar="LOG", help="A GM's log, or a saved Roll20 chat archive.")],
    db: Db = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="LOG", help="Write a log file. No table is created unless you also give --db."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Create a table from a GM's log or a Roll20 chat archive, and print its new tokens.

    A log is verified first. If its last session is still open, that session is marked as abandoned.
    """
    refuse_json_with_stdout(output, as_json)
    source = context.get_parameter_source("db")
    makes_table = not output or (source is not None and source.name == "COMMANDLINE")
    if output == STDOUT and makes_table:
        raise invalid("with -o -, the tokens would end up in the log; leave out --db, or write to a file")
    if output:
        refuse_to_overwrite(output, log)
    if output and makes_table:
        refuse_to_overwrite(output, address_of(db))
    entries, state, summary = _from_log(log) if _is_log(log) else _from_archive(log, quiet=as_json or output == STDOUT)
    if output:
        write_entries(output, entries)
    tokens = {}
    if makes_table:
        with open_store(db, create=True) as store:
            tokens = store.create(entries, state, None)
    if as_json:
        print_json({"table": state.tip.table, "tokens": tokens} | summary)
    elif tokens:
        show_tokens(state.tip.table, tokens, as_json)


def _is_log(path: Path) -> bool:
    """Whether the file looks like a log. A pipe can be read only once, so it is assumed to be one."""
    if not path.is_file():
        return True
    with path.open("rb") as file:
        return file.read(4096).lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n")[:1] in (b"{", b"")


def _from_log(log: Path) -> tuple[list[Entry], TableState, JsonObject]:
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
        # The core ends sessions, so this works even if the game's plugin is not installed.
        table = Table(find_system(state.system) or System(state.system, state.system, 0), state)
        request = Request(GM, secrets.token_hex(8), {"type": "end_session"})
        table, last = table.submit(request, secrets.token_bytes, now())
        state = table.state
        entries.append(last)
    return entries, state, {}


def _from_archive(path: Path, quiet: bool) -> tuple[list[Entry], TableState, JsonObject]:
    from rollwright.adapters.roll20 import MAX_ARCHIVE_BYTES, import_archive

    with path.open("rb") as file, within(str(path)):
        entries, table, counts, as_text = import_archive(file.read(MAX_ARCHIVE_BYTES + 1))
    if not quiet:
        say("Messages read: {messages}; private: {private}; with no roll: {without_rolls}.".format(**counts))
        say(
            f"Rolls, all unverified: {counts['rolls']}. Messages with a roll that is kept only as text: {len(as_text)}."
        )
        for each in as_text:
            say("  entry {seq}, from {who}: {cause}".format(**each))
    return entries, table.state, counts | {"as_text": as_text}

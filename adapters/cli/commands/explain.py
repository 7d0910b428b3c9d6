"""`rollwright why`, `preview`, `whatif` and `report`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from rollwright.adapters.cli.commands.logs import Receipts, read_receipt
from rollwright.adapters.cli.log_files import open_log
from rollwright.adapters.cli.options import Json, Log, refuse_to_overwrite
from rollwright.adapters.cli.output import print_error, print_json, say
from rollwright.adapters.cli.prompt import typed_command
from rollwright.adapters.cli.side_by_side import say_what_if
from rollwright.adapters.files.atomic_write import write_file
from rollwright.adapters.files.documents import Document
from rollwright.adapters.protocol.queries.asker import with_lines
from rollwright.adapters.store.archive import shared
from rollwright.engine.base.parsing import parse_typed
from rollwright.engine.base.refusal import invalid, unknown
from rollwright.engine.registry import find_system, load_system
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.chain import BadEntry
from rollwright.events.lines import UnreadableLog
from rollwright.replays import Folded, fold, verify
from rollwright.replays.explain import preview as previews
from rollwright.replays.explain import why as whys
from rollwright.replays.history import InMemoryHistory
from rollwright.replays.reports import report as reports
from rollwright.replays.rulings.whatif import WhatIfRequest, what_if

Seq = Annotated[int | None, typer.Argument(metavar="SEQ", min=1, max=2**53, help="The entry's number.")]
Seat = Annotated[str | None, typer.Option(help="Use only what this seat may see.")]
Pairs = list[str] | None


class LoadedLog:
    """A log file, read up to its first bad entry. `fault` describes that entry, and is empty if there is none."""

    def __init__(self, log: Path, seat: str | None = None) -> None:
        self.steps: list[Folded] = []
        self.fault = ""
        try:
            with open_log(log) as entries:
                self.steps.extend(fold(entries))
        except (BadEntry, UnreadableLog) as error:
            if not self.steps:
                raise
            self.fault = str(error)
            print_error(f"{error}; using only the {len(self.steps)} entries before that", "yellow")
        last = self.steps[-1]
        if seat not in (None, last.entry.seat):
            if last.entry.seat != GM or seat not in last.after.seats:
                raise unknown(
                    "seat in this copy", seat, last.after.seats if last.entry.seat == GM else [last.entry.seat]
                )
            self.steps = list(fold(shared((step.entry for step in self.steps), str(seat), last.after)))

    @contextmanager
    def checking_on_failure(self) -> Iterator[None]:
        """If the block crashes, verify the log and report its first bad entry instead.

        A forged log with recomputed hashes can contain anything, so it can crash code that trusts it.
        """
        try:
            yield
        except (LookupError, ValueError, TypeError, ArithmeticError, AssertionError):
            if bad := verify(step.entry for step in self.steps).first_bad:
                raise BadEntry(bad.seq, bad.cause) from None
            raise

    def upto(self, seq: int | None) -> list[Folded]:
        if seq and seq > len(self.steps):
            if self.fault:
                raise typer.Exit(1)
            raise invalid(f"there is no entry {seq}; the last entry is {len(self.steps)}")
        return self.steps[:seq]


def why(
    log: Log,
    seq: Seq = None,
    piece: Annotated[str | None, typer.Option(help="The piece whose --track or --condition to explain.")] = None,
    track: Annotated[str | None, typer.Option(help="The id of a track, such as damage.")] = None,
    condition: Annotated[str | None, typer.Option(help="The id of a condition, such as prone.")] = None,
    seat: Seat = None,
    as_json: Json = False,
) -> None:
    """Explain an entry: its dice, modifiers, rules and odds.

    With --piece, list the entries that led to one of that piece's tracks or conditions.
    """
    name = track or condition
    if (piece is None) != (name is None) or (track and condition) or not (piece or seq):
        raise invalid("give an entry's number, or --piece with either --track or --condition")
    read = LoadedLog(log, seat)
    steps, system = read.upto(seq), find_system(read.steps[0].after.system)
    with read.checking_on_failure():
        if piece and name:
            _show(whys.origin(system, steps, piece, name, bool(track)), as_json)
        else:
            _show(whys.why(system, steps[-1], (step.entry for step in read.steps[len(steps) :])), as_json)


def preview(
    log: Log,
    command: Annotated[
        str, typer.Argument(metavar="COMMAND", help="The command as you would type it at `join`, in quotes.")
    ],
    after: Annotated[
        int | None, typer.Option(metavar="SEQ", min=1, help="Use the table as it was after this entry.")
    ] = None,
    seat: Annotated[str, typer.Option(help="The seat that would send the command.")] = GM,
    as_json: Json = False,
) -> None:
    """Show a command's target numbers and odds, without rolling any dice."""
    last = LoadedLog(log).upto(after)[-1]
    if last.entry.seat != GM:
        raise invalid("a preview needs the GM's log; as a player, type `preview` at `rollwright join` instead")
    if seat not in last.after.seats:
        raise unknown("seat", seat, last.after.seats)
    _show(previews.preview(load_system(last.after.system), last.after, seat, typed_command(command)[0]), as_json)


def whatif(
    log: Log,
    seq: Seq = None,
    set_: Annotated[
        Pairs, typer.Option("--set", metavar="FIELD=VALUE", help="Change a field of the entry's command.")
    ] = None,
    option: Annotated[
        Pairs, typer.Option(metavar="ID=VALUE", help="Change an option from entry SEQ on, or from the start.")
    ] = None,
    choice: Annotated[Pairs, typer.Option(metavar="PIECE=CHOICE", help="Change a piece's answer to a prompt.")] = None,
    void: Annotated[bool, typer.Option("--void", help="Leave the entry out.")] = False,
    keep_turns: Annotated[
        bool | None,
        typer.Option(help="Keep later commands in the turns they were made in.", show_default="unless --void"),
    ] = None,
    as_json: Json = False,
    insert: Annotated[
        str | None, typer.Option(metavar="COMMAND", help="Put this command before the entry. Give it as JSON.")
    ] = None,
) -> None:
    """Show how play would have gone if an entry were changed, using the same dice.

    This needs the GM's log or a released session. It changes nothing.
    """
    read = LoadedLog(log)
    complete_steps = [step for step in read.steps if step.entry.seat == GM]
    if len(complete_steps) < len(read.upto(seq or 1)):
        raise invalid(
            f"this is {read.steps[-1].entry.seat}'s copy, and a what-if needs the GM's, or a released session"
        )
    if len(complete_steps) < len(read.steps):
        print_error(f"using only the released sessions, which end at entry {len(complete_steps)}", "yellow")
    changes: JsonObject = {}
    for field, value in _pairs(set_, "--set"):
        *path, last = field.split(".")
        inner = changes
        for key in path:
            if not isinstance(inner := inner.setdefault(key, {}), dict):
                raise invalid(f"--set gives {key} twice")
        inner[last] = Document(f"--set {field}", value.encode(errors="replace") or b"null").value
    typed: JsonObject = {"options": dict(_pairs(option, "--option")), "choices": dict(_pairs(choice, "--choice"))}
    if insert is not None:
        typed["insert"] = Document("--insert", insert.encode(errors="replace") or b"null").value
    request = parse_typed(typed | {"seq": seq, "set": changes, "void": void, "keep_turns": keep_turns}, WhatIfRequest)
    with read.checking_on_failure():
        result = what_if(
            load_system(complete_steps[0].after.system),
            InMemoryHistory.of(complete_steps),
            len(complete_steps),
            request,
        )
    (print_json if as_json else say_what_if)(msgspec.to_builtins(result))


def report(
    log: Log,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PAGE.html", help="The HTML file to write.")],
    session: Annotated[int | None, typer.Option(min=1, help="Report on this session only.")] = None,
    seat: Seat = None,
    receipt: Receipts = None,
) -> None:
    """Write a web page with a log's story, rulings, audit and charts.

    A report made from the GM's log contains every secret, unless you give --seat.
    """
    refuse_to_overwrite(output, log)
    read, receipts = LoadedLog(log, seat), [read_receipt(text) for text in receipt or ()]
    with read.checking_on_failure():
        page = reports.report([step.entry for step in read.steps], session, receipts, read.fault)
    write_file(output, [page.encode()])
    if output.is_file():
        say(f"Wrote {output}, as {read.steps[-1].entry.seat} may see it")
    raise typer.Exit(bool(read.fault))


def _show(result: Any, as_json: bool) -> None:
    if as_json:
        print_json(with_lines(result))
        return
    for line in result.lines():
        say(line, "" if line.startswith(" ") else "bold")


def _pairs(typed: Iterable[str] | None, flag: str) -> Iterator[tuple[str, str]]:
    for text in typed or ():
        name, equals, value = text.partition("=")
        if not (equals and name.strip()):
            raise invalid(f"{flag} takes NAME=VALUE, not {text!r}")
        yield name.strip(), value.strip()

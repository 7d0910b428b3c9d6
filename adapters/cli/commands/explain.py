"""`rollwright why`, `preview`, `whatif` and `report`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from rollwright.adapters.cli.commands.logs import Receipts, read_receipt
from rollwright.adapters.cli.options import Json, Log, refuse_to_overwrite
from rollwright.adapters.cli.output import complain, open_log, print_json, say
from rollwright.adapters.cli.prompt import typed_command
from rollwright.adapters.cli.side_by_side import say_what_if
from rollwright.adapters.files.atomic_write import write_file
from rollwright.adapters.files.documents import Document
from rollwright.adapters.protocol.queries import with_lines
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


class Reading:
    """As much of a log as can be read. `fault` says what stopped it."""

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
            complain(f"{error}; going by the {len(self.steps)} entries before that", "yellow")
        last = self.steps[-1]
        if seat not in (None, last.entry.seat):
            if last.entry.seat != GM or seat not in last.after.seats:
                raise unknown(
                    "seat in this copy", seat, last.after.seats if last.entry.seat == GM else [last.entry.seat]
                )
            self.steps = list(fold(shared((step.entry for step in self.steps), str(seat), last.after)))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """A log that was forged and hashed again may hold anything. If the work fails on one, say where it is false."""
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
            raise invalid(f"there is no entry {seq}; the log's last is {len(self.steps)}")
        return self.steps[:seq]


def why(
    log: Log,
    seq: Seq = None,
    piece: Annotated[str | None, typer.Option(help="Ask about this piece's --track or --condition instead.")] = None,
    track: str | None = None,
    condition: str | None = None,
    seat: Seat = None,
    as_json: Json = False,
) -> None:
    """Explain an entry: its dice, modifiers, rules and odds. Or list the entries behind a track or a condition."""
    name = track or condition
    if (piece is None) != (name is None) or (track and condition) or not (piece or seq):
        raise invalid("give an entry's number, or --piece with either --track or --condition")
    read = Reading(log, seat)
    steps, system = read.upto(seq), find_system(read.steps[0].after.system)
    with read.blamed():
        if piece and name:
            _show(whys.origin(system, steps, piece, name, bool(track)), as_json)
        else:
            _show(whys.why(system, steps[-1], (step.entry for step in read.steps[len(steps) :])), as_json)


def preview(
    log: Log,
    command: Annotated[str, typer.Argument(metavar="COMMAND", help="As typed at `join`, in quotes.")],
    after: Annotated[int | None, typer.Option(metavar="SEQ", min=1, help="On the table after this entry.")] = None,
    seat: Annotated[str, typer.Option(help="Who would send it.")] = GM,
    as_json: Json = False,
) -> None:
    """Show what a command would be rolled against, and its odds. No die is drawn."""
    last = Reading(log).upto(after)[-1]
    if last.entry.seat != GM:
        raise invalid("a seat's copy lacks the looks of closed pieces; type `preview` at `rollwright join` instead")
    if seat not in last.after.seats:
        raise unknown("seat", seat, last.after.seats)
    _show(previews.preview(load_system(last.after.system), last.after, seat, typed_command(command)[0]), as_json)


def whatif(
    log: Log,
    seq: Seq = None,
    set_: Annotated[Pairs, typer.Option("--set", metavar="FIELD=VALUE", help="Change a field of its command.")] = None,
    option: Annotated[Pairs, typer.Option(metavar="ID=VALUE", help="From that entry on, or from the start.")] = None,
    choice: Annotated[Pairs, typer.Option(metavar="PIECE=CHOICE", help="What a piece answers in it.")] = None,
    void: Annotated[bool, typer.Option("--void", help="Leave the entry out.")] = False,
    keep_turns: Annotated[
        bool | None, typer.Option(help="Keep later commands in their turns.", show_default="unless --void")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show what would differ from an entry on, with the same dice. It needs the whole log, and writes nothing."""
    read = Reading(log)
    whole = [step for step in read.steps if step.entry.seat == GM]
    if len(whole) < len(read.upto(seq or 1)):
        raise invalid(
            f"this is {read.steps[-1].entry.seat}'s copy, and a what-if needs the GM's, or a released session"
        )
    if len(whole) < len(read.steps):
        complain(f"going by the released sessions, which end at entry {len(whole)}", "yellow")
    changes: JsonObject = {}
    for field, value in _pairs(set_, "--set"):
        *path, last = field.split(".")
        inner = changes
        for key in path:
            if not isinstance(inner := inner.setdefault(key, {}), dict):
                raise invalid(f"--set gives {key} twice")
        inner[last] = Document(f"--set {field}", value.encode(errors="replace") or b"null").value
    typed = {"options": dict(_pairs(option, "--option")), "choices": dict(_pairs(choice, "--choice"))}
    supposing = parse_typed(typed | {"seq": seq, "set": changes, "void": void, "keep_turns": keep_turns}, WhatIfRequest)
    with read.blamed():
        result = what_if(load_system(whole[0].after.system), InMemoryHistory.of(whole), len(whole), supposing)
    (print_json if as_json else say_what_if)(msgspec.to_builtins(result))


def report(
    log: Log,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PAGE.html", help="The file to write.")],
    session: Annotated[int | None, typer.Option(min=1, help="Only this session.")] = None,
    seat: Seat = None,
    receipt: Receipts = None,
) -> None:
    """Write a log's story, rulings, audit and charts as one web page. From the GM's log it holds every secret."""
    refuse_to_overwrite(output, log)
    read, receipts = Reading(log, seat), [read_receipt(text) for text in receipt or ()]
    with read.blamed():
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

"""`rollwright replay` and `verify`."""

import re
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from rollwright import replays
from rollwright.adapters.cli.log_files import open_log, with_line
from rollwright.adapters.cli.options import Json, Log
from rollwright.adapters.cli.output import console, print_json, say, say_entry
from rollwright.adapters.files.logfile import read_file
from rollwright.engine.base.refusal import invalid
from rollwright.engine.registry import find_system
from rollwright.events.audience import GM
from rollwright.events.chain import Receipt

Receipts = Annotated[
    list[str] | None,
    typer.Option("--receipt", metavar="SEQ:HASH", help="A receipt to check the log against. May be repeated."),
]


def replay(
    log: Log,
    to: Annotated[int | None, typer.Option(metavar="SEQ", min=1, max=2**53, help="Stop after this entry.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the table's state at that point, as JSON.")] = False,
) -> None:
    """Print the story of a log, entry by entry."""
    with open_log(log, quiet=console().is_terminal and not as_json) as entries:
        for step in islice(replays.fold(entries), to):
            if step.entry.seq == 1:
                narrator = replays.Narrator(find_system(step.after.system), {})
            if not as_json:
                say_entry(step.entry.seq, narrator.lines(step.entry))
    if to and to > step.entry.seq:
        raise invalid(f"--to {to} is past the end of {log}, whose last entry is {step.entry.seq}")
    if as_json:
        print_json(step.view())


def verify(
    log: Log,
    receipt: Receipts = None,
    as_json: Json = False,
) -> None:
    """Check a log's hash chain, dice and rules, and list anything that could not be checked."""
    receipts = [read_receipt(text) for text in receipt or ()]
    with open_log(log) as entries:
        verdict = replays.verify(entries, receipts, again=partial(read_file, log) if log.is_file() else None)
    if as_json:
        print_json(verdict)
    else:
        _say_verdict(verdict, log)
    raise typer.Exit(0 if verdict.ok else 1)


def _say_verdict(verdict: replays.Verdict, log: Path) -> None:
    if bad := verdict.first_bad:
        say(
            f"FAILED: the first bad entry is entry {bad.seq} ({bad.check}): {with_line(log, bad.seq, bad.cause)}",
            "bold red",
        )
    else:
        whose = "the whole log" if verdict.seat == GM else f"{verdict.seat}'s copy"
        say(f"OK: {whose}, ending in {verdict.seq}:{verdict.hash}", "bold green")
    for name, word in verdict.verdicts.items():
        text = (
            "from the installed rules, as can happen after an upgrade; use --receipt to rule out tampering"
            if word == "differs"
            else ""
        )
        say(f"  {name:<8}  {word:<9}  {text or verdict.checked.get(name, '')}".rstrip())
    words = {
        "overrides": "GM overrides",
        "rulings": "rulings",
        "entered": "entered rolls",
        "imported": "imported rolls",
        "uncut": "rolls with no cut",
    }
    say("Counted: " + ", ".join(f"{words[name]} {count}" for name, count in verdict.counts.items()))
    if verdict.unchecked:
        say("Not checked:", "yellow")
    for text in verdict.unchecked:
        say(f"  {text}")


def read_receipt(text: str) -> Receipt:
    if not (match := re.fullmatch(r"\s*([1-9][0-9]{0,15})\s*:\s*([0-9a-fA-F]{64})\s*", text)):
        raise invalid(f"{text[:100]!r} is not a receipt; expected SEQ:HASH, with all 64 digits of the hash")
    return Receipt(int(match[1]), match[2].lower())

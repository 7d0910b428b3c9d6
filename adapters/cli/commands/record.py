"""`rollwright rulings`, `search` and `stats`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from rollwright.adapters.cli.log_files import open_log
from rollwright.adapters.cli.options import Json, Log, refuse_json_with_stdout, refuse_to_overwrite
from rollwright.adapters.cli.output import console, print_json, say
from rollwright.adapters.files.atomic_write import STDOUT, write_file
from rollwright.engine.base.parsing import parse_typed
from rollwright.engine.base.printable import printable
from rollwright.replays import fold
from rollwright.replays.record import search as searching
from rollwright.replays.record.book import book_of_rulings
from rollwright.replays.record.stats import Figures, StatsCollector, checks_csv

Session = Annotated[int | None, typer.Option(min=1, help="Use this session only.")]

_RULES_SHOWN = 4


def rulings(log: Log, as_json: Json = False) -> None:
    """List every ruling in a log, with its date, its reason and the rules that it touched."""
    with open_log(log) as entries:
        book = book_of_rulings(fold(entries))
    if as_json:
        print_json(book)
        return
    for each in book:
        say(f"{each.seq:>4}  {each.headline}" + " (withdrawn)" * each.withdrawn)
        rules = ", ".join(each.titles[:_RULES_SHOWN])
        say("      " + "; ".join(filter(None, (f"Session {each.session}", each.date, rules))), "dim")
    if not book:
        say("There are no rulings in this log.")


def search(
    log: Log,
    text: Annotated[
        str, typer.Argument(metavar="[TEXT]", help="Words that must all be in the entry, in any case.")
    ] = "",
    piece: Annotated[str | None, typer.Option(metavar="ID", help="A piece that takes part.")] = None,
    rule: Annotated[str | None, typer.Option(metavar="ID", help="A rule that is used; see `rollwright rules`.")] = None,
    session: Session = None,
    kind: Annotated[str | None, typer.Option(help="A kind of result, such as jam, hit, dead, failure or note.")] = None,
    as_json: Json = False,
) -> None:
    """Find the entries that match everything that you give."""
    wanted = parse_typed(
        {"text": text, "piece": piece, "rule": rule, "session": session, "kind": kind}, searching.Wanted
    )
    with open_log(log) as entries:
        found = searching.search(fold(entries), wanted)
    if as_json:
        print_json(found)
        return
    lines = (f"{each.seq:>4}  {each.headline}" + (f" ({each.mark})" if each.mark else "") for each in found)
    print("\n".join(lines) or "No entry matches.")


def stats(
    log: Log,
    session: Session = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each check to this file.")] = None,
    as_json: Json = False,
) -> None:
    """Show each character's and each player's attacks, hit rate, damage and luck spent."""
    refuse_json_with_stdout(csv, as_json)
    with open_log(log) as entries:
        collected = StatsCollector(fold(entries), session)
    if csv:
        refuse_to_overwrite(csv, log)
        write_file(csv, [checks_csv(collected.checks()).encode()])
    figures = collected.stats()
    if as_json:
        print_json(figures)
    elif csv != STDOUT:
        for heading, rows in (("Player", figures.seats), ("Character", figures.pieces)):
            table = Table(
                heading, "Attacks", "Hit rate", "Expected", "Dealt", "Taken", figures.luck or "Luck", box=None
            )
            for row in rows.values():
                table.add_row(*map(Text, _cells(row)))
            console().print(table, "")


def _cells(row: Figures) -> list[str]:
    rates = ("" if rate is None else f"{rate:.0%}" for rate in (row.hit_rate, row.expected_hit_rate))
    return [
        printable(row.name),
        str(row.shots),
        *rates,
        *map(str, (row.damage_dealt, row.damage_taken, row.luck_spent)),
    ]

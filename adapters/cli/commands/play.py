"""`rollwright play` and `roll`, which need no server and no database."""

import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.cli.options import Json, refuse_json_with_stdout, refuse_to_overwrite
from rollwright.adapters.cli.output import print_error, print_json, say, say_entry
from rollwright.adapters.files.documents import read_document
from rollwright.adapters.files.logfile import write_entries
from rollwright.adapters.files.scripts import Playthrough
from rollwright.engine.base.refusal import Refusal, invalid
from rollwright.engine.decide.referee import take_entered
from rollwright.engine.notation import Dialect, parse_sum, read_roll, roll_out
from rollwright.engine.notation.rolling import stored_total
from rollwright.engine.state.view import view
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry
from rollwright.replays import Narrator
from rollwright.replays.explain.narrator import told_term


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


def roll(
    expr: Annotated[str, typer.Argument(metavar="EXPR", help="The roll, such as 2d6+1 or 4d6kh3.")],
    dialect: Annotated[
        Dialect | None, typer.Option(help="Whose dice notation to use. Needed only where they differ.")
    ] = None,
    dice: Annotated[
        str | None, typer.Option(metavar="3,5,1", help="Use these faces, in order, instead of rolling.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Roll dice without a table."""
    plain_sum = ""
    with suppress(Refusal):
        plain_sum = str(parse_sum(expr))
    formula = read_roll(plain_sum or expr, dialect)
    if dice is not None and not re.fullmatch(r"[\s,]*([0-9]{1,9}([\s,]+|$))*", dice):
        raise invalid("--dice takes faces separated by commas, such as 3,5,1; enter a Fate die as a d3, a coin as a d2")
    entered = map(int, re.findall(r"[0-9]+", dice or ""))
    rolled: list[JsonObject] = []

    def draw(count: int, sides: int) -> tuple[int, ...]:
        if dice is None:
            faces = tuple(1 + secrets.randbelow(sides) for _ in range(count))
        else:
            faces = take_entered(entered, "roll", count, sides)
        rolled.append({"sides": sides, "faces": faces})
        return faces

    total, terms, fault = roll_out(formula, draw)
    if fault:
        raise invalid(f"that cannot be rolled: {fault}")
    shown = str(formula.tree)
    details = [str(list(each["faces"])) for each in rolled] if plain_sum else [f"({told_term(term)})" for term in terms]
    if as_json:
        number = int(total) if total.denominator == 1 else float(total)
        more = {"dialect": dialect or "both", "label": formula.comment, "terms": terms}
        print_json({"expr": shown, "total": number, "dice": rolled} | more)
    else:
        say(" ".join((f"{shown} = {stored_total(total)}", *details, formula.comment)).rstrip())


def _step(result: Entry | Refusal) -> JsonObject:
    if isinstance(result, Entry):
        return {"seq": result.seq, "events": result.events()}
    rule = {"rule": result.rule} if result.rule else {}
    return {"refused": {"code": result.code, "message": result.message} | rule}

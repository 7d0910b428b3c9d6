"""`rollwright roll`. It imports little, so that it starts quickly."""

import re
import secrets
from contextlib import suppress
from typing import Annotated

import typer

from rollwright.adapters.cli.options import Json
from rollwright.adapters.cli.output import print_json, say
from rollwright.engine.base.refusal import Refusal, invalid
from rollwright.engine.notation import Dialect, parse_sum, read_roll, roll_out
from rollwright.engine.notation.entered import take_entered
from rollwright.engine.notation.rolling import stored_total
from rollwright.engine.notation.wording import told_term
from rollwright.events.canonical import JsonObject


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
    plain_sum = None
    with suppress(Refusal):
        plain_sum = parse_sum(expr)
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

    # A plain sum needs no grammar, which would take longer to build than the rest takes to run.
    if plain_sum and not as_json:
        say(" ".join((f"{plain_sum} = {plain_sum.total(draw)}", *(str(list(each["faces"])) for each in rolled))))
        return
    formula = read_roll(str(plain_sum or expr), dialect)
    total, terms, fault = roll_out(formula, draw)
    if fault:
        raise invalid(f"that cannot be rolled: {fault}")
    if as_json:
        number = int(total) if total.denominator == 1 else float(total)
        more = {"dialect": dialect or "both", "label": formula.comment, "terms": terms}
        print_json({"expr": str(formula.tree), "total": number, "dice": rolled} | more)
    else:
        details = (f"({told_term(term)})" for term in terms)
        say(" ".join((f"{formula.tree} = {stored_total(total)}", *details, formula.comment)).rstrip())

"""Rolling a dice expression in Foundry or Roll20 notation at a table, and logging the result."""

from fractions import Fraction
from typing import Protocol, cast

from rollwright.engine.base.core_rules import DIALECT, MARKED_FAILURES
from rollwright.engine.base.refusal import invalid
from rollwright.engine.base.rules import Change, Rule
from rollwright.engine.decide.facts import EventSink
from rollwright.engine.notation import Dialect, Formula, read_roll, roll_out
from rollwright.engine.notation.rolling import stored_total
from rollwright.events.catalogue import DiceRolled, OptionValue, RollTotalled
from rollwright.events.entry import Told


class Roller(EventSink, Protocol):
    """The part of a `Referee` that rolling an expression uses."""

    told: list[Told]

    @property
    def named_seat(self) -> str: ...

    def option(self, rule: Rule) -> OptionValue: ...

    def has_fix(self, change: Change) -> bool: ...

    def roll(self, purpose: str, count: int, sides: int, audience: str, piece: str | None) -> tuple[int, ...]: ...


def read_at(table: Roller, expr: str, dialect: Dialect | None = None) -> Formula:
    """Parse a dice expression in `dialect`, or in the table's notation if none is given."""
    chosen = dialect or table.option(DIALECT)
    return read_roll(expr, None if chosen == DIALECT.values[0] else cast(Dialect, chosen))


def roll_formula(
    table: Roller, formula: Formula, purpose: str, label: str, audience: str, piece: str | None = None
) -> Fraction:
    """Roll a parsed expression, log its dice and total for `audience`, and return the total."""
    events_before = len(table.told)
    rolled = roll_out(
        formula, lambda count, sides: table.roll(purpose, count, sides, audience, piece), table.has_fix(MARKED_FAILURES)
    )
    # Once the server has rolled, log the fault. A refusal would reveal the roll and leave it to be used again.
    drawn = any(isinstance(event, DiceRolled) and event.source == "server" for _, event in table.told[events_before:])
    if rolled.fault and not drawn:
        raise invalid(f"that cannot be rolled: {rolled.fault}")
    label, seat = label or formula.comment, None if piece else table.named_seat
    table.emit(
        audience,
        RollTotalled(
            str(formula.tree),
            stored_total(rolled.total),
            label,
            piece,
            seat,
            formula.dialect or "both",
            rolled.terms,
            rolled.fault,
        ),
    )
    return rolled.total

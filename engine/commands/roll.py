"""Dice rolls outside the game's rules: rolling them here, or recording those made on another tabletop."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.base.fields import Name, Text
from rollwright.engine.base.limits import MAX_DRAWN_DICE, MAX_MESSAGE, MAX_SIDES, MAX_TOTAL
from rollwright.engine.base.refusal import Refusal, illegal, invalid
from rollwright.engine.decide.free_rolls import read_at, roll_formula
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.notation import Dialect, parse_sum
from rollwright.events.audience import ALL, GM
from rollwright.events.catalogue import DiceRolled, Recorded, RollTotalled

Audience = Literal["all", "gm", "blind"]
LongText = Annotated[str, Meta(max_length=MAX_MESSAGE)]


class Roll(Command, frozen=True, tag="roll"):
    """Roll any dice, such as 2d6+3 or 4d6kh3.

    `audience` says who sees the roll: `all`, `gm` (you and the GM) or `blind` (only the GM). `dialect` chooses Foundry
    or Roll20 notation. If neither the roll nor the table sets one, `expr` must mean the same in both.
    """

    expr: str
    dialect: Dialect | None = None
    label: Text = ""
    audience: Audience = "all"

    def decide(self, table: Referee) -> None:
        try:
            dice = parse_sum(self.expr)
        except Refusal:
            formula = read_at(table, self.expr, self.dialect)
            roll_formula(table, formula, "roll", self.label, audience_for(table, self.audience))
            return
        audience = audience_for(table, self.audience)
        total = dice.total(lambda count, sides: table.roll("roll", count, sides, audience))
        table.emit(audience, RollTotalled(str(dice), total, self.label, seat=table.named_seat))


class OutsideDice(Struct, frozen=True, forbid_unknown_fields=True):
    """Dice of one size that were rolled on another tabletop."""

    sides: Annotated[int, Meta(ge=1, le=MAX_SIDES)]
    faces: Annotated[tuple[int, ...], Meta(min_length=1, max_length=MAX_DRAWN_DICE)]


class OutsideRoll(Struct, frozen=True, forbid_unknown_fields=True):
    """A roll that was made on another tabletop, with its total and its dice."""

    expr: LongText
    total: Annotated[int, Meta(ge=-MAX_TOTAL, le=MAX_TOTAL)] | Annotated[str, Meta(pattern=r"^-?\d{1,16}\.\d{1,30}$")]
    label: Text = ""
    dice: tuple[OutsideDice, ...] = ()


class Record(Command, frozen=True, tag="record"):
    """Copy a message or roll from another tabletop into the log. Its dice are marked as imported and unverified."""

    origin: Dialect
    who: Name
    text: LongText = ""
    rolls: tuple[OutsideRoll, ...] = ()
    time: Text = ""
    audience: Audience = "all"

    def decide(self, table: Referee) -> None:
        audience = audience_for(table, self.audience)
        table.emit(audience, Recorded(self.origin, self.who, table.named_seat, self.text, self.time))
        for index, roll in enumerate(self.rolls):
            for dice in roll.dice:
                if not all(1 <= face <= dice.sides for face in dice.faces):
                    raise invalid(f"a d{dice.sides} shows 1 to {dice.sides}", "rolls", index, "dice")
                table.emit(audience, DiceRolled("roll", dice.sides, dice.faces, "imported"))
            table.emit(audience, RollTotalled(roll.expr, roll.total, roll.label, dialect=self.origin, by=self.who))


def audience_for(table: Referee, asked: Audience) -> str:
    if asked != "all" and not table.has_gm:
        raise illegal(NO_GM, "Nothing can be secret at a table with no GM; let everyone see it")
    return {"all": ALL, "gm": table.seat, "blind": GM}[asked]

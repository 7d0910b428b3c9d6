"""A free roll, outside the game's rules."""

from typing import Literal

from rollwright.engine.core_rules import NO_GM
from rollwright.engine.fields import Text
from rollwright.engine.notation import parse_sum
from rollwright.engine.referee import Referee
from rollwright.engine.refusal import illegal
from rollwright.engine.system import Command
from rollwright.events.audience import ALL, GM
from rollwright.events.catalogue import RollTotalled

Dialect = Literal["foundry", "roll20"]


class Roll(Command, frozen=True, tag="roll"):
    """Roll a sum such as 2d6+1 for `all`, for the roller and the `gm`, or `blind`, for the GM alone.

    A sum means the same in both dialects.
    """

    expr: str
    dialect: Dialect | None = None
    label: Text = ""
    audience: Literal["all", "gm", "blind"] = "all"

    def decide(self, table: Referee) -> None:
        dice = parse_sum(self.expr)
        if self.audience != "all" and not table.has_gm:
            raise illegal(NO_GM, "Every roll is open at a table with no GM")
        audience = {"all": ALL, "gm": table.seat, "blind": GM}[self.audience]
        total = dice.total(lambda count, sides: table.roll("roll", count, sides, audience))
        table.emit(audience, RollTotalled(str(dice), total, self.label, seat=table.seat))

"""A weapon's profile."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import DiceSum, Name, Refusal, Text, parse_sum
from rollwright.engine.systems.onlywar.words import Category, DamageType, Quality, Upgrade, slug

MAX_DAMAGE_DICE = 20

Amount = Annotated[int, Meta(ge=0, le=100_000)]
Rate = Annotated[int, Meta(ge=0, le=100)]


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    """`semi` and `full` are rates of fire, 0 for none, and `reload` is in half actions.

    Without a `clip` it never runs dry, and without a `group` it needs no training.
    """

    category: Category
    damage: Text | Amount
    damage_type: DamageType = DamageType.IMPACT
    group: Name | None = None
    penetration: Amount = 0
    range: Amount = 0
    single: bool = True
    semi: Rate = 0
    full: Rate = 0
    clip: Amount = 0
    reload: Rate = 2
    qualities: tuple[Quality, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()

    def __post_init__(self) -> None:
        try:
            dice = self.dice
        except Refusal as refusal:
            raise ValueError(f"damage: {refusal.message}") from None
        if any(each.sign < 0 for each in dice.dice) or sum(each.number for each in dice.dice) > MAX_DAMAGE_DICE:
            raise ValueError(f"damage: it may add up to {MAX_DAMAGE_DICE} dice, and subtract none")
        force_setattr(self, "damage", str(dice))
        force_setattr(self, "group", self.group and slug(self.group))

    @property
    def dice(self) -> DiceSum:
        return parse_sum(str(self.damage))

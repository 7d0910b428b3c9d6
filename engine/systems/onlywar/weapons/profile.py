"""A weapon's profile, as written on a sheet or in the armoury."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import AbilityNames, DiceSum, Refusal, Text, Word, name_key, parse_sum
from rollwright.engine.systems.onlywar.character.terms import Category, Craftsmanship, DamageType
from rollwright.engine.systems.onlywar.weapons.printed import from_printed
from rollwright.engine.systems.onlywar.weapons.qualities import Quality, ratings

MAX_DAMAGE_DICE = 20

Amount = Annotated[int, Meta(ge=0, le=100_000)]
Rate = Annotated[int, Meta(ge=0, le=100)]


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon's profile.

    `semi` and `full` are rates of fire, or 0 if it lacks that mode. `reload` is in half actions. Without a `clip` it
    never runs out, and without a `group` it needs no training. Write a quality's rating as in `Blast (3)`. You can
    also give the printed columns `class`, `rof`, `dam`, `pen`, `rld` and `special`.
    """

    __aliases__ = {
        "class": "category",
        "type": "damage_type",
        "wt": "weight",
        "pen": "penetration",
        "special": "qualities",
    }

    category: Category
    damage: Text | Amount
    damage_type: DamageType = DamageType.IMPACT
    group: Word | None = None
    penetration: Amount = 0
    range: Amount = 0
    single: bool = True
    semi: Rate = 0
    full: Rate = 0
    clip: Amount = 0
    reload: Rate = 2
    qualities: AbilityNames = ()
    upgrades: AbilityNames = ()
    min_range: Amount = 0
    craftsmanship: Craftsmanship = Craftsmanship.COMMON
    weight: Text = ""
    availability: Text = ""

    @classmethod
    def from_typed(cls, typed: dict[str, Any]) -> dict[str, Any]:
        return from_printed(typed)

    def __post_init__(self) -> None:
        try:
            dice = self.dice
        except Refusal as refusal:
            raise ValueError(f"damage: {refusal.message}") from None
        if any(each.sign < 0 for each in dice.dice) or sum(each.number for each in dice.dice) > MAX_DAMAGE_DICE:
            raise ValueError(f"damage: use at most {MAX_DAMAGE_DICE} dice, and do not subtract any")
        force_setattr(self, "damage", str(dice))

    @property
    def dice(self) -> DiceSum:
        return parse_sum(str(self.damage))

    @property
    def is_melee(self) -> bool:
        return self.category is Category.MELEE

    @property
    def abilities(self) -> tuple[str, ...]:
        """Its qualities, its upgrades and any unusual craftsmanship."""
        made = () if self.craftsmanship is Craftsmanship.COMMON else (f"{self.craftsmanship}_craftsmanship",)
        return self.qualities + self.upgrades + made

    def has(self, quality: Quality) -> bool:
        return name_key(quality) in ratings(self.qualities + self.upgrades)

    def rating(self, quality: Quality) -> int:
        return ratings(self.qualities + self.upgrades).get(name_key(quality), 0)

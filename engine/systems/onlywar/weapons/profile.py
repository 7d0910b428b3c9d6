"""A weapon's profile, as written on a sheet or in the armoury."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import AbilityNames, DiceSum, Refusal, Text, Word, name_key, parse_sum
from rollwright.engine.systems.onlywar.abilities import BUNDLED
from rollwright.engine.systems.onlywar.character.terms import Category, Craftsmanship, DamageType
from rollwright.engine.systems.onlywar.weapons.printed import from_printed
from rollwright.engine.systems.onlywar.weapons.qualities import Quality, ratings

MAX_DAMAGE_DICE = 20
_SIGHTS = {key for key, ability in BUNDLED.items() if ability.kind == "sight"}

Amount = Annotated[int, Meta(ge=0, le=100_000)]
Rate = Annotated[int, Meta(ge=0, le=100)]


class Load(Struct, frozen=True, forbid_unknown_fields=True):
    """A grenade, missile or shell that a launcher fires. It takes the same printed columns as a weapon."""

    __aliases__ = {"type": "damage_type", "pen": "penetration", "special": "qualities"}

    damage: Text | Amount = 0
    damage_type: DamageType = DamageType.EXPLOSIVE
    penetration: Amount = 0
    qualities: AbilityNames = ()

    @classmethod
    def from_typed(cls, typed: dict[str, Any]) -> dict[str, Any]:
        return from_printed(typed)

    def __post_init__(self) -> None:
        force_setattr(self, "damage", _checked_damage(self.damage))


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon's profile.

    `semi` and `full` are rates of fire, or 0 if it lacks that mode. `reload` is in half actions. Without a `clip` it
    never runs out, and without a `group` it needs no training. Write a quality's rating as in `Blast (3)`. You can
    also give the printed columns `class`, `rof`, `dam`, `pen`, `rld` and `special`.

    A launcher fires one of its `loads`, and a gun one of its kinds of special `ammunition`. It starts with the load
    that is first in the alphabet, or the ammunition that is listed first.
    Without `spare_clips`, it can be reloaded any number of times.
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
    loads: Annotated[dict[Word, Load], Meta(max_length=20)] = {}
    ammunition: AbilityNames = ()
    spare_clips: Amount | None = None

    @classmethod
    def from_typed(cls, typed: dict[str, Any]) -> dict[str, Any]:
        return from_printed(typed)

    def __post_init__(self) -> None:
        force_setattr(self, "damage", _checked_damage(self.damage))
        if len(sights := [name for name in self.upgrades if name in _SIGHTS]) > 1:
            raise ValueError(f"upgrades: a gun takes one sight, and this has {len(sights)}")

    @property
    def dice(self) -> DiceSum:
        return parse_sum(str(self.damage))

    @property
    def is_melee(self) -> bool:
        return self.category is Category.MELEE

    @property
    def is_harmless(self) -> bool:
        """Whether it does no damage, as a smoke grenade does not."""
        return self.damage == "0" and not self.is_melee and bool(self.radius)

    @property
    def radius(self) -> int:
        """The metres that its blast, cloud or field reaches from where it lands."""
        return max(self.rating(Quality.BLAST), self.rating(Quality.HAYWIRE), -(self.rating(Quality.SMOKE) // -2))

    @property
    def is_blast(self) -> bool:
        return self.has(Quality.BLAST) or self.has(Quality.HAYWIRE) or self.has(Quality.SMOKE)

    @property
    def abilities(self) -> tuple[str, ...]:
        """Its qualities, its upgrades and any unusual craftsmanship."""
        made = () if self.craftsmanship is Craftsmanship.COMMON else (f"{self.craftsmanship}_craftsmanship",)
        return self.qualities + self.upgrades + made

    def has(self, quality: Quality) -> bool:
        return name_key(quality) in ratings(self.qualities + self.upgrades)

    def rating(self, quality: Quality) -> int:
        return ratings(self.qualities + self.upgrades).get(name_key(quality), 0)


def _checked_damage(damage: str | int) -> str:
    try:
        dice = parse_sum(str(damage))
    except Refusal as refusal:
        raise ValueError(f"damage: {refusal.message}") from None
    if any(each.sign < 0 for each in dice.dice) or sum(each.number for each in dice.dice) > MAX_DAMAGE_DICE:
        raise ValueError(f"damage: use at most {MAX_DAMAGE_DICE} dice, and do not subtract any")
    return str(dice)

"""A hit on its way in, whatever dealt it and whatever it lands on."""

from typing import NamedTuple

from rollwright.engine import Damage, Rule
from rollwright.engine.systems.onlywar.character.terms import DamageType, Facing

ARMOUR = Rule("onlywar.armour", "Armour", "The armour of the location, less penetration, comes off a hit.")
FURY = Rule(
    "onlywar.righteous-fury",
    "Righteous Fury",
    "On a natural 10 for damage, a hit that wounds also has the critical effect of 1d5, and one that would not "
    "does 1 damage.",
)


class Hit(NamedTuple):
    """`fury` is the rule behind its Righteous Fury. A `penetration` of None ignores armour, and `raw` all else."""

    damage: Damage
    damage_type: DamageType
    location: str
    penetration: int | None = 0
    facing: Facing = Facing.FRONT
    felling: int = 0
    fury: Rule | None = None
    meets_cover: bool = False
    crack_shot: bool = False
    raw: bool = False


def pierced(armour: int, penetration: int) -> tuple[int, str]:
    """What armour takes off a hit, and the label for that step."""
    spent = min(armour, penetration)
    return spent - armour, f"{armour} less penetration {spent}" if spent else ""

"""The record of one hit, which is the same for any source of damage and any target."""

from typing import NamedTuple

from rollwright.engine import Damage, Rule
from rollwright.engine.systems.onlywar.character.terms import DamageType, Facing

ARMOUR = Rule(
    "onlywar.armour",
    "Armour",
    "A hit's damage is reduced by the armour at its location, minus the weapon's penetration.",
)
FURY = Rule(
    "onlywar.righteous-fury",
    "Righteous Fury",
    "When a damage die shows a natural 10, a hit that does damage also causes the critical effect of level 1d5. A hit "
    "that would do no damage does 1 instead.",
)


class Hit(NamedTuple):
    """One hit, before cover, armour and Toughness are taken off.

    `fury` is the rule that gave it Righteous Fury, if any. A `penetration` of None ignores armour and cover. `raw` also
    ignores Toughness and anything else that would change the damage.
    """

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


def armour_step(armour: int, penetration: int) -> tuple[int, str]:
    """The damage step for armour after penetration: its value, which is 0 or negative, and its label."""
    spent = min(armour, penetration)
    return spent - armour, f"{armour} less penetration {spent}" if spent else ""

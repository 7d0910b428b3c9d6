"""The record of one hit, which is the same for any source of damage and any target."""

from typing import Any, NamedTuple

from rollwright.engine import Damage, Piece, Rule, Situation, Stat
from rollwright.engine.systems.onlywar.abilities import with_words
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
    ignores Toughness and anything else that would change the damage. `situation` is set for a hit from a weapon.
    """

    damage: Damage
    damage_type: DamageType
    location: str
    penetration: int | None = 0
    facing: Facing = Facing.FRONT
    felling: int = 0
    fury: Rule | None = None
    meets_cover: bool = False
    situation: Situation | None = None
    raw: bool = False


def on_hit(situation: Situation, damage_type: DamageType, location: str) -> Situation:
    """The situation with the hit's damage type and location added to `using`. A hit to `left_arm` is also `arm`."""
    return situation._replace(using=(*situation.using, damage_type, location, location.rpartition("_")[2]))


def armour_against(hit: Hit, target: Piece[Any], worn: int) -> int:
    """The target's worn and natural armour, after abilities."""
    natural = defence_stat("natural_armour", hit, target, 0)
    return max(0, defence_stat("armour", hit, target, worn + natural, "armoured" if worn else "unarmoured"))


def defence_stat(name: str, hit: Hit, target: Piece[Any], base: int, *words: str) -> int:
    """One of the target's stats against this hit. Each change to it is logged as a damage step of 0."""
    situation = (hit.situation or on_hit(Situation(), hit.damage_type, hit.location)).reversed()
    source = None if hit.damage.source is target else hit.damage.source
    stat = Stat(name, target, base, source, with_words(target.table, situation, *words))
    hit.damage.explain(stat, using=target)
    return stat.value


def armour_step(armour: int, penetration: int) -> tuple[int, str]:
    """The damage step for armour after penetration: its value, which is 0 or negative, and its label."""
    spent = min(armour, penetration)
    return spent - armour, f"{armour} less penetration {spent}" if spent else ""

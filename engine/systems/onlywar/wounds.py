"""Damage taken, and what it does to a character."""

from typing import TYPE_CHECKING

from rollwright.engine import Rule
from rollwright.engine.systems.onlywar.words import DamageType, Location, spoken

if TYPE_CHECKING:
    from rollwright.engine.systems.onlywar.sheets import Fighter

WOUNDS = Rule("onlywar.wounds", "Wounds", "Damage counts up, and whatever exceeds Wounds is critical damage.")
DEATH = Rule(
    "onlywar.death",
    "Death",
    "A hit kills once critical damage reaches 6 to 10, by its type and location. The dead take no actions.",
)

_DEAD_AT = {
    DamageType.ENERGY: {"head": 8, "body": 9, "arm": 10, "leg": 10},
    DamageType.EXPLOSIVE: {"head": 6, "body": 8, "arm": 8, "leg": 8},
    DamageType.IMPACT: {"head": 8, "body": 9, "arm": 9, "leg": 9},
    DamageType.RENDING: {"head": 8, "body": 9, "arm": 9, "leg": 9},
}


def suffer(target: "Fighter", amount: int, damage_type: DamageType, location: Location) -> None:
    if not amount:
        target.tell("unharmed", f"is unharmed by a hit to the {spoken(location)}", WOUNDS)
        return
    target.tell("wounded", f"is wounded in the {spoken(location)}", WOUNDS)
    target.set_track("damage", target.track("damage") + amount, WOUNDS)
    show_damage(target)
    if (critical := critical_damage(target)) > 0:
        target.note("critical", f"is at critical level {critical}: {damage_type}, {location.part}", WOUNDS)
    if critical >= _DEAD_AT[damage_type][location.part]:
        target.gain("dead", DEATH)


def critical_damage(piece: "Fighter") -> int:
    return max(0, piece.track("damage") - piece.sheet.wounds)


def show_damage(piece: "Fighter") -> None:
    """Conditions are public, so they tell players what an enemy's secret track would."""
    for condition, amount in (
        ("damaged", piece.track("damage")),
        ("critically_damaged", critical_damage(piece)),
    ):
        if amount > 0:
            piece.gain(condition, WOUNDS)
        else:
            piece.lose(condition, WOUNDS)

"""Attacks that need no turn: on one who flees or leaves melee, and from overwatch."""

from rollwright.engine import Moment, Rule
from rollwright.engine.systems.onlywar.actions import OVERWATCH
from rollwright.engine.systems.onlywar.arms import arm_of
from rollwright.engine.systems.onlywar.engagement import ENGAGED
from rollwright.engine.systems.onlywar.modes import Mode
from rollwright.engine.systems.onlywar.movement import FLEE
from rollwright.engine.systems.onlywar.sheets import Fighter, Target


def opening(attacker: Fighter, target: Target, weapon: str, mode: Mode) -> Rule | None:
    """The rule that gives this attack for free."""
    if f"opening:{target.id}" in attacker.facts and mode is Mode.STANDARD and arm_of(attacker, weapon).weapon.is_melee:
        return ENGAGED
    if attacker.has("overwatch") and attacker.facts.get("overwatch", tuple[str, str]) == (weapon, mode):
        return OVERWATCH
    if target.has("exposed") and f"free_round:{target.id}" not in attacker.facts:
        return FLEE
    return None


def take_opening(attacker: Fighter, target: Target, rule: Rule) -> None:
    attacker.tell("free_attack", "takes a free attack on", rule, target)
    if rule is ENGAGED:
        attacker.facts.clear(f"opening:{target.id}")
    elif rule is FLEE:
        attacker.facts.set(f"free_round:{target.id}", "taken", Moment.COMBAT_END, about=target.id)

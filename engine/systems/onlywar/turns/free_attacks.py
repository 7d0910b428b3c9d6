"""Attacks that cost no action: against someone who leaves melee, and from overwatch.

In version 1 of the rules, the free round against a fleeing character was also a single free attack, with an optional
half aim before it. That code stays so that old logs replay. Today's rule is in movement/free_round.py.
"""

from rollwright.engine import GM, Moment, Rule
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.movement.free_round import AIMED, FLEE, FLEEING_AS_WRITTEN, TAKEN
from rollwright.engine.systems.onlywar.turns.actions import HALF, OVERWATCH
from rollwright.engine.systems.onlywar.turns.engagement import ENGAGED
from rollwright.engine.systems.onlywar.weapons.modes import PROFILES, Mode
from rollwright.engine.systems.onlywar.weapons.wielded import find_weapon


def free_attack_rule(attacker: Fighter, target: Target, weapon: str, mode: Mode) -> Rule | None:
    """The rule that makes this attack free, or None if it is not."""
    facts = attacker.facts
    if f"opening:{target.id}" in facts and mode is Mode.STANDARD and find_weapon(attacker, weapon).weapon.is_melee:
        return ENGAGED
    if attacker.has("overwatch") and facts.get("overwatch", tuple[str, str]) == (weapon, mode):
        triggered = target.is_acting and not attacker.is_acting and f"fired_on:{target.id}" not in facts
        if triggered or attacker.table.seat == GM or not attacker.table.in_combat:
            return OVERWATCH
    if attacker.table.has_fix(FLEEING_AS_WRITTEN):
        return None
    used = facts.get(f"free_round:{target.id}", str)
    has_half_only = used == AIMED or attacker.has("pinned") or attacker.has("hampered")
    if target.has("exposed") and used != TAKEN and not (has_half_only and PROFILES[mode].halves > HALF):
        return FLEE
    return None


def use_free_attack(attacker: Fighter, target: Target, rule: Rule) -> None:
    attacker.tell("free_attack", "takes a free attack on", rule, target)
    if rule is ENGAGED:
        attacker.facts.clear(f"opening:{target.id}")
    elif rule is OVERWATCH:
        attacker.facts.set(f"fired_on:{target.id}", True, Moment.TURN_START, about=target.id)
    else:
        attacker.facts.set(f"free_round:{target.id}", TAKEN, Moment.COMBAT_END, about=target.id)


def fugitive_to_aim_at(shooter: Fighter) -> Target | None:
    """Version 1 only: a fleeing character against whom the shooter has not yet used any of its free round."""
    if shooter.table.has_fix(FLEEING_AS_WRITTEN):
        return None
    if shooter.is_acting or not shooter.table.in_combat or shooter.has("pinned") or shooter.has("hampered"):
        return None
    fugitives = (each for each in shooter.table.pieces() if each.has("exposed") and not each.hidden)
    return next(
        (each for each in fugitives if each is not shooter and f"free_round:{each.id}" not in shooter.facts), None
    )


def aim_at_fugitive(shooter: Fighter, fugitive: Target) -> None:
    shooter.facts.set(f"free_round:{fugitive.id}", AIMED, Moment.COMBAT_END, about=fugitive.id)

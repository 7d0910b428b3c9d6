"""Carrying out a move, with its Disengage and Climb checks."""

from fractions import Fraction
from math import ceil

from rollwright.engine import Rule
from rollwright.engine.systems.skirmish.attacks.dice import roll_attribute
from rollwright.engine.systems.skirmish.attacks.melee import strike, strongest_melee_weapon
from rollwright.engine.systems.skirmish.board.layout import DECLARED, MEASUREMENT, clear_declared_contact
from rollwright.engine.systems.skirmish.board.lengths import half_mm
from rollwright.engine.systems.skirmish.board.routes import CLIMB, FREE_CLIMB, Route
from rollwright.engine.systems.skirmish.game.conditions import ActionKind, damage_allows, is_out
from rollwright.engine.systems.skirmish.game.defaults import CHECKS
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece

DISENGAGE = Rule(
    "skirmish.disengage",
    "Disengaging",
    "If the unit fails its Initiative check, each enemy in contact strikes with its strongest melee weapon, if it has "
    "one. The action continues if the unit survives and its damage state still allows it.",
)

MOVE_CHECKS = ("disengage", "climb", "power", "damage")


def travel(unit: UnitPiece, route: Route, action: ActionKind) -> bool:
    """Make the move, and return whether the unit arrives."""
    outcome, rule = ("declared", DECLARED) if route.declared else ("measured", MEASUREMENT)
    unit.tell(outcome, route.description, rule)
    if route.leaves and not _disengages(unit, route, action):
        return False
    per_check = half_mm(CHECKS(unit.table).climb_per_check)
    checks = ceil(Fraction(route.climb, per_check)) if route.climb >= FREE_CLIMB else 0
    if not all(roll_attribute(unit, "climb", "initiative", 12, CLIMB) for _ in range(checks)):
        unit.tell("stayed", "fails the climb and stays at the bottom", CHECKS.rule(unit.table))
        return False
    clear_declared_contact(unit)
    if route.end:
        unit.move_to(route.end.position)
    return True


def _disengages(unit: UnitPiece, route: Route, action: ActionKind) -> bool:
    """Roll to disengage and resolve any enemy strikes. Return whether the unit can carry on with its action."""
    if roll_attribute(unit, "disengage", "initiative", CHECKS(unit.table).disengage, CHECKS.rule(unit.table)):
        unit.tell("disengaged", "disengages", DISENGAGE)
        return True
    unit.tell("exposed", "fails to disengage cleanly", DISENGAGE)
    for enemy in route.leaves:
        if (weapon := strongest_melee_weapon(enemy)) and damage_allows(enemy, ActionKind.STRIKE) and not is_out(unit):
            strike(enemy, unit, weapon, "disengage")
    if not damage_allows(unit, action):
        unit.tell("stopped", f"can no longer {action}", DISENGAGE)
    return damage_allows(unit, action)

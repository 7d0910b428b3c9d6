"""Carrying out a move, with the checks on the way."""

from rollwright.engine import Rule
from rollwright.engine.systems.skirmish.attacks.dice import roll_against
from rollwright.engine.systems.skirmish.attacks.melee import strike, strongest
from rollwright.engine.systems.skirmish.board.layout import DECLARED, MEASUREMENT, break_away
from rollwright.engine.systems.skirmish.board.lengths import exact
from rollwright.engine.systems.skirmish.board.routes import CLIMB, FREE_CLIMB, Route
from rollwright.engine.systems.skirmish.game.conditions import Deed, is_out, may
from rollwright.engine.systems.skirmish.game.defaults import CHECKS
from rollwright.engine.systems.skirmish.game.sheets import Figure

DISENGAGE = Rule(
    "skirmish.disengage",
    "Disengaging",
    "If the unit fails its Initiative check, each enemy in contact strikes with its strongest melee weapon, if it has "
    "one. The action goes on if the unit survives and its state allows.",
)

MOVE_CHECKS = ("disengage", "climb", "power", "damage")


def travel(unit: Figure, route: Route, deed: Deed) -> bool:
    """Whether it arrives."""
    outcome, rule = ("declared", DECLARED) if route.declared else ("measured", MEASUREMENT)
    unit.tell(outcome, route.told, rule)
    if route.leaves and not _disengages(unit, route, deed):
        return False
    checks = -(route.climb // -exact(CHECKS(unit.table).climb_per_check)) * (route.climb >= FREE_CLIMB)
    if not all(roll_against(unit, "climb", "initiative", 12, CLIMB) for _ in range(checks)):
        unit.tell("stayed", "fails the climb and stays at the bottom", CHECKS.rule(unit.table))
        return False
    break_away(unit)
    if route.end:
        unit.move_to(route.end.position)
    return True


def _disengages(unit: Figure, route: Route, deed: Deed) -> bool:
    if roll_against(unit, "disengage", "initiative", CHECKS(unit.table).disengage, CHECKS.rule(unit.table)):
        unit.tell("disengaged", "disengages", DISENGAGE)
        return True
    unit.tell("exposed", "fails to disengage cleanly", DISENGAGE)
    for enemy in route.leaves:
        if (weapon := strongest(enemy)) and may(enemy, Deed.STRIKE) and not is_out(unit):
            strike(enemy, unit, weapon, "disengage")
    if not may(unit, deed):
        unit.tell("stopped", f"can no longer {deed}", DISENGAGE)
    return may(unit, deed)

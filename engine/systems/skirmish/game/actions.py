"""Counting actions: how many a side has in its turn, and how many of those one unit may take."""

from rollwright.engine import GM, Moment, Referee
from rollwright.engine.systems.skirmish.board.layout import side_of, units
from rollwright.engine.systems.skirmish.game.conditions import ActionKind, refuse_if_too_damaged
from rollwright.engine.systems.skirmish.game.defaults import GAME
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece


def take_action(unit: UnitPiece, action: ActionKind) -> None:
    """Check that the unit may take this action. During a game, also spend one of its side's actions."""
    table = unit.table
    refuse_if_too_damaged(unit, action)
    if not unit.is_acting:
        return
    game, rule = GAME(table), GAME.rule(table)
    left, taken = table.facts.get("actions", int) or 0, (unit.facts.get("actions", int) or 0) + 1
    if left <= 0:
        table.refuse_or_override(unit, rule, f"{unit.name}'s side has no actions left this turn")
    elif taken > (game.actions_when_tired if "was_tired" in unit.facts else game.actions_per_unit):
        table.refuse_or_override(unit, rule, f"{unit.name} has already taken all its actions this turn")
    set_actions(table, side_of(unit), max(0, left - 1))
    unit.facts.set("actions", taken, until=Moment.TURN_END)
    if taken >= game.actions_per_unit > game.actions_when_tired:
        unit.gain("tired", rule)


def set_actions(table: Referee, side: str, actions: int) -> bool:
    """Store how many actions the side has left, and return whether that number is public.

    It comes from the units' points, so it is secret if any of the side's visible units has a closed sheet.
    """
    public = all(unit.sheet_audience != GM for unit in units(table) if side_of(unit) == side and not unit.hidden)
    table.facts.set("actions", actions, until=Moment.COMBAT_END, public=public)
    return public

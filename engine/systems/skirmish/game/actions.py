"""The actions that a side has in its turn, and how many of them one unit may take."""

from rollwright.engine import GM, Moment, Referee
from rollwright.engine.systems.skirmish.board.layout import side_of, units
from rollwright.engine.systems.skirmish.game.conditions import Deed, refuse_unless_it_may
from rollwright.engine.systems.skirmish.game.defaults import GAME
from rollwright.engine.systems.skirmish.game.sheets import Figure


def take_action(unit: Figure, deed: Deed) -> None:
    table = unit.table
    refuse_unless_it_may(unit, deed)
    if not unit.is_acting:
        return
    game, rule = GAME(table), GAME.rule(table)
    left, taken = table.facts.get("actions", int) or 0, (unit.facts.get("actions", int) or 0) + 1
    if left <= 0:
        table.refuse_or_override(unit, rule, f"{unit.name}'s side has no actions left in this turn")
    elif taken > (game.actions_when_tired if "was_tired" in unit.facts else game.actions_per_unit):
        table.refuse_or_override(unit, rule, f"{unit.name} has taken all the actions that it may in this turn")
    set_actions(table, side_of(unit), max(0, left - 1))
    unit.facts.set("actions", taken, until=Moment.TURN_END)
    if taken >= game.actions_per_unit > game.actions_when_tired:
        unit.gain("tired", rule)


def set_actions(table: Referee, side: str, actions: int) -> bool:
    """Whether all may know, as the number comes from the sheets."""
    public = all(unit.sheet_audience != GM for unit in units(table) if side_of(unit) == side and not unit.hidden)
    table.facts.set("actions", actions, until=Moment.COMBAT_END, public=public)
    return public

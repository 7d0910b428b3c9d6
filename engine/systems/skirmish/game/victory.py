"""Deciding when the game ends, and who has won."""

from collections.abc import Sequence

from rollwright.engine import Referee, end_combat
from rollwright.engine.systems.skirmish.board.layout import side_of, sides_in, units
from rollwright.engine.systems.skirmish.game.conditions import damage_state, is_out
from rollwright.engine.systems.skirmish.game.defaults import GAME
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece


def check_victory(table: Referee, time_is_up: bool = False) -> None:
    """End the game and announce the result if only one side is left, or if the last round is over."""
    if table.combat is None:
        return
    order = list(map(table.piece, table.combat.order))
    playing = set(order)
    # Hidden units keep their side in the game. But a side that has only ever had hidden units is not playing.
    alive = {side_of(unit) for unit in units(table) if (unit in playing or unit.hidden) and not is_out(unit)}
    left = [side for side in sides_in(table, order) if side in alive]
    if len(left) > 1 and not time_is_up:
        return
    scores = {side: _score(order, side) for side in left}
    best = [side for side, score in scores.items() if score == max(scores.values())]
    winner, rule = best[0] if len(best) == 1 else None, GAME.rule(table)
    how = "on points" if time_is_up and len(left) > 1 else "as the last side standing"
    table.facts.set("winner", winner, public=True)
    table.tell(
        "won" if winner else "drawn", f"{f'{winner} wins {how}' if winner else 'It is a draw'} ({rule.title})", rule
    )
    end_combat(table)


def _score(order: Sequence[UnitPiece], side: str) -> tuple[int, int]:
    """The points of the enemies that are out of combat, then the total steps of damage on enemies to break a tie."""
    enemies = [unit for unit in order if side_of(unit) != side]
    return sum(unit.sheet.points for unit in enemies if is_out(unit)), sum(map(damage_state, enemies))

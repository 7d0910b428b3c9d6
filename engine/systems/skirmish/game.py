"""A whole game: sides, their turns and phases, the actions in a turn, and the winner."""

from collections.abc import Sequence

from rollwright.engine import ALL, GM, Moment, Referee, Turn, Turns, end_combat, illegal
from rollwright.engine.systems.skirmish.board import side_of, units
from rollwright.engine.systems.skirmish.defaults import GAME
from rollwright.engine.systems.skirmish.fire import ADRIFT, refuse_while_adrift
from rollwright.engine.systems.skirmish.sheets import Figure
from rollwright.engine.systems.skirmish.states import (
    SEVERELY_DAMAGED,
    Deed,
    State,
    is_out,
    refuse_unless_it_may,
    set_state,
    state_of,
)
from rollwright.engine.systems.skirmish.travel import roll_against


class Sides(Turns):
    """The organization and final phases need no choice, so they run by themselves around the combat phase."""

    checks = ("worsening",)

    def arrange(self, table: Referee, order: Sequence[Figure], joining: Sequence[Figure]) -> Sequence[Figure]:
        if "sides" not in table.facts:
            table.facts.set("sides", _line_up(table, joining), until=Moment.COMBAT_END)
        sides = _sides(table, [*order, *joining])
        return sorted([*order, *joining], key=lambda unit: [*sides, side_of(unit)].index(side_of(unit)))

    def next(self, table: Referee, order: Sequence[Figure], last: Turn | None) -> Turn | None:
        sides, before = _sides(table, order), table.facts.get("side", str) if last else None
        if before:
            refuse_while_adrift(table)
            table.tell("final", f"Final phase for {before}", GAME.rule(table))
        later = sides[sides.index(before) + 1 :] if before in sides else sides
        side = next((each for each in later if _able(order, each)), None)
        if side is None:
            return None
        _organize(table, order, side)
        # The order is not told until the first turn has begun, and nobody has won by then.
        if table.combat and table.combat.order:
            check_victory(table)
        return Turn(tuple(unit.id for unit in _able(order, side)), f"combat phase for {side}")

    def can_act(self, piece: Figure) -> bool:
        return not (is_out(piece) or piece.has("surprised"))

    def round_ending(self, table: Referee) -> None:
        played = (table.facts.get("rounds", int) or 0) + 1
        table.facts.set("rounds", played, until=Moment.COMBAT_END)
        check_victory(table, played >= GAME(table).rounds)

    def ended(self, table: Referee) -> None:
        table.facts.clear(ADRIFT)
        for unit in units(table):
            unit.lose("tired", GAME.rule(table))


def take_action(unit: Figure, deed: Deed) -> None:
    table = unit.table
    refuse_unless_it_may(unit, deed)
    if not unit.is_acting:
        return
    game, rule = GAME(table), GAME.rule(table)
    left, taken = table.facts.get("actions", int) or 0, (unit.facts.get("actions", int) or 0) + 1
    if left <= 0:
        table.insist(unit, rule, f"{unit.name}'s side has no actions left in this turn")
    elif taken > (game.actions_when_tired if "was_tired" in unit.facts else game.actions_per_unit):
        table.insist(unit, rule, f"{unit.name} has taken all the actions that it may in this turn")
    _set_actions(table, side_of(unit), max(0, left - 1))
    unit.facts.set("actions", taken, until=Moment.TURN_END)
    if taken >= game.actions_per_unit > game.actions_when_tired:
        unit.gain("tired", rule)


def check_victory(table: Referee, time_is_up: bool = False) -> None:
    if table.combat is None:
        return
    order = list(map(table.piece, table.combat.order))
    # A side that still has units in hiding is not beaten, but one that has never shown itself is not playing.
    alive = {side_of(unit) for unit in units(table) if (unit in order or unit.hidden) and not is_out(unit)}
    left = [side for side in _sides(table, order) if side in alive]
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


def _line_up(table: Referee, pieces: Sequence[Figure]) -> list[str]:
    rule = GAME.rule(table)
    sides = list(dict.fromkeys(side_of(unit) for unit in pieces if not (is_out(unit) or unit.hidden)))
    if len(sides) < 2:
        raise illegal(rule, "A game needs units on two sides")
    if any(unit.at for unit in pieces) and (late := [unit for unit in pieces if not (unit.at or is_out(unit))]):
        raise illegal(rule, f"{late[0].name} is not deployed; give every unit a position, or none")
    refuse_while_adrift(table)
    table.facts.clear("winner")
    if GAME(table).first == "listed":
        return sides
    faces = 6 if 6 % len(sides) == 0 else len(sides)
    first = (table.roll("initiative", 1, faces, ALL)[0] - 1) * len(sides) // faces
    return sides[first:] + sides[:first]


def _sides(table: Referee, order: Sequence[Figure]) -> list[str]:
    """A side that arrives during the game goes last."""
    seen = (side_of(unit) for unit in order if not unit.hidden)
    return list(dict.fromkeys([*(table.facts.get("sides", list[str]) or ()), *seen]))


def _able(order: Sequence[Figure], side: str) -> list[Figure]:
    return [unit for unit in order if side_of(unit) == side and not is_out(unit)]


def _organize(table: Referee, order: Sequence[Figure], side: str) -> None:
    game, rule, own = GAME(table), GAME.rule(table), [unit for unit in order if side_of(unit) == side]
    points = sum(
        unit.sheet.points for unit in own if not unit.hidden and (game.fallen_give_actions or not is_out(unit))
    )
    actions = max(game.least_actions, points // game.points_per_action)
    table.facts.set("side", side, until=Moment.COMBAT_END)
    count = f": {actions} actions ({rule.title})" if _set_actions(table, side, actions) else ""
    table.tell("organization", f"Organization phase for {side}{count}", rule)
    for unit in order:
        if side_of(unit) == side and unit.has("tired"):
            unit.lose("tired", rule)
            unit.facts.set("was_tired", True, until=Moment.TURN_END)
        at_risk = side_of(unit) != side and state_of(unit) is State.SEVERELY_DAMAGED
        if at_risk and not roll_against(unit, "worsening", "resiliency", 12, SEVERELY_DAMAGED):
            set_state(unit, State.OUT_OF_COMBAT, SEVERELY_DAMAGED)


def _set_actions(table: Referee, side: str, actions: int) -> bool:
    """Whether all may know, as the number comes from the sheets."""
    public = all(unit.sheet_audience != GM for unit in units(table) if side_of(unit) == side and not unit.hidden)
    table.facts.set("actions", actions, until=Moment.COMBAT_END, public=public)
    return public


def _score(order: Sequence[Figure], side: str) -> tuple[int, int]:
    """The enemy's points that are out of combat, and for a tie, the damage on all its units."""
    enemies = [unit for unit in order if side_of(unit) != side]
    return sum(unit.sheet.points for unit in enemies if is_out(unit)), sum(map(state_of, enemies))

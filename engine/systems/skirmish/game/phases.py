"""A whole game: the sides' turns and their phases."""

from collections.abc import Sequence

from rollwright.engine import ALL, Moment, Referee, Turn, Turns, illegal
from rollwright.engine.systems.skirmish.attacks.dice import roll_against
from rollwright.engine.systems.skirmish.attacks.fire import ADRIFT, refuse_while_adrift
from rollwright.engine.systems.skirmish.board.layout import side_of, sides_in, units
from rollwright.engine.systems.skirmish.game.actions import set_actions
from rollwright.engine.systems.skirmish.game.conditions import SEVERELY_DAMAGED, State, is_out, set_state, state_of
from rollwright.engine.systems.skirmish.game.defaults import GAME
from rollwright.engine.systems.skirmish.game.sheets import Figure
from rollwright.engine.systems.skirmish.game.victory import check_victory


class Sides(Turns):
    """The organization and final phases need no choice, so they run by themselves around the combat phase."""

    checks = ("worsening",)

    def arrange(self, table: Referee, order: Sequence[Figure], joining: Sequence[Figure]) -> Sequence[Figure]:
        if "sides" not in table.facts:
            table.facts.set("sides", _line_up(table, joining), until=Moment.COMBAT_END)
        sides = sides_in(table, [*order, *joining])
        return sorted([*order, *joining], key=lambda unit: [*sides, side_of(unit)].index(side_of(unit)))

    def next(self, table: Referee, order: Sequence[Figure], last: Turn | None) -> Turn | None:
        sides, before = sides_in(table, order), table.facts.get("side", str) if last else None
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


def _able(order: Sequence[Figure], side: str) -> list[Figure]:
    return [unit for unit in order if side_of(unit) == side and not is_out(unit)]


def _organize(table: Referee, order: Sequence[Figure], side: str) -> None:
    game, rule, own = GAME(table), GAME.rule(table), [unit for unit in order if side_of(unit) == side]
    points = sum(
        unit.sheet.points for unit in own if not unit.hidden and (game.fallen_give_actions or not is_out(unit))
    )
    actions = max(game.least_actions, points // game.points_per_action)
    table.facts.set("side", side, until=Moment.COMBAT_END)
    count = f": {actions} actions ({rule.title})" if set_actions(table, side, actions) else ""
    table.tell("organization", f"Organization phase for {side}{count}", rule)
    for unit in order:
        if side_of(unit) == side and unit.has("tired"):
            unit.lose("tired", rule)
            unit.facts.set("was_tired", True, until=Moment.TURN_END)
        at_risk = side_of(unit) != side and state_of(unit) is State.SEVERELY_DAMAGED
        if at_risk and not roll_against(unit, "worsening", "resiliency", 12, SEVERELY_DAMAGED):
            set_state(unit, State.OUT_OF_COMBAT, SEVERELY_DAMAGED)

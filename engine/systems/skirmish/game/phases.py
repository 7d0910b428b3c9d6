"""Turn order: the sides take turns, and each turn has an organization, a combat and a final phase."""

from collections.abc import Sequence

from rollwright.engine import ALL, Moment, Referee, Turn, Turns, illegal
from rollwright.engine.systems.skirmish.attacks.dice import roll_attribute
from rollwright.engine.systems.skirmish.attacks.fire import PENDING_TEMPLATE, refuse_if_template_pending
from rollwright.engine.systems.skirmish.board.layout import side_of, sides_in, units
from rollwright.engine.systems.skirmish.game.actions import set_actions
from rollwright.engine.systems.skirmish.game.conditions import (
    SEVERELY_DAMAGED,
    DamageState,
    damage_state,
    is_out,
    set_damage_state,
)
from rollwright.engine.systems.skirmish.game.defaults import GAME
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece
from rollwright.engine.systems.skirmish.game.victory import check_victory


class SideTurns(Turns):
    """Gives the turn to one whole side at a time.

    Players make choices only in the combat phase, so the organization and final phases run automatically.
    """

    checks = ("worsening",)

    def arrange(self, table: Referee, order: Sequence[UnitPiece], joining: Sequence[UnitPiece]) -> Sequence[UnitPiece]:
        if "sides" not in table.facts:
            table.facts.set("sides", _order_of_sides(table, joining), until=Moment.COMBAT_END)
        sides = sides_in(table, [*order, *joining])
        return sorted([*order, *joining], key=lambda unit: [*sides, side_of(unit)].index(side_of(unit)))

    def next(self, table: Referee, order: Sequence[UnitPiece], last: Turn | None) -> Turn | None:
        sides, before = sides_in(table, order), table.facts.get("side", str) if last else None
        if before:
            refuse_if_template_pending(table)
            table.tell("final", f"Final phase for {before}", GAME.rule(table))
        later = sides[sides.index(before) + 1 :] if before in sides else sides
        side = next((each for each in later if _units_left(order, each)), None)
        if side is None:
            return None
        _run_organization_phase(table, order, side)
        # A worsening roll can end the game. Before the first turn there is no turn order yet, so skip the check.
        if table.combat and table.combat.order:
            check_victory(table)
        return Turn(tuple(unit.id for unit in _units_left(order, side)), f"combat phase for {side}")

    def can_act(self, piece: UnitPiece) -> bool:
        return not (is_out(piece) or piece.has("surprised"))

    def round_ending(self, table: Referee) -> None:
        played = (table.facts.get("rounds", int) or 0) + 1
        table.facts.set("rounds", played, until=Moment.COMBAT_END)
        check_victory(table, played >= GAME(table).rounds)

    def ended(self, table: Referee) -> None:
        table.facts.clear(PENDING_TEMPLATE)
        for unit in units(table):
            unit.lose("tired", GAME.rule(table))


def _order_of_sides(table: Referee, pieces: Sequence[UnitPiece]) -> list[str]:
    """Check that the game can start, and decide the order in which the sides play."""
    rule = GAME.rule(table)
    sides = list(dict.fromkeys(side_of(unit) for unit in pieces if not (is_out(unit) or unit.hidden)))
    if len(sides) < 2:
        raise illegal(rule, "A game needs units on at least two sides; muster another army first")
    if any(unit.at for unit in pieces) and (late := [unit for unit in pieces if not (unit.at or is_out(unit))]):
        raise illegal(rule, f"{late[0].name} is not deployed; give every unit a position, or none")
    refuse_if_template_pending(table)
    table.facts.clear("winner")
    if GAME(table).first == "listed":
        return sides
    faces = 6 if 6 % len(sides) == 0 else len(sides)
    first = (table.roll("initiative", 1, faces, ALL)[0] - 1) * len(sides) // faces
    return sides[first:] + sides[:first]


def _units_left(order: Sequence[UnitPiece], side: str) -> list[UnitPiece]:
    return [unit for unit in order if side_of(unit) == side and not is_out(unit)]


def _run_organization_phase(table: Referee, order: Sequence[UnitPiece], side: str) -> None:
    """Give the side its actions, update its tired units, and roll for the enemy's severely damaged ones."""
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
        at_risk = side_of(unit) != side and damage_state(unit) is DamageState.SEVERELY_DAMAGED
        if at_risk and not roll_attribute(unit, "worsening", "resiliency", 12, SEVERELY_DAMAGED):
            set_damage_state(unit, DamageState.OUT_OF_COMBAT, SEVERELY_DAMAGED)

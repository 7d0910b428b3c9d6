"""What a leader can tell its Comrade to do, and a sergeant's sweeping orders."""

from collections.abc import Iterable
from enum import StrEnum, auto

from rollwright.engine import Moment, Name, Referee, Word, abilities_of, illegal, invalid
from rollwright.engine.systems.onlywar.abilities import BUNDLED
from rollwright.engine.systems.onlywar.character.characteristics import is_character, leader_of, same_side, score
from rollwright.engine.systems.onlywar.character.conditions import incapacitated_by
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test, skill
from rollwright.engine.systems.onlywar.comrades.cohesion import (
    ORDERS,
    ROUND_ORDERS,
    SWEEPING_ORDERS,
    comrades_of,
    has_help,
    in_cohesion,
)
from rollwright.engine.systems.onlywar.turns.actions import (
    FREE,
    FULL,
    HALF,
    CharacterAction,
    end_of_this_turn,
    take_action,
)
from rollwright.engine.systems.onlywar.weapons.ammunition import reload
from rollwright.engine.systems.onlywar.weapons.wielded import weapon_in_hand


class OrderName(StrEnum):
    """An order. Those after `take_cover` need the ability of the same name."""

    KEEP_UP = auto()
    RANGED_VOLLEY = auto()
    CLOSE_QUARTERS = auto()
    TAKE_COVER = auto()
    LOADER = auto()
    STABILISE = auto()
    PINNING_FIRE = auto()
    FIELD_TREATMENT = auto()
    COVERING_FIRE = auto()
    GET_THEM = auto()
    SNAP_OUT_OF_IT = auto()

    __aliases__ = {
        "reload": "loader", "steady": "stabilise", "stabilize": "stabilise", "take_cover!": "take_cover",
        "get_them!": "get_them", "snap_out_of_it!": "snap_out_of_it",
    }  # fmt: skip


# The orders that help the leader for a turn: the condition that each gives, and the half actions that the Comrade pays.
_HELPING = {
    OrderName.KEEP_UP: ("keep_up", HALF),
    OrderName.RANGED_VOLLEY: ("ranged_volley", HALF),
    OrderName.CLOSE_QUARTERS: ("close_quarters", HALF),
    OrderName.STABILISE: ("steadied", FULL),
    OrderName.PINNING_FIRE: ("pinning_fire", HALF),
    OrderName.FIELD_TREATMENT: ("relaying", HALF),
}
_SWEEPING = (OrderName.COVERING_FIRE, OrderName.GET_THEM, OrderName.SNAP_OUT_OF_IT)


class Order(CharacterAction, frozen=True, kw_only=True, tag="order"):
    """Give an order to your Comrade, or a sweeping order to the squad. A free action.

    The `loader` order needs the `weapon` to reload, and can change its `ammunition`.
    """

    checks = ("test",)
    ends_orders = False

    order: OrderName
    weapon: Name | None = None
    ammunition: Word | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        if self.order in BUNDLED and self.order not in abilities_of(actor):
            ability = BUNDLED[self.order].as_rule()
            table.refuse_or_override(actor, ability, f"{actor.name} needs the {ability.title} ability")
        if (self.order is OrderName.LOADER) != (self.weapon is not None):
            raise invalid("give a weapon for the `loader` order, and leave it out for any other", "weapon")
        take_action(actor, "order", FREE)
        if self.order in _SWEEPING:
            self._sweep(table, actor)
            return
        comrade = self._comrade(actor)
        if self.weapon:
            reload(comrade, weapon_in_hand(actor, self.weapon), self.ammunition)
        elif self.order is OrderName.TAKE_COVER:
            take_action(comrade, self.order, FULL)
            comrade.gain("sheltering", ORDERS, rounds=2)
        else:
            condition, halves = _HELPING[self.order]
            take_action(comrade, self.order, halves)
            comrade.lose("sheltering", ORDERS)
            actor.gain(condition, ORDERS, until=end_of_this_turn(table))

    def _comrade(self, leader: Fighter) -> Fighter:
        """The Comrade who will carry out the order."""
        comrades = [each for each in comrades_of(leader) if not each.hidden or each.owner == leader.owner]
        if not comrades:
            raise illegal(ORDERS, f"{leader.name} has no Comrade")
        comrade = min(comrades, key=lambda each: (_objection(each) or "", not in_cohesion(each)))
        if objection := _objection(comrade):
            raise illegal(ORDERS, f"{comrade.name} is {objection}, and cannot follow orders")
        if self.order not in (OrderName.TAKE_COVER, OrderName.FIELD_TREATMENT) and not in_cohesion(comrade):
            leader.table.refuse_or_override(leader, ORDERS, f"{comrade.name} is out of cohesion", comrade)
        return comrade

    def _sweep(self, table: Referee, actor: Fighter) -> None:
        if "swept" in actor.facts:
            table.refuse_or_override(actor, SWEEPING_ORDERS, f"{actor.name} has given a sweeping order this turn")
        if table.in_combat:
            actor.facts.set("swept", True, until=Moment.TURN_END)
        if self.order is OrderName.COVERING_FIRE:
            _carry_out(actor, self.order)
            return
        ways = [(Characteristic.FELLOWSHIP, skill(actor, "command"))]
        if self.order is OrderName.SNAP_OUT_OF_IT:
            ways.append((Characteristic.STRENGTH, skill(actor, "intimidate")))
        characteristic, trained = max(ways, key=lambda way: score(actor, way[0]) + way[1].value)
        roll_test(table, SweepingOrderTest(piece=actor.id, order=self.order), "test", characteristic, [trained])


class SweepingOrderTest(PendingTest, frozen=True, kw_only=True, tag="ordering"):
    """The Command or Intimidate test for a sweeping order."""

    order: OrderName

    def apply_result(self, table: Referee, result: Result) -> None:
        if result.passed:
            _carry_out(table.piece(self.piece), self.order)
        else:
            table.piece(self.piece).tell("unheeded", "gives an order that nobody heeds", SWEEPING_ORDERS)


def count_down_orders(piece: Target) -> None:
    """Call this when a round ends."""
    for condition in filter(piece.has, ROUND_ORDERS):
        if piece.level(condition) > 1:
            piece.gain(condition, SWEEPING_ORDERS, 1, Moment.COMBAT_END)
        else:
            piece.lose(condition, SWEEPING_ORDERS)


def _carry_out(sergeant: Fighter, order: OrderName) -> None:
    sergeant.tell("ordered", f"gives the order: {BUNDLED[order].title}", SWEEPING_ORDERS)
    for member in _squad(sergeant):
        if order is not OrderName.SNAP_OUT_OF_IT:
            if has_help(member):
                condition = "covered" if order is OrderName.COVERING_FIRE else "get_them"
                member.gain(condition, SWEEPING_ORDERS, 2, Moment.COMBAT_END if sergeant.table.in_combat else None)
        elif leader_of(member):
            for condition in ("routed", "pinned"):
                member.lose(condition, SWEEPING_ORDERS)


def _squad(sergeant: Fighter) -> Iterable[Fighter]:
    characters = [each for each in sergeant.table.pieces() if is_character(each) and not each.has("dead")]
    # Only leaders and Comrades matter, so there is no need to look for the Comrades of anyone else.
    leaders = set(map(leader_of, characters))
    return [each for each in characters if (each in leaders or leader_of(each)) and same_side(sergeant, each)]


def _objection(comrade: Fighter) -> str | None:
    cause = incapacitated_by(comrade)
    return cause[0] if cause else next(filter(comrade.has, ("routed", "pinned")), None)

"""Getting into melee, and the Feint and Knock Down actions."""

from collections.abc import Sequence
from math import ceil

from rollwright.engine import Damage, Length, Moment, Name, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.abilities import FULL_PARTY
from rollwright.engine.systems.onlywar.character.characteristics import bonus
from rollwright.engine.systems.onlywar.character.conditions import DEATH, PINNED
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, DamageType, Location
from rollwright.engine.systems.onlywar.checks.skill_tests import Contest, ContestSide
from rollwright.engine.systems.onlywar.damage.hits import Hit
from rollwright.engine.systems.onlywar.damage.injuries import add_fatigue
from rollwright.engine.systems.onlywar.damage.wounds import wound
from rollwright.engine.systems.onlywar.movement.moving import MOVEMENT, pace_distance, travel
from rollwright.engine.systems.onlywar.movement.prone import prone_rule
from rollwright.engine.systems.onlywar.movement.reach import REACH, too_far
from rollwright.engine.systems.onlywar.turns.actions import (
    AIM,
    ATTACK,
    HALF,
    MOVE,
    CharacterAction,
    actions_spent,
    end_of_this_turn,
    take_action,
)
from rollwright.engine.systems.onlywar.turns.engagement import ENGAGED, engage, engaged_with
from rollwright.engine.systems.onlywar.vehicles.occupants import position_of, refuse_if_vehicle_blocks, vehicle_of
from rollwright.engine.systems.onlywar.weapons.modes import CHARGE
from rollwright.engine.systems.onlywar.weapons.ranges import distance_to

FEINT = Rule(
    "onlywar.feint",
    "Feint",
    "A half action. Winning an opposed WS test means that this turn's standard attack cannot be evaded.",
)
KNOCK_DOWN = Rule(
    "onlywar.knock-down",
    "Knock down",
    "A half action and an opposed Strength test, at +10 after moving. A target who loses falls prone. If it loses by "
    "two degrees or more, it also takes 1d5-3 damage plus the attacker's Strength bonus, and 1 fatigue. An attacker "
    "who loses by two or more falls instead.",
)


class FeintContest(Contest, frozen=True, kw_only=True, tag="feinting"):
    """The opposed Weapon Skill test of a feint."""

    def on_winner(self, table: Referee, first: Fighter, second: Fighter, won: bool, margin: int) -> None:
        if won:
            first.facts.set("feinted", second.id, end_of_this_turn(table), about=second.id)


class KnockDownContest(Contest, frozen=True, kw_only=True, tag="toppling"):
    """The opposed Strength test of a knock-down."""

    def on_winner(self, table: Referee, first: Fighter, second: Fighter, won: bool, margin: int) -> None:
        if won or margin >= 2:
            (second if won else first).gain("prone", prone_rule(table))
        if won and margin >= 2:
            damage = Damage(first, second)
            damage.add(
                KNOCK_DOWN,
                (first.roll("damage", 1, 10, second)[0] + 1) // 2 + bonus(first, Characteristic.STRENGTH) - 3,
            )
            wound(second, Hit(damage, DamageType.IMPACT, Location.BODY))
            add_fatigue(second, 1, KNOCK_DOWN)


class Feint(CharacterAction, frozen=True, kw_only=True, tag="feint"):
    """Feint in melee. If you win, the target cannot evade your standard attack this turn. A half action."""

    checks = ("test", "resist")

    target: Name

    def foes(self) -> Sequence[str]:
        return (self.target,)

    def do(self, table: Referee, actor: Fighter) -> None:
        first, second = contest_sides(actor, self.target, "feint", Characteristic.WEAPON_SKILL, 0)
        FeintContest(piece=actor.id, first=first, second=second).begin(table)


class KnockDown(CharacterAction, frozen=True, kw_only=True, tag="knock_down"):
    """Try to knock an enemy prone. A half action, which counts as your attack for the turn."""

    checks = ("test", "resist", "endure")

    target: Name

    def foes(self) -> Sequence[str]:
        return (self.target,)

    def do(self, table: Referee, actor: Fighter) -> None:
        first, second = contest_sides(
            actor, self.target, ATTACK, Characteristic.STRENGTH, 10 if MOVE in actions_spent(actor) else 0
        )
        second = second.resisting(table, "against_knock_down")
        KnockDownContest(piece=actor.id, first=first, second=second).begin(table)


def close_in(attacker: Fighter, target: Target) -> None:
    """Check that the target is within reach, and engage it."""
    table, distance = attacker.table, distance_to(attacker, target, None)
    if table.in_combat:
        if distance and distance.squared > (2 + max(0, target.sheet.size - 5)) ** 2:
            table.refuse_or_override(attacker, ENGAGED, f"The target is at {distance.label}, out of reach")
        if attacker.has("pinned") and target not in engaged_with(attacker):
            table.refuse_or_override(attacker, PINNED, f"{attacker.name} is pinned, and cannot start a melee")
    engage(attacker, target)


def charge(attacker: Fighter, target: Target, stated: Length | None) -> None:
    distance, most = distance_to(attacker, target, stated), pace_distance(attacker, 3)
    if distance and not 4**2 <= distance.squared <= most**2:
        reach = Length(most).stored()
        raise illegal(CHARGE, f"The target is at {distance.label}, and {attacker.name} charges from 4 to {reach} m")
    # The charge moves the piece, so check the real positions even if the command states a distance.
    if measured := too_far(attacker, attacker.at, position_of(target), ceil(most)):
        attacker.table.refuse_or_override(
            attacker, REACH, f"The target is at {measured.label}, too far to charge", target
        )
    _go_next_to(attacker, target, 3)
    if attacker.table.in_combat and attacker.table.has_fix(FULL_PARTY):
        attacker.gain("charged", CHARGE, until=Moment.TURN_START)


def creep_up(attacker: Fighter, target: Target) -> None:
    """Move next to the target of a sneak attack. In combat, it must be within a full move."""
    table, distance = attacker.table, distance_to(attacker, target, None)
    if engaged_with(attacker):
        table.refuse_or_override(attacker, ENGAGED, f"{attacker.name} is already in melee")
    if table.in_combat and distance and distance.squared > (pace_distance(attacker, 2) + 2) ** 2:
        table.refuse_or_override(attacker, MOVEMENT, f"The target is at {distance.label}, too far to reach this turn")
    if not vehicle_of(attacker):
        _go_next_to(attacker, target, 2)


def _go_next_to(attacker: Fighter, target: Target, half_moves: int) -> None:
    start, end = attacker.at, position_of(target)
    travel(attacker, None, half_moves)
    if start and end and not target.hidden:
        attacker.move_to((*(b - (b > a) + (b < a) for a, b in zip(start[:2], end[:2], strict=True)), *end[2:]))


def contest_sides(
    actor: Fighter, name: str, action: str, characteristic: Characteristic, modifier: int, halves: int = HALF
) -> tuple[ContestSide, ContestSide]:
    """Spend the action and engage the target. Returns the two sides of the opposed test."""
    target = actor.table.find(name, Character)
    if target is actor or target.has("dead"):
        raise illegal(
            DEATH if target.has("dead") else ENGAGED, f"Choose another target: {target.name} is dead or is the attacker"
        )
    refuse_if_vehicle_blocks(actor, target, melee=True)
    take_action(actor, action, halves)
    actor.lose("aiming", AIM)
    close_in(actor, target)
    return ContestSide(actor.id, "test", characteristic, None, modifier), ContestSide(
        target.id, "resist", characteristic
    )

"""What a character may do in an Action Phase."""

from enum import Enum
from typing import ClassVar

from msgspec import Struct

from rollwright.engine import Action, Moment, Referee, Rule, forget_retake, illegal
from rollwright.engine.systems.sr5.attacks.zones import lift_zone
from rollwright.engine.systems.sr5.character.monitors import DEATH, STUN
from rollwright.engine.systems.sr5.character.sheets import Character, Runner
from rollwright.engine.systems.sr5.turns.initiative_score import SURPRISE
from rollwright.engine.systems.sr5.weapons.recoil import RESET, steady

ACTIONS = Rule(
    "sr5.actions",
    "Actions in a phase",
    "An Action Phase is a Free Action and either two Simple Actions or one Complex Action, with at most one attack.",
)
AIM = Rule(
    "sr5.aim",
    "Take aim",
    "A Simple Action gives the next ranged attack +1 die or +1 Accuracy, or both with a smartgun and smartlink, up to "
    "half of Willpower times. Any other action loses it.",
)
DELAY = Rule(
    "sr5.delay",
    "Delayed action",
    "A character may hold its actions and take them later in the Combat Turn, before its next phase, at -1 die.",
)
REPEATED = Rule(
    "sr5.defence.repeated",
    "Repeated defence",
    "-1 for each defence since the defender's last Action Phase, or outside combat since it last acted.",
)


class Cost(Enum):
    """In Simple Actions."""

    FREE = 0
    SIMPLE = 1
    COMPLEX = 2


class Spent(Struct, frozen=True, omit_defaults=True):
    free: int = 0
    simple: int = 0
    attacks: int = 0
    fired: bool = False


class Deed(Action, frozen=True, kw_only=True):
    """Something that a conscious character does."""

    actor_kind = Character
    needs_wits: ClassVar[bool] = True

    def do(self, table: Referee, actor: Runner) -> None:
        raise NotImplementedError

    def interrupts(self, table: Referee, actor: Runner) -> bool:
        return is_late(actor)

    def act(self, table: Referee, actor: Runner) -> None:
        if self.needs_wits or actor.has("dead"):
            refuse_if_down(actor)
        if self.needs_turn and not table.in_combat:
            if actor.has("surprised"):
                table.refuse_or_override(
                    actor, SURPRISE, f"{actor.name} is surprised, and waits for the fight to start"
                )
            catch_breath(actor)
        if self.needs_turn and (actor.is_acting or not table.in_combat):
            actor.lose("surprised", SURPRISE)
        self.do(table, actor)


def catch_breath(piece: Runner) -> None:
    piece.change_track("defences", -piece.track("defences"), REPEATED)


def pause_fire(piece: Runner) -> None:
    """Outside combat, what takes no action in a fight still takes time."""
    if not piece.table.in_combat and piece.table.option(RESET) == "action":
        steady(piece)


def go_prone(piece: Runner, rule: Rule) -> None:
    lift_zone(piece)
    if not piece.has("prone"):
        piece.gain("prone", rule)
    for pace in ("running", "sprinting"):
        piece.lose(pace, rule)


def refuse_if_down(piece: Runner) -> None:
    for condition, rule in (("dead", DEATH), ("unconscious", STUN)):
        if piece.has(condition):
            raise illegal(rule, f"{piece.name} is {condition}")


def is_late(piece: Runner) -> bool:
    """Whether it is taking actions that it delayed."""
    return piece.table.in_combat and piece.has("delaying") and not piece.is_acting


def spent(piece: Runner) -> Spent:
    return piece.facts.get("actions", Spent) or Spent()


def take_action(actor: Runner, cost: Cost, attack: bool = False, firing: bool = False, aiming: bool = False) -> None:
    """An attack keeps its aim until it is rolled."""
    forget_retake(actor)
    if actor.is_acting or is_late(actor):
        _spend(actor, cost, attack, firing)
    if not (attack or aiming):
        lose_aim(actor)
    if cost is not Cost.FREE:
        lift_zone(actor)
        if not firing and (cost is Cost.COMPLEX or actor.table.option(RESET) == "action"):
            steady(actor)


def lose_aim(piece: Runner) -> None:
    piece.lose("aiming", AIM)
    piece.facts.clear("aimed_accuracy")


def _spend(actor: Runner, cost: Cost, attack: bool, firing: bool) -> None:
    old = spent(actor)
    new = Spent(old.free + (cost is Cost.FREE), old.simple + cost.value, old.attacks + attack, old.fired or firing)
    objections = (
        (cost is Cost.FREE and new.free > 1, "has already taken a Free Action in this phase"),
        (cost is not Cost.FREE and new.simple > Cost.COMPLEX.value, "has too little of the phase left for that"),
        (attack and new.attacks > 1, "has already attacked in this phase"),
    )
    for message in [message for holds, message in objections if holds][:1]:
        actor.table.refuse_or_override(actor, ACTIONS, f"{actor.name} {message}")
    actor.facts.set("actions", new, until=Moment.TURN_START)

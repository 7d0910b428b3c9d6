"""Counting the Free, Simple and Complex Actions of an Action Phase."""

from enum import Enum
from typing import ClassVar

from msgspec import Struct

from rollwright.engine import Action, Moment, Referee, Rule, forget_retake, illegal
from rollwright.engine.systems.sr5.attacks.zones import end_zone
from rollwright.engine.systems.sr5.character.monitors import DEATH, STUN
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.turns.initiative_score import SURPRISE
from rollwright.engine.systems.sr5.weapons.recoil import RESET, reset_recoil

ACTIONS = Rule(
    "sr5.actions",
    "Actions in a phase",
    "In an Action Phase, a character has a Free Action and either two Simple Actions or one Complex Action. It can "
    "attack only once.",
)
AIM = Rule(
    "sr5.aim",
    "Take aim",
    "Taking aim is a Simple Action. It gives the next ranged attack +1 die or +1 Accuracy, or both with a smartgun "
    "and smartlink. It can be repeated up to half of Willpower times, rounded up. Any other action loses the bonus.",
)
DELAY = Rule(
    "sr5.delay",
    "Delayed action",
    "A character can delay its actions and take them later in the Combat Turn, before its next phase, at -1 die.",
)
REPEATED = Rule(
    "sr5.defence.repeated",
    "Repeated defence",
    "-1 for each defence that the defender has made since its last Action Phase. Outside combat, the count restarts "
    "whenever it acts.",
)


class ActionCost(Enum):
    """The kind of action that something takes. The value is its cost in Simple Actions."""

    FREE = 0
    SIMPLE = 1
    COMPLEX = 2


class ActionsSpent(Struct, frozen=True, omit_defaults=True):
    """What a character has done so far in its Action Phase. A Complex Action counts as two in `simple`."""

    free: int = 0
    simple: int = 0
    attacks: int = 0
    fired: bool = False


class CharacterAction(Action, frozen=True, kw_only=True):
    """The base class of commands in which a character does something.

    It checks that the character is able to act, and then calls the subclass's `do`.
    """

    actor_kind = Character
    needs_consciousness: ClassVar[bool] = True

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        raise NotImplementedError

    def interrupts(self, table: Referee, actor: CharacterPiece) -> bool:
        return is_acting_after_delay(actor)

    def act(self, table: Referee, actor: CharacterPiece) -> None:
        if self.needs_consciousness or actor.has("dead"):
            refuse_if_down(actor)
        if self.needs_turn and not table.in_combat:
            if actor.has("surprised"):
                table.refuse_or_override(
                    actor, SURPRISE, f"{actor.name} is surprised, and waits for the fight to start"
                )
            reset_defence_penalty(actor)
        if self.needs_turn and (actor.is_acting or not table.in_combat):
            actor.lose("surprised", SURPRISE)
        self.do(table, actor)


def reset_defence_penalty(piece: CharacterPiece) -> None:
    piece.change_track("defences", -piece.track("defences"), REPEATED)


def reset_recoil_outside_combat(piece: CharacterPiece) -> None:
    """Moving or making a test uses no action in a fight. Outside one it takes time, so recoil resets."""
    if not piece.table.in_combat and piece.table.option(RESET) == "action":
        reset_recoil(piece)


def go_prone(piece: CharacterPiece, rule: Rule) -> None:
    end_zone(piece)
    if not piece.has("prone"):
        piece.gain("prone", rule)
    for pace in ("running", "sprinting"):
        piece.lose(pace, rule)


def refuse_if_down(piece: CharacterPiece) -> None:
    for condition, rule in (("dead", DEATH), ("unconscious", STUN)):
        if piece.has(condition):
            raise illegal(rule, f"{piece.name} is {condition}")


def is_acting_after_delay(piece: CharacterPiece) -> bool:
    """Whether the character is now taking the actions that it delayed."""
    return piece.table.in_combat and piece.has("delaying") and not piece.is_acting


def actions_spent(piece: CharacterPiece) -> ActionsSpent:
    return piece.facts.get("actions", ActionsSpent) or ActionsSpent()


def take_action(
    actor: CharacterPiece, cost: ActionCost, attack: bool = False, firing: bool = False, aiming: bool = False
) -> None:
    """Spend an action, and end what acting interrupts: aim, suppressive fire, recoil and the chance to reroll.

    An attack does not lose its aim here, because the bonus is still needed for the roll.
    """
    forget_retake(actor)
    if actor.is_acting or is_acting_after_delay(actor):
        _spend(actor, cost, attack, firing)
    if not (attack or aiming):
        lose_aim(actor)
    if cost is not ActionCost.FREE:
        end_zone(actor)
        if not firing and (cost is ActionCost.COMPLEX or actor.table.option(RESET) == "action"):
            reset_recoil(actor)


def lose_aim(piece: CharacterPiece) -> None:
    piece.lose("aiming", AIM)
    piece.facts.clear("aimed_accuracy")


def _spend(actor: CharacterPiece, cost: ActionCost, attack: bool, firing: bool) -> None:
    old = actions_spent(actor)
    new = ActionsSpent(
        old.free + (cost is ActionCost.FREE), old.simple + cost.value, old.attacks + attack, old.fired or firing
    )
    objections = (
        (cost is ActionCost.FREE and new.free > 1, "has already taken a Free Action in this phase"),
        (
            cost is not ActionCost.FREE and new.simple > ActionCost.COMPLEX.value,
            "does not have enough actions left in this phase",
        ),
        (attack and new.attacks > 1, "has already attacked in this phase"),
    )
    if message := next((message for applies, message in objections if applies), None):
        actor.table.refuse_or_override(actor, ACTIONS, f"{actor.name} {message}")
    actor.facts.set("actions", new, until=Moment.TURN_START)

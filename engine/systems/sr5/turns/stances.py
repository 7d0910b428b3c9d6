"""Taking cover, dropping prone, standing up, delaying, and actions that have no command of their own."""

from typing import Literal

from rollwright.engine import Moment, Referee, Rule, Text, illegal
from rollwright.engine.systems.sr5.attacks.defence_table import Percentage, is_covered
from rollwright.engine.systems.sr5.attacks.suppression import risk_suppressive_fire
from rollwright.engine.systems.sr5.character.penalties import injury_modifiers
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import HitsNeeded, PendingTest, Pool, push_next, roll_test
from rollwright.engine.systems.sr5.turns.actions import (
    ACTIONS,
    DELAY,
    ActionCost,
    CharacterAction,
    actions_spent,
    go_prone,
    take_action,
)
from rollwright.engine.systems.sr5.turns.initiative_score import WOUNDS, wound_modifier

COVER = Rule(
    "sr5.take-cover", "Take cover", "Taking cover is a Simple Action. The cover counts until the character moves."
)
DROP = Rule("sr5.drop-prone", "Drop prone", "Dropping prone is a Free Action.")
STAND = Rule(
    "sr5.stand",
    "Stand up",
    "Standing up is a Simple Action. A character with a wound modifier also needs 2 hits on Body + Willpower.",
)


class TakeCover(CharacterAction, frozen=True, kw_only=True, tag="take_cover"):
    """Take cover. `cover` is the percentage of you that is hidden. Enter 0 to leave cover, which takes no action."""

    checks = ("avoid", "soak")

    cover: Percentage = 50

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        was_covered = is_covered(actor)
        if self.cover:
            take_action(actor, ActionCost.SIMPLE)
            actor.gain("in_cover", COVER, self.cover)
        else:
            actor.lose("in_cover", COVER)
        if was_covered:
            risk_suppressive_fire(actor)


class DropProne(CharacterAction, frozen=True, kw_only=True, tag="drop_prone"):
    """Drop prone, as a Free Action."""

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        if actor.has("prone"):
            raise illegal(DROP, f"{actor.name} is already prone")
        take_action(actor, ActionCost.FREE)
        go_prone(actor, DROP)


class Stand(CharacterAction, frozen=True, kw_only=True, tag="stand"):
    """Stand up. If you are wounded, this takes a test. Under suppressive fire without cover, you risk being hit."""

    checks = ("stand", "avoid", "soak")

    edge: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        if not actor.has("prone"):
            raise illegal(STAND, f"{actor.name} is not prone")
        take_action(actor, ActionCost.SIMPLE)
        pending = PendingStand(piece=actor.id)
        if not wound_modifier(actor):
            pending.apply_hits(table, 2)
            return
        if self.edge:
            push_next(actor, "stand")
        roll_test(
            table,
            pending,
            "stand",
            Pool((Attribute.BODY, Attribute.WILLPOWER)),
            injury_modifiers(actor, WOUNDS),
            goal=HitsNeeded(2),
        )


class PendingStand(PendingTest, frozen=True, kw_only=True, tag="standing"):
    """A wounded character's test to stand up, which needs 2 hits."""

    def apply_hits(self, table: Referee, hits: int) -> None:
        piece = table.piece(self.piece)
        if hits < 2:
            piece.tell("stayed_down", "cannot get up", STAND)
            return
        piece.lose("prone", STAND)
        risk_suppressive_fire(piece)


class Delay(CharacterAction, frozen=True, kw_only=True, tag="delay"):
    """Save the rest of this Action Phase for later. End your turn, and then act when you choose to, at -1 die."""

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        if not table.in_combat or actor.has("delaying") or actions_spent(actor).simple >= ActionCost.COMPLEX.value:
            raise illegal(DELAY, f"{actor.name} has no Action Phase to delay")
        actor.gain("delaying", DELAY, until=Moment.ROUND_END)


class Act(CharacterAction, frozen=True, kw_only=True, tag="act"):
    """Take any other action, such as readying a weapon, so that it is counted against your Action Phase."""

    label: Text
    action: Literal["free", "simple", "complex"] = "simple"

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        take_action(actor, ActionCost[self.action.upper()])
        actor.tell("acted", f"takes an action: {self.label}", ACTIONS)

"""Cover, lying down, getting up, waiting, and actions that the rules do not know."""

from typing import Literal

from rollwright.engine import Moment, Referee, Rule, Text, illegal
from rollwright.engine.systems.sr5.attacks.defence_table import Percentage, is_covered
from rollwright.engine.systems.sr5.attacks.suppression import brave_the_fire
from rollwright.engine.systems.sr5.character.penalties import injuries
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import Goal, Pool, Trial, attempt, push_next
from rollwright.engine.systems.sr5.turns.actions import ACTIONS, DELAY, Cost, Deed, go_prone, spent, take_action
from rollwright.engine.systems.sr5.turns.initiative_score import WOUNDS, wound_modifier

COVER = Rule("sr5.take-cover", "Take cover", "A Simple Action. The cover counts until the character moves.")
DROP = Rule("sr5.drop-prone", "Drop prone", "A Free Action.")
STAND = Rule("sr5.stand", "Stand up", "A Simple Action. With a wound modifier it takes 2 hits on Body + Willpower.")


class TakeCover(Deed, frozen=True, kw_only=True, tag="take_cover"):
    """Get behind something that hides this percentage of the actor. 0 leaves cover, and takes no action."""

    checks = ("avoid", "soak")

    cover: Percentage = 50

    def do(self, table: Referee, actor: Runner) -> None:
        was_covered = is_covered(actor)
        if self.cover:
            take_action(actor, Cost.SIMPLE)
            actor.gain("in_cover", COVER, self.cover)
        else:
            actor.lose("in_cover", COVER)
        if was_covered:
            brave_the_fire(actor)


class DropProne(Deed, frozen=True, kw_only=True, tag="drop_prone"):
    """Lie down."""

    def do(self, table: Referee, actor: Runner) -> None:
        if actor.has("prone"):
            raise illegal(DROP, f"{actor.name} is already prone")
        take_action(actor, Cost.FREE)
        go_prone(actor, DROP)


class Stand(Deed, frozen=True, kw_only=True, tag="stand"):
    """Get up. Under suppressive fire and with no cover, that risks a hit."""

    checks = ("stand", "avoid", "soak")

    edge: bool = False

    def do(self, table: Referee, actor: Runner) -> None:
        if not actor.has("prone"):
            raise illegal(STAND, f"{actor.name} is not prone")
        take_action(actor, Cost.SIMPLE)
        trial = Standing(piece=actor.id)
        if not wound_modifier(actor):
            trial.settle(table, 2)
            return
        if self.edge:
            push_next(actor, "stand")
        attempt(
            table, trial, "stand", Pool((Attribute.BODY, Attribute.WILLPOWER)), injuries(actor, WOUNDS), goal=Goal(2)
        )


class Standing(Trial, frozen=True, kw_only=True, tag="standing"):
    def settle(self, table: Referee, hits: int) -> None:
        piece = table.piece(self.piece)
        if hits < 2:
            piece.tell("stayed_down", "cannot get up", STAND)
            return
        piece.lose("prone", STAND)
        brave_the_fire(piece)


class Delay(Deed, frozen=True, kw_only=True, tag="delay"):
    """Hold what is left of this Action Phase. End the turn, and act whenever the moment comes."""

    def do(self, table: Referee, actor: Runner) -> None:
        if not table.in_combat or actor.has("delaying") or spent(actor).simple >= Cost.COMPLEX.value:
            raise illegal(DELAY, f"{actor.name} has no Action Phase to delay")
        actor.gain("delaying", DELAY, until=Moment.ROUND_END)


class Act(Deed, frozen=True, kw_only=True, tag="act"):
    """Any other action, such as readying a weapon, so that it counts against the phase."""

    label: Text
    action: Literal["free", "simple", "complex"] = "simple"

    def do(self, table: Referee, actor: Runner) -> None:
        take_action(actor, Cost[self.action.upper()])
        actor.tell("acted", f"acts: {self.label}", ACTIONS)

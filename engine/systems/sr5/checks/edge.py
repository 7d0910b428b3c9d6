"""Spending and burning Edge.

Play never pauses to ask about Edge. A player spends it before a roll, or after seeing the result.
"""

from enum import StrEnum, auto
from typing import Literal

from rollwright.engine import Command, Name, Origin, Referee, Rule, illegal, invalid, retakes_of, rewind
from rollwright.engine.systems.sr5.character.attributes import base_rating
from rollwright.engine.systems.sr5.character.monitors import overflow_size
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import (
    CLOSE_CALL,
    EDGE,
    PUSH_THE_LIMIT,
    SECOND_CHANCE,
    USE_CLOSE_CALL,
    USE_PUSH_THE_LIMIT,
    USE_SECOND_CHANCE,
    pay_edge,
    push_next,
)
from rollwright.engine.systems.sr5.magic.active_spells import MAX_INITIATIVE_DICE, initiative_dice
from rollwright.engine.systems.sr5.turns.actions import refuse_if_down
from rollwright.engine.systems.sr5.turns.initiative import BLITZ, SEIZE, blitz, seize

BURN = Rule(
    "sr5.edge.burn",
    "Burning Edge",
    "A character who has died can give up a point of Edge for good, even one that is already spent. The character "
    "survives, unconscious and stable.",
    Origin.DEFAULT,
)

CheckName = Literal[
    "attack", "defence", "soak", "test", "resist", "surprise", "avoid", "sprint", "stand", "assist", "cast", "drain",
    "summon", "dispel", "first_aid", "medicine", "recovery",
]  # fmt: skip


class EdgeUse(StrEnum):
    """What a point of Edge is spent on."""

    SECOND_CHANCE = USE_SECOND_CHANCE
    PUSH_THE_LIMIT = USE_PUSH_THE_LIMIT
    CLOSE_CALL = USE_CLOSE_CALL
    PUSH_NEXT = auto()
    SEIZE_THE_INITIATIVE = auto()
    BLITZ = auto()

    __aliases__ = {"reroll": USE_SECOND_CHANCE, "push": USE_PUSH_THE_LIMIT, "seize": "seize_the_initiative"}


_AFTER_THE_ROLL = {
    EdgeUse.SECOND_CHANCE: SECOND_CHANCE,
    EdgeUse.PUSH_THE_LIMIT: PUSH_THE_LIMIT,
    EdgeUse.CLOSE_CALL: CLOSE_CALL,
}
EDGE_PURPOSES = {
    EdgeUse.SECOND_CHANCE: "for a second chance",
    EdgeUse.PUSH_THE_LIMIT: "to push the limit",
    EdgeUse.CLOSE_CALL: "on a close call",
    EdgeUse.PUSH_NEXT: "ahead of a roll",
    EdgeUse.SEIZE_THE_INITIATIVE: "to seize the initiative",
    EdgeUse.BLITZ: "to blitz",
}


class SpendEdge(Command, frozen=True, tag="spend_edge"):
    """Spend a point of Edge. You can do this at any time, even while a prompt is open.

    `second_chance`, `push_the_limit` and `close_call` change your last roll and everything that followed from it. After
    you are hit, your last roll is the soak; choose `check: defence` to change the defence instead. After magic, they
    change the magic roll unless you choose `check: drain`. `push_next` pushes the limit on your next roll of the
    `check` that you name.
    """

    actor: Name
    use: EdgeUse = EdgeUse.SECOND_CHANCE
    check: CheckName | None = None

    def retakes(self) -> bool:
        return self.use in _AFTER_THE_ROLL

    def decide(self, table: Referee) -> None:
        actor: CharacterPiece = table.controlled(self.actor)
        if actor.track("edge") <= 0:
            raise illegal(EDGE, f"{actor.name} has no Edge left")
        actor.tell("edge", f"spends Edge {EDGE_PURPOSES[self.use]}", EDGE)
        if rule := _AFTER_THE_ROLL.get(self.use):
            pending = rewind(actor, rule, self.check or _usual_roll(retakes_of(actor)))
            pay_edge(actor, rule)
            pending.resume(table, self.use)
            return
        refuse_if_down(actor)
        if self.use is EdgeUse.PUSH_NEXT:
            if self.check is None:
                raise invalid("say which check to push the limit on, such as defence", "check")
            _refuse_if_pointless(actor.has(f"pushing:{self.check}"), actor, PUSH_THE_LIMIT)
            push_next(actor, self.check)
        elif self.use is EdgeUse.BLITZ:
            _refuse_if_pointless(actor.has("blitzing") or initiative_dice(actor) == MAX_INITIATIVE_DICE, actor, BLITZ)
            pay_edge(actor, BLITZ)
            blitz(actor)
        else:
            _refuse_if_pointless(actor.has("seizing"), actor, SEIZE)
            pay_edge(actor, SEIZE)
            seize(actor)


class BurnEdge(Command, frozen=True, tag="burn_edge"):
    """Give up a point of Edge for good, so that your character survives instead of dying."""

    actor: Name

    def decide(self, table: Referee) -> None:
        actor: CharacterPiece = table.controlled(self.actor)
        if not actor.has("dead"):
            raise illegal(BURN, f"{actor.name} is alive. Edge can only be burnt to survive a death")
        if not base_rating(actor, Attribute.EDGE):
            raise illegal(BURN, f"{actor.name} has no Edge to burn")
        actor.change_track("burnt_edge", 1, BURN)
        actor.set_track("edge", min(actor.track("edge"), base_rating(actor, Attribute.EDGE)), BURN)
        actor.set_track("overflow", min(actor.track("overflow"), overflow_size(actor)), BURN)
        actor.lose("dead", BURN)
        actor.gain("unconscious", BURN)


def _usual_roll(keys: list[str]) -> str:
    """The roll to change if the player names none, out of those that can still be changed."""
    return "soak" if "soak" in keys else min(keys, key=lambda key: key == "drain", default="soak")


def _refuse_if_pointless(pointless: bool, actor: CharacterPiece, rule: Rule) -> None:
    if pointless:
        raise illegal(rule, f"{actor.name} already has the benefit of {rule.title}, so the point would be wasted")

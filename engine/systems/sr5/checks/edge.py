"""Spending and burning Edge. Nothing ever waits for it: its owner spends it ahead, or on what they have just seen."""

from enum import StrEnum, auto
from typing import Literal

from rollwright.engine import Command, Name, Origin, Referee, Rule, illegal, invalid, retakes_of, rewind, spoken
from rollwright.engine.systems.sr5.character.attributes import natural
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import (
    CLOSE_CALL,
    EDGE,
    PUSH,
    PUSH_THE_LIMIT,
    REROLL,
    SAVE,
    SECOND_CHANCE,
    pay_edge,
    push_next,
)
from rollwright.engine.systems.sr5.turns.actions import refuse_if_down
from rollwright.engine.systems.sr5.turns.initiative import BLITZ, MOST_DICE, SEIZE, blitz, seize

BURN = Rule(
    "sr5.edge.burn",
    "Burning Edge",
    "A point given up for good, spent or not, lets a character survive its death, unconscious and stable.",
    Origin.DEFAULT,
)

Checks = Literal["attack", "defence", "soak", "test", "resist", "surprise", "avoid", "sprint", "stand"]


class Use(StrEnum):
    SECOND_CHANCE = REROLL
    PUSH_THE_LIMIT = PUSH
    CLOSE_CALL = SAVE
    PUSH_NEXT = auto()
    SEIZE_THE_INITIATIVE = auto()
    BLITZ = auto()

    __aliases__ = {"reroll": REROLL, "push": PUSH, "seize": "seize_the_initiative"}


_AFTERWARDS = {Use.SECOND_CHANCE: SECOND_CHANCE, Use.PUSH_THE_LIMIT: PUSH_THE_LIMIT, Use.CLOSE_CALL: CLOSE_CALL}


class SpendEdge(Command, frozen=True, tag="spend_edge"):
    """Spend a point at any time, also while a prompt is open.

    `second_chance`, `push_the_limit` and `close_call` change the actor's last roll and all that came of it; after a
    hit, `check: defence` picks the roll before the soak. `push_next` pushes the limit of its next `check`.
    """

    actor: Name
    use: Use = Use.SECOND_CHANCE
    check: Checks | None = None

    def retakes(self) -> bool:
        return self.use in _AFTERWARDS

    def decide(self, table: Referee) -> None:
        actor: Runner = table.controlled(self.actor)
        if actor.track("edge") <= 0:
            raise illegal(EDGE, f"{actor.name} has no Edge left")
        actor.tell("edge", f"spends Edge: {spoken(self.use)}", EDGE)
        if rule := _AFTERWARDS.get(self.use):
            keys = retakes_of(actor)
            trial = rewind(actor, rule, self.check or ("soak" if "soak" in keys or not keys else keys[0]))
            pay_edge(actor, rule)
            trial.resume(table, self.use)
            return
        refuse_if_down(actor)
        if self.use is Use.PUSH_NEXT:
            if self.check is None:
                raise invalid("say which check is to be pushed, such as defence", "check")
            _refuse_if(actor.has(f"pushing:{self.check}"), actor, PUSH_THE_LIMIT)
            push_next(actor, self.check)
        elif self.use is Use.BLITZ:
            _refuse_if(actor.has("blitzing") or actor.sheet.initiative_dice == MOST_DICE, actor, BLITZ)
            pay_edge(actor, BLITZ)
            blitz(actor)
        else:
            _refuse_if(actor.has("seizing"), actor, SEIZE)
            pay_edge(actor, SEIZE)
            seize(actor)


class BurnEdge(Command, frozen=True, tag="burn_edge"):
    """Give up a point for good, to survive."""

    actor: Name

    def decide(self, table: Referee) -> None:
        actor: Runner = table.controlled(self.actor)
        if not actor.has("dead"):
            raise illegal(BURN, f"{actor.name} is alive")
        if not natural(actor, Attribute.EDGE):
            raise illegal(BURN, f"{actor.name} has no Edge to burn")
        actor.change_track("burnt_edge", 1, BURN)
        actor.set_track("edge", min(actor.track("edge"), natural(actor, Attribute.EDGE)), BURN)
        actor.set_track("overflow", min(actor.track("overflow"), actor.sheet.body), BURN)
        actor.lose("dead", BURN)
        actor.gain("unconscious", BURN)


def _refuse_if(pointless: bool, actor: Runner, rule: Rule) -> None:
    if pointless:
        raise illegal(rule, f"{actor.name} already has that")

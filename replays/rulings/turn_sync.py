"""Keeping a new course of play in step with the recorded turns, when an amendment gives or takes away a turn."""

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.decide.system import System
from rollwright.engine.state.dice import PreviewDice
from rollwright.engine.state.model import Combat, TableState
from rollwright.engine.table import decide
from rollwright.events.audience import GM
from rollwright.events.catalogue import CommandAccepted
from rollwright.replays.fold import Folded

_MOST_TURNS = 100


def is_same_turn(one: Combat | None, other: Combat | None) -> bool:
    if one is None or other is None:
        return one is other
    alike = one.acting == other.acting or not set(one.acting).isdisjoint(other.acting)
    return alike and (one.round, one.phase) == (other.round, other.phase)


def is_to_come(system: System, state: TableState, step: Folded) -> bool:
    """Whether it is another turn now, and the one that `step` began would come if all until then did nothing."""
    turn, request = step.after.combat, CommandAccepted(GM, "", {"type": "end_turn"}, step.entry.rules)
    for passed in range(_MOST_TURNS):
        if turn is None or state.combat is None or state.combat.round > turn.round:
            return False
        if is_same_turn(state.combat, turn):
            return passed > 0
        try:
            state = decide(system, state, request, PreviewDice()).state
        except Refusal:
            return False
    return False

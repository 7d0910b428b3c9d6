"""Keeping a rerun in step with the recorded turns, when an amendment gives a piece a turn or takes one away."""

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


def is_later_turn(system: System, state: TableState, step: Folded) -> bool:
    """Whether the turn that `step` began is still to come, and would be reached by just ending turns."""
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

"""How damaged a unit is, and what that leaves it able to do."""

from enum import IntEnum, StrEnum

from rollwright.engine import Modifier, Rule, illegal
from rollwright.engine.systems.skirmish.game.sheets import Figure

LIGHTLY_DAMAGED = Rule(
    "skirmish.lightly-damaged",
    "Lightly Damaged",
    "The unit may only Fire and Advance, Hold Position, Strike or Mend. Attacks on it get +1 to both rolls.",
)
SEVERELY_DAMAGED = Rule(
    "skirmish.severely-damaged",
    "Severely Damaged",
    "The unit may only Mend, and attacks on it get +2 to both rolls. In the opponent's organization phase it is out of "
    "combat unless 2d6 + Resiliency makes 12.",
)
OUT_OF_COMBAT = Rule("skirmish.out-of-combat", "Out of combat", "The unit takes no further part in the game.")


class State(IntEnum):
    WHOLE = 0
    LIGHTLY_DAMAGED = 1
    SEVERELY_DAMAGED = 2
    OUT_OF_COMBAT = 3


class Deed(StrEnum):
    ADVANCE = "Fire and Advance"
    HOLD = "Hold Position"
    STRIKE = "Strike"
    MEND = "Mend"
    RUN = "Run"
    CHARGE = "Charge"


MARKERS = {state.name.lower(): state for state in State if state}

_LIMITS = {
    State.LIGHTLY_DAMAGED: (LIGHTLY_DAMAGED, (Deed.ADVANCE, Deed.HOLD, Deed.STRIKE, Deed.MEND)),
    State.SEVERELY_DAMAGED: (SEVERELY_DAMAGED, (Deed.MEND,)),
    State.OUT_OF_COMBAT: (OUT_OF_COMBAT, ()),
}


def state_of(unit: Figure) -> State:
    return max((state for marker, state in MARKERS.items() if unit.has(marker)), default=State.WHOLE)


def set_state(unit: Figure, state: State, rule: Rule) -> None:
    for marker in (marker for marker, other in MARKERS.items() if other is not state):
        unit.lose(marker, rule)
    if state and not unit.has(state.name.lower()):
        unit.gain(state.name.lower(), rule)


def is_out(unit: Figure) -> bool:
    return unit.has("out_of_combat")


def may(unit: Figure, deed: Deed) -> bool:
    return (state := state_of(unit)) is State.WHOLE or deed in _LIMITS[state][1]


def refuse_unless_it_may(unit: Figure, deed: Deed) -> None:
    if not may(unit, deed):
        raise illegal(_LIMITS[state_of(unit)][0], f"{unit.name} cannot {deed}")


def easier(target: Figure) -> Modifier | None:
    """What its damage adds to both rolls against it."""
    state = state_of(target)
    return (
        Modifier(_LIMITS[state][0], state.value) if state in (State.LIGHTLY_DAMAGED, State.SEVERELY_DAMAGED) else None
    )

"""Damage states, and which actions a damaged unit can still take."""

from enum import IntEnum, StrEnum

from rollwright.engine import Modifier, Rule, illegal, spoken
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece

LIGHTLY_DAMAGED = Rule(
    "skirmish.lightly-damaged",
    "Lightly Damaged",
    "The unit may only Fire and Advance, Hold Position, Strike or Mend. Attacks on it get +1 to the Power Roll "
    "and the Damage Check.",
)
SEVERELY_DAMAGED = Rule(
    "skirmish.severely-damaged",
    "Severely Damaged",
    "The unit may only Mend, and attacks on it get +2 to the Power Roll and the Damage Check. In the opponent's "
    "organization phase, it must roll 12 or more on 2d6 + Resiliency, or it is out of combat.",
)
OUT_OF_COMBAT = Rule("skirmish.out-of-combat", "Out of combat", "The unit takes no further part in the game.")


class DamageState(IntEnum):
    """How badly a unit is damaged. Each state but the first is stored as a condition of the same name."""

    UNDAMAGED = 0
    LIGHTLY_DAMAGED = 1
    SEVERELY_DAMAGED = 2
    OUT_OF_COMBAT = 3


class ActionKind(StrEnum):
    """A kind of action that a unit can take. The value is its name in the rules."""

    ADVANCE = "Fire and Advance"
    HOLD = "Hold Position"
    STRIKE = "Strike"
    MEND = "Mend"
    RUN = "Run"
    CHARGE = "Charge"


DAMAGE_CONDITIONS = {state.name.lower(): state for state in DamageState if state}

# For each damage state: its rule, and the actions that it still allows.
_LIMITS = {
    DamageState.LIGHTLY_DAMAGED: (
        LIGHTLY_DAMAGED,
        (ActionKind.ADVANCE, ActionKind.HOLD, ActionKind.STRIKE, ActionKind.MEND),
    ),
    DamageState.SEVERELY_DAMAGED: (SEVERELY_DAMAGED, (ActionKind.MEND,)),
    DamageState.OUT_OF_COMBAT: (OUT_OF_COMBAT, ()),
}


def damage_state(unit: UnitPiece) -> DamageState:
    return max(
        (state for marker, state in DAMAGE_CONDITIONS.items() if unit.has(marker)), default=DamageState.UNDAMAGED
    )


def set_damage_state(unit: UnitPiece, state: DamageState, rule: Rule) -> None:
    """Give the unit this damage state in place of any other."""
    for marker in (marker for marker, other in DAMAGE_CONDITIONS.items() if other is not state):
        unit.lose(marker, rule)
    if state and not unit.has(state.name.lower()):
        unit.gain(state.name.lower(), rule)


def is_out(unit: UnitPiece) -> bool:
    return unit.has("out_of_combat")


def damage_allows(unit: UnitPiece, action: ActionKind) -> bool:
    """Whether the unit's damage state allows this kind of action."""
    return (state := damage_state(unit)) is DamageState.UNDAMAGED or action in _LIMITS[state][1]


def refuse_if_too_damaged(unit: UnitPiece, action: ActionKind) -> None:
    if not damage_allows(unit, action):
        raise illegal(
            _LIMITS[damage_state(unit)][0],
            f"{unit.name} cannot {action} while {spoken(damage_state(unit).name.lower())}",
        )


def damaged_target_bonus(target: UnitPiece) -> Modifier | None:
    """The bonus to both the Power Roll and the Damage Check against a damaged target."""
    state = damage_state(target)
    return (
        Modifier(_LIMITS[state][0], state.value)
        if state in (DamageState.LIGHTLY_DAMAGED, DamageState.SEVERELY_DAMAGED)
        else None
    )

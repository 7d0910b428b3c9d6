"""The two condition monitors, and what happens as they fill."""

from rollwright.engine import BY_HAND, Origin, Rule
from rollwright.engine.systems.sr5.attacks.zones import lift_zone
from rollwright.engine.systems.sr5.character.attributes import rounded_up
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import DamageType
from rollwright.engine.systems.sr5.turns.initiative_score import count_wounds

PHYSICAL = Rule(
    "sr5.monitor.physical",
    "Physical monitor",
    "It has 8 boxes plus half of Body, rounded up. A character whose monitor is full is unconscious and dying.",
)
STUN = Rule(
    "sr5.monitor.stun",
    "Stun monitor",
    "It has 8 boxes plus half of Willpower, rounded up. A character whose monitor is full is unconscious.",
)
GRUNT = Rule(
    "sr5.monitor.grunt",
    "Grunts",
    "A grunt marks both kinds of damage on one monitor, of 8 boxes plus half of Body or Willpower, whichever is more. "
    "If a Stun hit fills it, the grunt is only knocked out.",
)
SPILL = Rule(
    "sr5.monitor.spill",
    "Stun past a full monitor",
    "Every 2 boxes of it are 1 Physical. An odd box is dropped with each hit.",
    Origin.DEFAULT,
)
OVERFLOW = Rule("sr5.overflow", "Overflow", "Physical damage past a full monitor is overflow.")
DEATH = Rule("sr5.death", "Death", "A character dies when its overflow is more than its Body.")


def boxes(piece: Runner, monitor: DamageType) -> int:
    sheet = piece.sheet
    own = sheet.body if monitor is DamageType.PHYSICAL else sheet.willpower
    return 8 + rounded_up(max(sheet.body, sheet.willpower) if sheet.grunt else own, 2)


def is_down(piece: Runner) -> bool:
    return piece.has("dead") or piece.has("unconscious")


def mark(piece: Runner, amount: int, damage_type: DamageType) -> None:
    """Fill boxes that have got past the soak."""
    knocks_out = piece.sheet.grunt and damage_type is DamageType.STUN and not _is_full(piece, DamageType.PHYSICAL)
    rule = GRUNT if piece.sheet.grunt else PHYSICAL
    if damage_type is DamageType.STUN and not piece.sheet.grunt:
        amount, rule = _fill(piece, DamageType.STUN, amount, STUN) // 2, SPILL
    excess = _fill(piece, DamageType.PHYSICAL, amount, rule)
    if piece.sheet.grunt and damage_type is DamageType.STUN:
        excess = 0 if knocks_out else excess // 2
    piece.change_track("overflow", excess, OVERFLOW)
    show_state(piece, bleeds=amount > 0 and not knocks_out)


def heal(piece: Runner, amount: int, rule: Rule) -> None:
    for track in ("overflow", "physical", "stun"):
        healed = max(0, min(amount, piece.track(track)))
        piece.change_track(track, -healed, rule)
        amount -= healed
    show_state(piece, bleeds=False)


def show_state(piece: Runner, bleeds: bool = True) -> None:
    """Bring the conditions and the initiative score into line with the monitors."""
    full, dead = _is_full(piece, DamageType.PHYSICAL), piece.track("overflow") > piece.sheet.body
    states = (
        ("unconscious", full or dead or _is_full(piece, DamageType.STUN), PHYSICAL if full or dead else STUN),
        ("dying", full and not dead and (bleeds or piece.has("dying")), PHYSICAL),
        ("dead", dead, DEATH),
    )
    for condition, holds, rule in states:
        if holds and not piece.has(condition):
            piece.gain(condition, rule)
        # What the GM set by hand is the GM's to end.
        elif not holds and piece.has(condition) and piece.conditions[condition].rule != BY_HAND.id:
            piece.lose(condition, rule)
    if is_down(piece):
        lift_zone(piece)
    count_wounds(piece)


def _is_full(piece: Runner, monitor: DamageType) -> bool:
    return piece.track(monitor.value) >= boxes(piece, monitor)


def _fill(piece: Runner, monitor: DamageType, amount: int, rule: Rule) -> int:
    """Gives what did not fit."""
    fits = max(0, min(amount, boxes(piece, monitor) - piece.track(monitor.value)))
    piece.change_track(monitor.value, fits, rule)
    return amount - fits


def bars(piece: Runner) -> dict[str, tuple[int, int]]:
    return {str(each): (boxes(piece, each) - piece.track(each), boxes(piece, each)) for each in DamageType}

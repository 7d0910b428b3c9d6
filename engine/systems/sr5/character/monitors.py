"""The Physical and Stun condition monitors, and what happens as they fill."""

from rollwright.engine import BY_HAND, Origin, Rule, Stat, abilities_of
from rollwright.engine.systems.sr5.attacks.zones import end_zone
from rollwright.engine.systems.sr5.character.attributes import rounded_up
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import DamageType
from rollwright.engine.systems.sr5.healing.old_wounds import old_wounds, record_old_wounds
from rollwright.engine.systems.sr5.magic.sustaining import drop_all_spells
from rollwright.engine.systems.sr5.turns.initiative_score import apply_wounds_to_score

PHYSICAL = Rule(
    "sr5.monitor.physical",
    "Physical monitor",
    "The Physical monitor has 8 boxes plus half of Body, rounded up. When it is full, the character is unconscious "
    "and dying.",
)
STUN = Rule(
    "sr5.monitor.stun",
    "Stun monitor",
    "The Stun monitor has 8 boxes plus half of Willpower, rounded up. When it is full, the character is unconscious.",
)
GRUNT = Rule(
    "sr5.monitor.grunt",
    "Grunt's monitor",
    "A grunt marks both kinds of damage on one monitor. It has 8 boxes plus half of the higher of Body and Willpower. "
    "If Stun damage fills it, the grunt is only knocked out.",
)
SPILL = Rule(
    "sr5.monitor.spill",
    "Stun past a full monitor",
    "Once the Stun monitor is full, every 2 further boxes of Stun become 1 box of Physical damage. An odd box is not "
    "carried over to the next hit.",
    Origin.DEFAULT,
)
OVERFLOW = Rule("sr5.overflow", "Overflow", "Physical damage that does not fit on the monitor becomes overflow.")
DEATH = Rule("sr5.death", "Death", "A character dies when its overflow is more than its Body.")

PAIN_EDITOR = "pain_editor"
# Facts that last only while a character is dying.
SECONDS_DYING, FAILED_TO_STABILISE = "seconds_dying", "failed_to_stabilise"


def monitor_size(piece: CharacterPiece, monitor: DamageType) -> int:
    sheet = piece.sheet
    own = sheet.body if monitor is DamageType.PHYSICAL else sheet.willpower
    return 8 + rounded_up(max(sheet.body, sheet.willpower) if sheet.grunt else own, 2)


def overflow_size(piece: CharacterPiece) -> int:
    """The most overflow that the character survives."""
    return max(0, Stat("overflow", piece, piece.sheet.body).value)


def is_down(piece: CharacterPiece) -> bool:
    return piece.has("dead") or piece.has("unconscious")


def mark_damage(piece: CharacterPiece, amount: int, damage_type: DamageType) -> None:
    """Mark the damage that is left after the soak."""
    knocks_out = piece.sheet.grunt and damage_type is DamageType.STUN and not _is_full(piece, DamageType.PHYSICAL)
    rule = GRUNT if piece.sheet.grunt else PHYSICAL
    if damage_type is DamageType.STUN and not piece.sheet.grunt:
        amount, rule = _fill(piece, DamageType.STUN, amount, STUN) // 2, SPILL
    excess = _fill(piece, DamageType.PHYSICAL, amount, rule)
    if piece.sheet.grunt and damage_type is DamageType.STUN:
        excess = 0 if knocks_out else excess // 2
    piece.change_track("overflow", excess, OVERFLOW)
    update_conditions(piece, can_start_dying=amount > 0 and not knocks_out)


def heal(piece: CharacterPiece, amount: int, rule: Rule) -> None:
    _clear(piece, ("overflow", "physical", "stun"), amount, rule)
    update_conditions(piece, can_start_dying=False)


def heal_boxes(piece: CharacterPiece, physical: int, stun: int, rule: Rule) -> None:
    """Heal this many boxes of each kind. Overflow counts as Physical, and is healed first."""
    _clear(piece, ("overflow", "physical"), physical, rule)
    _clear(piece, ("stun",), stun, rule)
    update_conditions(piece, can_start_dying=False)


def stabilise(piece: CharacterPiece, rule: Rule) -> None:
    piece.lose("dying", rule)
    update_conditions(piece, can_start_dying=False)


def update_conditions(piece: CharacterPiece, can_start_dying: bool = True) -> None:
    """Update `unconscious`, `dying`, `dead` and the initiative score to match the monitors.

    `can_start_dying` is false when a full monitor should not start the character dying, as after healing or when a
    grunt is knocked out.
    """
    full, dead = _is_full(piece, DamageType.PHYSICAL), piece.track("overflow") > overflow_size(piece)
    numb = piece.has(PAIN_EDITOR) and PAIN_EDITOR in abilities_of(piece)
    states = (
        (
            "unconscious",
            full or dead or (_is_full(piece, DamageType.STUN) and not numb),
            PHYSICAL if full or dead else STUN,
        ),
        ("dying", full and not dead and (can_start_dying or piece.has("dying")), PHYSICAL),
        ("dead", dead, DEATH),
    )
    for condition, holds, rule in states:
        if holds and not piece.has(condition):
            piece.gain(condition, rule)
        # A condition that the GM set stays until the GM removes it.
        elif not holds and piece.has(condition) and piece.conditions[condition].rule != BY_HAND.id:
            piece.lose(condition, rule)
    if is_down(piece):
        end_zone(piece)
        drop_all_spells(piece)
    if not piece.has("dying"):
        piece.facts.clear(SECONDS_DYING)
        piece.facts.clear(FAILED_TO_STABILISE)
    record_old_wounds(piece, old_wounds(piece))
    apply_wounds_to_score(piece)


def _clear(piece: CharacterPiece, tracks: tuple[str, ...], amount: int, rule: Rule) -> None:
    for track in tracks:
        healed = max(0, min(amount, piece.track(track)))
        piece.change_track(track, -healed, rule)
        amount -= healed


def _is_full(piece: CharacterPiece, monitor: DamageType) -> bool:
    return piece.track(monitor.value) >= monitor_size(piece, monitor)


def _fill(piece: CharacterPiece, monitor: DamageType, amount: int, rule: Rule) -> int:
    """Mark as many boxes as fit on the monitor, and return the rest."""
    fits = max(0, min(amount, monitor_size(piece, monitor) - piece.track(monitor.value)))
    piece.change_track(monitor.value, fits, rule)
    return amount - fits


def bars(piece: CharacterPiece) -> dict[str, tuple[int, int]]:
    """The health bars to show: for each monitor, its empty boxes and its size."""
    return {
        str(each): (monitor_size(piece, each) - piece.track(each), monitor_size(piece, each)) for each in DamageType
    }

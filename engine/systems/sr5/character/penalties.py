"""Dice pool penalties that many kinds of test share."""

from collections.abc import Iterator

from rollwright.engine import Modifier, Rule
from rollwright.engine.systems.sr5.abilities import ITEMISED
from rollwright.engine.systems.sr5.attacks.zones import SUPPRESSION, dice_lost
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.magic.active_spells import sustaining_modifiers
from rollwright.engine.systems.sr5.turns.actions import DELAY, is_acting_after_delay
from rollwright.engine.systems.sr5.turns.initiative_score import wound_modifier, wound_modifiers

ELECTRICITY = Rule(
    "sr5.electricity",
    "Electricity",
    "Electric damage also takes 5 off the target's initiative score, and 1 die off its tests for the rest of the "
    "Combat Turn.",
)


def is_running(piece: CharacterPiece) -> bool:
    return piece.has("running") or piece.has("sprinting")


def injury_modifiers(piece: CharacterPiece, wounded: Rule) -> Iterator[Modifier]:
    """The penalties for wounds, electric shock and sustained spells. The wound modifier is logged under `wounded`."""
    if piece.table.has_fix(ITEMISED):
        yield from wound_modifiers(piece, wounded)
    elif wounds := wound_modifier(piece):
        yield Modifier(wounded, wounds)
    if piece.has("shocked"):
        yield Modifier(ELECTRICITY, -1)
    yield from sustaining_modifiers(piece)


def action_modifiers(piece: CharacterPiece) -> Iterator[Modifier]:
    """The penalties for being under suppressive fire and for a delayed action. They do not apply to defence."""
    if lost := dice_lost(piece):
        yield Modifier(SUPPRESSION, -lost)
    if is_acting_after_delay(piece):
        yield Modifier(DELAY, -1)

"""What takes dice from a character, whatever it is doing."""

from collections.abc import Iterator

from rollwright.engine import Modifier, Rule
from rollwright.engine.systems.sr5.attacks.zones import SUPPRESSION, dice_lost
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.turns.actions import DELAY, is_late
from rollwright.engine.systems.sr5.turns.initiative_score import wound_modifier

ELECTRICITY = Rule(
    "sr5.electricity",
    "Electricity",
    "Damage from it also costs 5 from the initiative score, and 1 die for the rest of the Combat Turn.",
)


def is_running(piece: Runner) -> bool:
    return piece.has("running") or piece.has("sprinting")


def injuries(piece: Runner, wounded: Rule) -> Iterator[Modifier]:
    """`wounded` is the row that the wound modifier has in this check's table."""
    if wounds := wound_modifier(piece):
        yield Modifier(wounded, wounds)
    if piece.has("shocked"):
        yield Modifier(ELECTRICITY, -1)


def distractions(piece: Runner) -> Iterator[Modifier]:
    """These bear on what a character does, and not on how it defends."""
    if lost := dice_lost(piece):
        yield Modifier(SUPPRESSION, -lost)
    if is_late(piece):
        yield Modifier(DELAY, -1)

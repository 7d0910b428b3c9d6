"""Which of a character's boxes can no longer be treated, because they are Drain or were treated before."""

from msgspec import Struct
from msgspec.structs import astuple

from rollwright.engine.systems.sr5.character.sheets import CharacterPiece

FACT = "old_wounds"


class OldWounds(Struct, frozen=True, omit_defaults=True):
    """Counts of boxes. Overflow counts as Physical.

    First aid cannot heal `physical` and `stun`, and a spell cannot heal the Physical boxes in `beyond_magic`. The last
    two are the boxes that a first aid test has already paid for, and that are healed one Combat Turn at a time.
    """

    physical: int = 0
    stun: int = 0
    beyond_magic: int = 0
    mending_physical: int = 0
    mending_stun: int = 0


def wounds(piece: CharacterPiece) -> tuple[int, int]:
    """The character's Physical boxes with its overflow, and its Stun boxes."""
    physical, overflow, stun = (max(0, piece.track(each)) for each in ("physical", "overflow", "stun"))
    return physical + overflow, stun


def old_wounds(piece: CharacterPiece) -> OldWounds:
    return piece.facts.get(FACT, OldWounds) or OldWounds()


def record_old_wounds(piece: CharacterPiece, old: OldWounds) -> None:
    """Store the counts, lowering any that is more than the boxes that the character still has."""
    physical, stun = wounds(piece)
    old = OldWounds(*map(min, astuple(old), (physical, stun, physical, physical, stun)))
    if old == OldWounds():
        piece.facts.clear(FACT)
    else:
        piece.facts.set(FACT, old)

"""How a piece's size changes tests."""

from rollwright.engine import Change, Modifier, Rule
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target

_TO_HIT = "A target is +10 to hit for each step of size above 4, and -10 for each below."
SIZE_AND_STEALTH = Change(2, "Size modifies Stealth, in a sneak attack too.", was=_TO_HIT)
SIZE = Rule(
    "onlywar.size", "Size", f"{_TO_HIT} Its own Stealth changes by as much, the other way.", changes=(SIZE_AND_STEALTH,)
)

AVERAGE = 4


def size_to_hit(target: Target) -> Modifier | None:
    steps = target.sheet.size - AVERAGE
    return Modifier(SIZE, 10 * steps) if steps else None


def size_to_hide(piece: Fighter) -> Modifier | None:
    """The modifier to the piece's own Stealth tests."""
    steps = piece.sheet.size - AVERAGE
    return Modifier(SIZE, -10 * steps) if steps and piece.table.has_fix(SIZE_AND_STEALTH) else None

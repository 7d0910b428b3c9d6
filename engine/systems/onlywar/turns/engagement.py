"""Who is in melee with whom. This is tracked only in combat."""

from typing import Any

from rollwright.engine import Moment, Piece, Rule
from rollwright.engine.systems.onlywar.character.conditions import PINNED
from rollwright.engine.systems.onlywar.character.sheets import Target

ENGAGED = Rule(
    "onlywar.engaged",
    "Engaged in melee",
    "Melee attacks reach 2 m, and end the target's pinning. A character in melee can fire only pistols, with no range "
    "modifier. Leaving without disengaging gives each enemy a free standard attack.",
)
OUTNUMBERING = Rule(
    "onlywar.outnumbering",
    "Outnumbering",
    "Melee attacks are at +10 when the target is outnumbered two to one, and at +20 for three to one.",
)


def engaged_with(piece: Piece[Any]) -> list[Target]:
    """The piece's living opponents in melee. Hidden ones are left out, so that no modifier reveals them."""
    return [each for each in _opponents(piece) if not (each.has("dead") or each.hidden)]


def engage(one: Target, other: Target) -> None:
    if one.table.in_combat:
        for piece, enemy in ((one, other), (other, one)):
            piece.facts.set(f"engaged:{enemy.id}", True, Moment.COMBAT_END, about=enemy.id, public=True)
        other.lose("pinned", PINNED)


def leave_melee(piece: Target, disengaging: bool) -> None:
    """Take the piece out of melee. Unless it is disengaging, each opponent gets a free attack."""
    for enemy in _opponents(piece):
        piece.facts.clear(f"engaged:{enemy.id}")
        enemy.facts.clear(f"engaged:{piece.id}")
        if not (disengaging or enemy.has("dead")) and enemy.sheet.takes_turns:
            enemy.facts.set(f"opening:{piece.id}", True, Moment.TURN_START, about=piece.id)
            enemy.tell("opening", "has a free attack on", ENGAGED, piece)


def _opponents(piece: Piece[Any]) -> list[Target]:
    names = (name for name in piece.facts.names() if name.startswith("engaged:"))
    return [piece.table.piece(name.removeprefix("engaged:")) for name in names]

"""What the offers share: the words for what an action costs, and who can be picked."""

from typing import Any

from rollwright.engine import Piece, by_name
from rollwright.engine.systems.onlywar.character.characteristics import is_character, is_vehicle, same_side
from rollwright.engine.systems.onlywar.character.sheets import Fighter

# By the number of half actions.
COSTS = FREE_ACTION, HALF_ACTION, FULL_ACTION = ("free action", "half action", "full action")


def targets_for(piece: Fighter) -> dict[str | None, str]:
    """The other living characters and vehicles, with the piece's own side last."""
    others = (each for each in piece.table.pieces() if each is not piece and not each.has("dead"))
    found = (each for each in others if is_character(each) or is_vehicle(each))
    return by_name(sorted(found, key=lambda each: is_character(each) and same_side(piece, each)))


def of_kind(piece: Piece[Any], kind: str) -> list[Piece[Any]]:
    return [each for each in piece.table.pieces() if each.kind == kind and not each.has("dead")]

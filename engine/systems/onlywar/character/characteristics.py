"""A character's current scores, bonuses and armour, which injuries can make lower than its sheet says."""

from typing import Any, TypeGuard

from rollwright.engine import Piece
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter, Vehicle
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Location, Talent


def is_character(piece: Piece[Any]) -> TypeGuard[Fighter]:
    return isinstance(piece.sheet, Character)


def is_vehicle(piece: Piece[Any]) -> TypeGuard[Piece[Vehicle]]:
    return isinstance(piece.sheet, Vehicle)


def score(piece: Fighter, characteristic: Characteristic) -> int:
    """The characteristic on the sheet, less any points lost to injuries."""
    return max(0, int(getattr(piece.sheet, characteristic)) - piece.track(f"lost:{characteristic}"))


def unnatural(piece: Fighter, characteristic: Characteristic) -> int:
    """The rating of an Unnatural characteristic, or 0. Anti-plant gas takes away Unnatural Toughness."""
    if characteristic is Characteristic.TOUGHNESS and piece.has("withered"):
        return 0
    return piece.sheet.unnatural.get(characteristic, 0)


def bonus(piece: Fighter, characteristic: Characteristic) -> int:
    """The characteristic bonus: the tens digit of the score, plus any Unnatural rating."""
    return score(piece, characteristic) // 10 + unnatural(piece, characteristic)


def armour_at(piece: Fighter, location: Location) -> int:
    return 0 if piece.has(f"bare:{location}") else int(getattr(piece.sheet.armour, location))


def knows(piece: Fighter, talent: Talent) -> bool:
    """Whether the talent is on the sheet. `training.can_use` also checks the weapon training."""
    return talent in piece.sheet.talents


def leader_of(piece: Fighter) -> Fighter | None:
    """The character whose Comrade this piece is, if any."""
    leader = piece.facts.get("comrade_of", str)
    return piece.table.piece(leader) if leader else None

"""A character's current scores, bonuses and armour, which injuries can make lower than its sheet says."""

from collections.abc import Callable
from typing import Any, TypeGuard

from rollwright.engine import Piece, abilities_of
from rollwright.engine.systems.onlywar.abilities import AS_PRINTED
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter, Vehicle
from rollwright.engine.systems.onlywar.character.skills import best_bonus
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
    return max(piece.sheet.unnatural.get(characteristic, 0), abilities_of(piece).rating(f"unnatural_{characteristic}"))


def bonus(piece: Fighter, characteristic: Characteristic) -> int:
    """The characteristic bonus: the tens digit of the score, plus any Unnatural rating."""
    return score(piece, characteristic) // 10 + unnatural(piece, characteristic)


def armour_at(piece: Fighter, location: Location) -> int:
    return 0 if piece.has(f"bare:{location}") else int(getattr(piece.sheet.armour, location))


def knows(piece: Fighter, talent: Talent) -> bool:
    """Whether the character has the talent. `training.can_use` also checks the weapon training."""
    return talent in abilities_of(piece)


def skill_bonus(piece: Fighter, name: str) -> int | None:
    """The character's bonus in a skill, or None if it is untrained."""
    skills = piece.sheet.skills
    return best_bonus(skills, name) if piece.table.has_fix(AS_PRINTED) else skills.get(name)


def operate_skill(vehicle: Piece[Vehicle]) -> str:
    """The skill that this vehicle is driven with."""
    return f"operate_({vehicle.sheet.operate})" if vehicle.table.has_fix(AS_PRINTED) else "operate"


def leader_of(piece: Fighter) -> Fighter | None:
    """The character whose Comrade this piece is, if any."""
    leader = piece.facts.get("comrade_of", str)
    return piece.table.piece(leader) if leader else None


def _bonus_of(characteristic: Characteristic) -> Callable[[Piece[Any]], int]:
    return lambda piece: bonus(piece, characteristic) if is_character(piece) else 0


# The named values that effects can use, such as `strength_bonus`.
VALUES = {f"{each}_bonus": _bonus_of(each) for each in Characteristic}

"""A character's current scores, bonuses and armour, which injuries can make lower than its sheet says."""

from collections.abc import Callable
from typing import Any, TypeGuard

from rollwright.engine import Piece, abilities_of
from rollwright.engine.systems.onlywar.abilities import AS_PRINTED, FULL_PARTY
from rollwright.engine.systems.onlywar.character.boosts import boosts, score_changes
from rollwright.engine.systems.onlywar.character.sheets import Character, Comrade, Fighter, Vehicle
from rollwright.engine.systems.onlywar.character.skills import best_bonus, read_skill
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Location, Talent, Tier, Trait

# The specialist skills of which a talent gives every specialism.
_KNOWN_THROUGH = {
    "operate": Talent.HOTSHOT_PILOT,
    "common_lore": Talent.INFUSED_KNOWLEDGE,
    "scholastic_lore": Talent.INFUSED_KNOWLEDGE,
}


def is_character(piece: Piece[Any]) -> TypeGuard[Fighter]:
    return isinstance(piece.sheet, Character)


def is_comrade(piece: Piece[Any]) -> TypeGuard[Fighter]:
    """Whether it is a Comrade as the book has it, and not one with a full sheet."""
    return isinstance(piece.sheet, Comrade)


def is_vehicle(piece: Piece[Any]) -> TypeGuard[Piece[Vehicle]]:
    return isinstance(piece.sheet, Vehicle)


def score(piece: Fighter, characteristic: Characteristic) -> int:
    """The characteristic on the sheet, less any points lost to injuries."""
    return max(0, int(getattr(piece.sheet, characteristic)) - points_lost(piece, characteristic))


def points_lost(piece: Fighter, characteristic: Characteristic) -> int:
    """The points that are `lost` for good, and those that are `drained` and will heal."""
    drained = piece.track(f"drained:{characteristic}")
    return piece.track(f"lost:{characteristic}") + (drained if drained and piece.table.has_fix(FULL_PARTY) else 0)


def unnatural(piece: Fighter, characteristic: Characteristic) -> int:
    """The rating of an Unnatural characteristic, or 0. Anti-plant gas takes away Unnatural Toughness."""
    if characteristic is Characteristic.TOUGHNESS and piece.has("withered"):
        return 0
    own = max(piece.sheet.unnatural.get(characteristic, 0), abilities_of(piece).rating(f"unnatural_{characteristic}"))
    return own + sum(boost.unnatural.get(characteristic, 0) for boost in boosts(piece))


def bonus(piece: Fighter, characteristic: Characteristic) -> int:
    """The characteristic bonus: the tens digit of the score, plus any Unnatural rating."""
    changed = score(piece, characteristic) + sum(each.value for each in score_changes(piece, characteristic))
    return max(0, changed) // 10 + unnatural(piece, characteristic)


def armour_at(piece: Fighter, location: Location) -> int:
    """The worn armour at a location, less any that has been eaten away."""
    corroded = piece.track(f"corroded:{location}") if piece.table.has_fix(FULL_PARTY) else 0
    return 0 if piece.has(f"bare:{location}") else max(0, int(getattr(piece.sheet.armour, location)) - corroded)


def psy_rating(piece: Piece[Any]) -> int:
    """The psy rating, from the sheet's field or from a talent such as "Psy Rating (3)"."""
    return max(piece.sheet.psy_rating, abilities_of(piece).rating(Talent.PSY_RATING)) if is_character(piece) else 0


def knows(piece: Fighter, talent: Talent | Trait) -> bool:
    """Whether the character has the talent or trait. `training.can_use` also checks the weapon training."""
    return talent in abilities_of(piece)


def skill_bonus(piece: Fighter, name: str) -> int | None:
    """The character's bonus in a skill, or None if it is untrained."""
    if not piece.table.has_fix(AS_PRINTED):
        return piece.sheet.skills.get(name)
    if (trained := best_bonus(piece.sheet.skills, name)) is not None:
        return trained
    talent = _KNOWN_THROUGH.get(read_skill(name).id)
    return 0 if talent and knows(piece, talent) else None


def operate_skill(vehicle: Piece[Vehicle]) -> str:
    """The skill that this vehicle is driven with."""
    return f"operate_({vehicle.sheet.operate})" if vehicle.table.has_fix(AS_PRINTED) else "operate"


def leader_of(piece: Fighter) -> Fighter | None:
    """The character whose Comrade this piece is, if any."""
    leader = piece.facts.get("comrade_of", str)
    return piece.table.piece(leader) if leader else None


def same_side(one: Fighter, other: Fighter) -> bool:
    """The game has no sides, so they are told apart by who plays each piece and whether it is in the squad."""
    if one.owner and one.owner == other.owner:
        return True
    return (one.owner is None, _in_squad(one)) == (other.owner is None, _in_squad(other))


def allies_with(piece: Fighter, talent: Talent) -> list[Fighter]:
    """The living characters on the piece's side who have a talent.

    Hidden ones are left out, so as not to reveal them.
    """
    others = (each for each in piece.table.pieces() if is_character(each) and (each is piece or not each.hidden))
    return [each for each in others if knows(each, talent) and not each.has("dead") and same_side(piece, each)]


def _in_squad(piece: Fighter) -> bool:
    return (leader_of(piece) or piece).sheet.tier is Tier.PC


def _bonus_of(characteristic: Characteristic) -> Callable[[Piece[Any]], int]:
    return lambda piece: bonus(piece, characteristic) if is_character(piece) else 0


# The named values that effects can use, such as `strength_bonus`.
VALUES = {f"{each}_bonus": _bonus_of(each) for each in Characteristic} | {"psy_rating": psy_rating}

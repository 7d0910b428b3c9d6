"""A character's current attributes, and the Physical, Mental and Social limits that come from them."""

from enum import StrEnum, auto
from math import ceil
from typing import NamedTuple

from rollwright.engine import Prose, Rule
from rollwright.engine.systems.sr5.abilities import AS_PRINTED
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.skills import best_rating
from rollwright.engine.systems.sr5.character.terms import Attribute

ENCUMBRANCE = Rule(
    "sr5.encumbrance",
    "Encumbrance",
    "Armour accessories add at most the wearer's Strength to armour. Every 2 full points beyond that cost 1 Agility "
    "and 1 Reaction.",
)
LIMIT = Rule(
    "sr5.limit",
    "Limit",
    "Hits above the limit do not count. An attack's limit is the weapon's Accuracy. A skill test uses one of three "
    "limits, each rounded up. Physical is (2 x Strength + Body + Reaction) / 3, Mental is (2 x Logic + Intuition + "
    "Willpower) / 3, and Social is (2 x Charisma + Willpower + Essence) / 3.",
)


class InherentLimit(StrEnum):
    """Which of a character's own three limits applies to a test."""

    PHYSICAL = auto()
    MENTAL = auto()
    SOCIAL = auto()
    NONE = auto()

    @classmethod
    def of(cls, attribute: Attribute) -> "InherentLimit":
        if attribute in (Attribute.BODY, Attribute.AGILITY, Attribute.REACTION, Attribute.STRENGTH):
            return cls.PHYSICAL
        if attribute in (Attribute.WILLPOWER, Attribute.LOGIC, Attribute.INTUITION):
            return cls.MENTAL
        return cls.SOCIAL if attribute is Attribute.CHARISMA else cls.NONE


class Limit(NamedTuple):
    """The most hits that count on a roll, and a label that says where the number comes from."""

    hits: int
    label: Prose


def base_rating(piece: CharacterPiece, attribute: Attribute) -> int:
    """The attribute before encumbrance. For Edge, burnt points are taken off."""
    burnt = piece.track("burnt_edge") if attribute is Attribute.EDGE else 0
    return max(0, int(getattr(piece.sheet, attribute)) - max(0, burnt))


def rating(piece: CharacterPiece, attribute: Attribute) -> int:
    """The attribute after encumbrance."""
    return max(0, base_rating(piece, attribute) - piece.sheet.encumbrance(attribute))


def skill_rating(piece: CharacterPiece, skill: str) -> int:
    """The rating in an active skill, a knowledge skill or a language. It is 0 if the character is untrained."""
    sheet = piece.sheet
    if not piece.table.has_fix(AS_PRINTED):
        return sheet.skills.get(skill, 0)
    languages = {name: each for name, each in sheet.languages.items() if isinstance(each, int)}
    return max(best_rating(each, skill) for each in (sheet.skills, sheet.knowledge_skills, languages))


def physical_limit(piece: CharacterPiece) -> Limit:
    sheet = piece.sheet
    return Limit(rounded_up(2 * sheet.strength + sheet.body + rating(piece, Attribute.REACTION), 3), "Physical limit")


def inherent_limit(piece: CharacterPiece, kind: InherentLimit) -> Limit | None:
    sheet = piece.sheet
    return {
        InherentLimit.PHYSICAL: physical_limit(piece),
        InherentLimit.MENTAL: Limit(rounded_up(2 * sheet.logic + sheet.intuition + sheet.willpower, 3), "Mental limit"),
        InherentLimit.SOCIAL: Limit(ceil((2 * sheet.charisma + sheet.willpower + sheet.essence) / 3), "Social limit"),
    }.get(kind)


def rounded_up(number: int, divisor: int) -> int:
    """Divide, and round up."""
    return -(number // -divisor)

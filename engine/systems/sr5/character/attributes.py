"""A character's current attributes, and the Physical, Mental and Social limits that come from them."""

from enum import StrEnum, auto
from math import ceil
from typing import NamedTuple

from rollwright.engine import Modifier, Prose, Rule, Stat, abilities_of
from rollwright.engine.systems.sr5.abilities import AS_PRINTED, STATS
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.skills import best_rating
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.magic.active_spells import BOOST, spell_boosts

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

_MOST_GAINED, _HIGHEST_RATING = 4, 200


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

    def plus(self, bonus: int, source: str) -> "Limit":
        return Limit(max(0, self.hits + bonus), f"{self.label}, {bonus:+} {source}") if bonus else self

    def changed_by(self, stat: Stat) -> "Limit":
        limit = self
        for each in (each for each in stat.modifiers if not each.suppressed):
            limit = limit.plus(each.value, each.rule.title)
        return limit


def base_rating(piece: CharacterPiece, attribute: Attribute) -> int:
    """The attribute on the sheet. For Edge, burnt points are taken off."""
    burnt = piece.track("burnt_edge") if attribute is Attribute.EDGE else 0
    return max(0, int(getattr(piece.sheet, attribute)) - max(0, burnt))


def attribute_changes(piece: CharacterPiece, attribute: Attribute) -> list[Modifier]:
    """How spells and abilities change an attribute for now."""
    changes = spell_boosts(piece, attribute)
    if (excess := sum(each.value for each in changes) - _MOST_GAINED) > 0:
        changes.append(Modifier(BOOST, -excess, f"an attribute gains at most {_MOST_GAINED}"))
    if attribute in STATS and abilities_of(piece).affecting(attribute):
        changes += Stat(attribute, piece, base_rating(piece, attribute), given=tuple(changes)).modifiers
    return changes


def augmented_rating(piece: CharacterPiece, attribute: Attribute) -> int:
    """The attribute with the changes from spells and abilities, before encumbrance."""
    changes = sum(each.value for each in attribute_changes(piece, attribute) if not each.suppressed)
    return min(max(0, base_rating(piece, attribute) + changes), _HIGHEST_RATING)


def rating(piece: CharacterPiece, attribute: Attribute) -> int:
    """The attribute as it is now, after encumbrance."""
    return max(0, augmented_rating(piece, attribute) - piece.sheet.encumbrance(attribute))


def skill_rating(piece: CharacterPiece, skill: str) -> int:
    """The rating in an active skill, a knowledge skill or a language. It is 0 if the character is untrained."""
    sheet = piece.sheet
    if not piece.table.has_fix(AS_PRINTED):
        return sheet.skills.get(skill, 0)
    languages = {name: each for name, each in sheet.languages.items() if isinstance(each, int)}
    return max(best_rating(each, skill) for each in (sheet.skills, sheet.knowledge_skills, languages))


def physical_limit(piece: CharacterPiece) -> Limit:
    total = _total(piece, Attribute.STRENGTH, Attribute.STRENGTH, Attribute.BODY, Attribute.REACTION)
    return Limit(rounded_up(total, 3), "Physical limit")


def mental_limit(piece: CharacterPiece) -> Limit:
    total = _total(piece, Attribute.LOGIC, Attribute.LOGIC, Attribute.INTUITION, Attribute.WILLPOWER)
    return Limit(rounded_up(total, 3), "Mental limit")


def social_limit(piece: CharacterPiece) -> Limit:
    total = _total(piece, Attribute.CHARISMA, Attribute.CHARISMA, Attribute.WILLPOWER) + piece.sheet.essence
    return Limit(ceil(total / 3), "Social limit")


def inherent_limit(piece: CharacterPiece, kind: InherentLimit) -> Limit | None:
    limits = {
        InherentLimit.PHYSICAL: physical_limit,
        InherentLimit.MENTAL: mental_limit,
        InherentLimit.SOCIAL: social_limit,
    }
    return limits[kind](piece) if kind in limits else None


def _total(piece: CharacterPiece, *attributes: Attribute) -> int:
    return sum(rating(piece, each) for each in attributes)


def rounded_up(number: int, divisor: int) -> int:
    """Divide, and round up."""
    return -(number // -divisor)

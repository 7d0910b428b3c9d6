"""Attributes as they stand, and the limits that follow from them."""

from enum import StrEnum, auto
from math import ceil
from typing import NamedTuple

from rollwright.engine import Prose, Rule
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Attribute

ENCUMBRANCE = Rule(
    "sr5.encumbrance",
    "Encumbrance",
    "Armour accessories protect only up to Strength, and every 2 full points past it cost 1 Agility and 1 Reaction.",
)
LIMIT = Rule(
    "sr5.limit",
    "Limit",
    "Hits past the limit do not count. An attack's is its Accuracy. A skill test's is a third, rounded up, of twice "
    "Strength plus Body and Reaction (Physical), twice Logic plus Intuition and Willpower (Mental), or twice Charisma "
    "plus Willpower and Essence (Social).",
)


class Inherent(StrEnum):
    PHYSICAL = auto()
    MENTAL = auto()
    SOCIAL = auto()
    NONE = auto()

    @classmethod
    def of(cls, attribute: Attribute) -> "Inherent":
        if attribute in (Attribute.BODY, Attribute.AGILITY, Attribute.REACTION, Attribute.STRENGTH):
            return cls.PHYSICAL
        if attribute in (Attribute.WILLPOWER, Attribute.LOGIC, Attribute.INTUITION):
            return cls.MENTAL
        return cls.SOCIAL if attribute is Attribute.CHARISMA else cls.NONE


class Limit(NamedTuple):
    hits: int
    label: Prose


def natural(piece: Runner, attribute: Attribute) -> int:
    """Without encumbrance. Burnt Edge is gone."""
    burnt = piece.track("burnt_edge") if attribute is Attribute.EDGE else 0
    return max(0, int(getattr(piece.sheet, attribute)) - max(0, burnt))


def rating(piece: Runner, attribute: Attribute) -> int:
    return max(0, natural(piece, attribute) - piece.sheet.encumbrance(attribute))


def physical_limit(piece: Runner) -> Limit:
    sheet = piece.sheet
    return Limit(rounded_up(2 * sheet.strength + sheet.body + rating(piece, Attribute.REACTION), 3), "Physical limit")


def inherent_limit(piece: Runner, kind: Inherent) -> Limit | None:
    sheet = piece.sheet
    return {
        Inherent.PHYSICAL: physical_limit(piece),
        Inherent.MENTAL: Limit(rounded_up(2 * sheet.logic + sheet.intuition + sheet.willpower, 3), "Mental limit"),
        Inherent.SOCIAL: Limit(ceil((2 * sheet.charisma + sheet.willpower + sheet.essence) / 3), "Social limit"),
    }.get(kind)


def rounded_up(number: int, divisor: int) -> int:
    return -(number // -divisor)

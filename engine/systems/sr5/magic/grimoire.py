"""Spells and kinds of spirit. They are the game's `data`, so a table can change them and add its own."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rollwright.engine import Referee, Word, name_key, read_data, read_name, spoken, unknown
from rollwright.engine.systems.sr5.character.terms import Attribute, DamageType

Offset = Annotated[int, Meta(ge=-50, le=50)]
Boost = Literal[
    "armour", "defence", "surprise", "initiative", "invisibility",
    "body", "agility", "reaction", "strength", "willpower", "logic", "intuition", "charisma",
]  # fmt: skip

_AMERICAN_SPELLINGS = {"armour": "armor", "stabilise": "stabilize"}


class SpellKind(StrEnum):
    """What a spell does with its hits. The GM narrates an `instant` spell, and a `sustained` one that adds nothing."""

    DIRECT = auto()
    INDIRECT = auto()
    HEAL = auto()
    STABILISE = auto()
    SUSTAINED = auto()
    INSTANT = auto()

    __aliases__ = {"stabilize": "stabilise"}


class SpellCategory(StrEnum):
    """The family that a spell belongs to. Each is a specialisation of Spellcasting."""

    COMBAT = auto()
    DETECTION = auto()
    HEALTH = auto()
    ILLUSION = auto()
    MANIPULATION = auto()


class Spell(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A spell. `drain` is added to its Force, so F-3 is written as -3.

    With `essence`, the caster loses dice for the Essence that the subject lacks. `adds_to` lists what each hit of a
    sustained spell adds 1 to.
    """

    kind: SpellKind
    category: SpellCategory = SpellCategory.COMBAT
    drain: Offset = 0
    mana: bool = False
    area: bool = False
    touch: bool = False
    damage_type: DamageType = DamageType.PHYSICAL
    electric: bool = False
    essence: bool = False
    adds_to: Annotated[tuple[Boost, ...], Meta(max_length=20)] = ()

    def __post_init__(self) -> None:
        if self.area and (self.touch or not self.is_attack):
            raise ValueError("only a direct or indirect spell that is cast at range can have an area")
        if self.adds_to and self.kind is not SpellKind.SUSTAINED:
            raise ValueError("only a sustained spell can have `adds_to`")

    @property
    def is_attack(self) -> bool:
        return self.kind in (SpellKind.DIRECT, SpellKind.INDIRECT)


class SpiritKind(Struct, frozen=True, forbid_unknown_fields=True):
    """What a kind of spirit adds to its Force to get each attribute."""

    body: Offset = 0
    agility: Offset = 0
    reaction: Offset = 0
    strength: Offset = 0
    willpower: Offset = 0
    logic: Offset = 0
    intuition: Offset = 0
    charisma: Offset = 0


class Grimoire(Struct, frozen=True, forbid_unknown_fields=True):
    """The sections of the game's data."""

    spells: dict[Word, Spell]
    spirits: dict[Word, SpiritKind]


def spell_named(name: str, ids: Iterable[str]) -> str | None:
    """The one of these spell ids that a name stands for, as in `Lightning Bolt` or `Increase [Attribute] (CHA)`."""
    keys, (base, _, choices) = {name_key(each): each for each in sorted(ids)}, read_name(name)
    attributes = (Attribute.__aliases__.get(each, each) for each in choices)
    readings = (
        name,
        _AMERICAN_SPELLINGS.get(base, ""),
        *(base.removesuffix("attribute") + each for each in attributes),
    )
    return next((keys[key] for key in map(name_key, readings) if key and key in keys), None)


def find_spell(table: Referee, name: str) -> tuple[str, Spell]:
    """The id and the figures of the spell that a command names."""
    spells = read_data(table, "spells", dict[str, Spell])
    if (key := spell_named(name, spells)) is None:
        raise unknown("spell", name, spells, "spell")
    return key, spells[key]


def spell_title(key: str) -> str:
    return spoken(key).title()

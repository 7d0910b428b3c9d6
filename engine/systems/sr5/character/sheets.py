"""A character's sheet."""

from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum, auto
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import (
    GM,
    Abilities,
    AbilityNames,
    Length,
    Name,
    Notes,
    Piece,
    Sheet,
    Text,
    Unapplied,
    Word,
    invalid,
    narrowest,
    read_name,
    same_word,
    slug,
    unknown,
)
from rollwright.engine.systems.sr5.character.skills import SKILLS, skills_in, typed_skills
from rollwright.engine.systems.sr5.character.terms import Attribute, Metatype, Smartlink, Tradition, VisionAid
from rollwright.engine.systems.sr5.magic.grimoire import SpellCategory, spell_named
from rollwright.engine.systems.sr5.starter import starter_armour, starter_spells
from rollwright.engine.systems.sr5.weapons.bands import range_bounds
from rollwright.engine.systems.sr5.weapons.environment import BANDS
from rollwright.engine.systems.sr5.weapons.profile import FISTS, Rating, Weapon
from rollwright.engine.systems.sr5.weapons.specialisations import (
    MELEE_SPECIALISATIONS,
    SPECIALISATIONS,
    covers,
    specialisations_of,
)

UNARMED = "unarmed"

WordList = Annotated[tuple[Word, ...], Meta(max_length=200)]

_ARMOUR_NAMES = {
    "armor_clothing": "clothing",
    "armor_vest": "vest",
    "armor_jacket": "jacket",
    "full_body_armor": "full_body",
    "ballistic_shield": "shield",
    "riot_shield": "shield",
}


class Fluency(StrEnum):
    """In place of a language's rating: it is the character's own."""

    NATIVE = auto()

    __aliases__ = {"n": "native"}


class Armour(Struct, frozen=True, forbid_unknown_fields=True):
    """A character's armour: the rating of the best piece worn, and the total of its accessories, such as a helmet."""

    worn: Rating = 0
    accessories: Rating = 0

    @classmethod
    def named(cls, names: Collection[str]) -> "Armour":
        known, names = starter_armour(), [_ARMOUR_NAMES.get(name.replace("armour", "armor"), name) for name in names]
        if odd := [name for name in names if name not in known]:
            raise unknown("armour", odd[0], known, "armour")
        pieces = [cls(**known[name]) for name in dict.fromkeys(names)]
        return cls(max((each.worn for each in pieces), default=0), sum(each.accessories for each in pieces))


class Character(Sheet, frozen=True, tag="character"):
    """A Shadowrun character. Enter attributes with their augmentations included.

    `armour` is a number, `{worn, accessories}`, or a list of names such as `[jacket, helmet]`. Write qualities,
    augmentations, adept `powers` and gear as the book does, as in "Combat Sense 2". For a tradition that is not
    listed, `drain_attribute` is what the magician adds to Willpower against Drain.
    """

    __aliases__ = Attribute.__aliases__ | {
        "armor": "armour", "ess": "essence", "specializations": "specialisations", "adept_powers": "powers",
        "cyberware": "augmentations", "equipment": "gear",
    }  # fmt: skip
    outward = ("tags", "metatype")

    body: Rating = 3
    agility: Rating = 3
    reaction: Rating = 3
    strength: Rating = 3
    willpower: Rating = 3
    logic: Rating = 3
    intuition: Rating = 3
    charisma: Rating = 3
    edge: Rating = 3
    magic: Rating = 0
    resonance: Rating = 0
    essence: Length = Length.usually(6)
    metatype: Metatype = Metatype.HUMAN
    initiative_dice: Annotated[int, Meta(ge=1, le=5)] = 1
    armour: Rating | Armour | WordList = 0
    hardened: bool = False
    grunt: bool = False
    high_pain_tolerance: Rating = 0
    low_pain_tolerance: bool = False
    skills: Annotated[dict[Word, Rating], Meta(max_length=200)] = {}
    specialisations: WordList = ()
    vision: Annotated[tuple[VisionAid, ...], Meta(max_length=20)] = ()
    smartlink: Smartlink = Smartlink.NONE
    tags: WordList = ()
    weapons: Annotated[dict[Name, Weapon], Meta(max_length=100)] = {}
    qualities: AbilityNames = ()
    augmentations: AbilityNames = ()
    powers: AbilityNames = ()
    gear: AbilityNames = ()
    spells: AbilityNames = ()
    tradition: Tradition | None = None
    drain_attribute: Attribute | None = None
    knowledge_skills: Annotated[dict[Word, Rating], Meta(max_length=200)] = {}
    languages: Annotated[dict[Word, Rating | Fluency], Meta(max_length=200)] = {}
    karma: Annotated[int, Meta(ge=0, le=10**7)] = 0
    nuyen: Annotated[int, Meta(ge=-(10**9), le=10**9)] = 0
    player: Text = ""
    contacts: Notes = ""
    description: Notes = ""
    notes: Notes = ""

    @classmethod
    def from_typed(cls, typed: dict[str, Any]) -> dict[str, Any]:
        lists = ("skills", "knowledge_skills", "languages")
        return {key: typed_skills(value, key) if slug(key) in lists else value for key, value in typed.items()}

    def __post_init__(self) -> None:
        # Store numbers and not names, so that a later change to the catalogue does not affect existing pieces.
        if isinstance(self.armour, tuple):
            force_setattr(self, "armour", Armour.named(self.armour))

    @property
    def protection(self) -> Armour:
        assert not isinstance(self.armour, tuple)
        return Armour(self.armour) if isinstance(self.armour, int) else self.armour

    @property
    def excess_accessories(self) -> int:
        """By how many points the armour accessories exceed Strength."""
        return max(0, self.protection.accessories - self.strength)

    def encumbrance(self, attribute: Attribute) -> int:
        return self.excess_accessories // 2 if attribute in (Attribute.AGILITY, Attribute.REACTION) else 0

    def weapon(self, name: str) -> Weapon:
        weapons = {UNARMED: FISTS} | self.weapons
        if name not in weapons:
            raise unknown("weapon", name, weapons, "weapon")
        return weapons[name]

    def check(self) -> None:
        if not 0 <= self.essence <= 100:
            raise invalid("expected a number from 0 to 100", "essence")
        if UNARMED in self.weapons and self.weapons[UNARMED].skill == "blades":
            raise invalid(
                "an unarmed attack cannot use Blades; start its profile with `like: unarmed`", "weapons", UNARMED
            )
        for name, weapon in sorted(self.weapons.items()):
            if weapon.is_spell and (weapon.accuracy or weapon.damage or weapon.ap):
                raise invalid("leave out accuracy, damage and ap; a spell takes them from its `force`", "weapons", name)
            if weapon.explodes and (weapon.is_melee or weapon.is_spell):
                raise invalid("only a thrown or fired weapon can have a `falloff` or a `radius`", "weapons", name)

    def abilities(self) -> Mapping[str, tuple[str, ...]]:
        high = (f"high_pain_tolerance({self.high_pain_tolerance})",) if self.high_pain_tolerance else ()
        qualities = self.qualities + high + (("low_pain_tolerance",) if self.low_pain_tolerance else ())
        return {"qualities": qualities, "augmentations": self.augmentations, "powers": self.powers, "gear": self.gear}

    def item_abilities(self) -> Mapping[str, tuple[str, ...]]:
        return {name: weapon.abilities for name, weapon in self.weapons.items()}

    def specialisations_in(self, skill: str) -> tuple[str, ...]:
        """The sheet's `specialisations`, and those in brackets after this skill."""
        named = (each for own in sorted(self.skills) if skill in skills_in(own) for each in read_name(own).choices)
        return (*self.specialisations, *named)

    def is_specialised(self, skill: str, *names: str) -> bool:
        """Whether it has one of these specialisations in the skill."""
        return any(same_word(each, name) for each in self.specialisations_in(skill) for name in names)

    def names_unread(self, abilities: Abilities, data: dict[str, Any]) -> Iterator[Unapplied]:
        weapons = sorted(self.weapons.items())
        used = {weapon.skill for _, weapon in weapons}
        yield from (Unapplied(each, SKILLS) for each in sorted(self.skills.keys() - used) if not skills_in(each))
        yield from (Unapplied(each, SKILLS) for each in sorted(used - self.skills.keys()) if not skills_in(each))
        spells = {*starter_spells(), *data.get("spells", ()), *(name for name, weapon in weapons if weapon.is_spell)}
        yield from (Unapplied(each, spells) for each in self.spells if not spell_named(each, spells))
        unsorted = [name for name, weapon in weapons if weapon.is_melee and not specialisations_of(name, weapon)]
        for each in dict.fromkeys(name for skill in ("", *sorted(used)) for name in self.specialisations_in(skill)):
            if any(covers(each, name, weapon) for name, weapon in weapons):
                continue
            if unsorted and any(same_word(each, kind) for kind in MELEE_SPECIALISATIONS):
                yield Unapplied(each, advice=f"if it covers the {unsorted[0]}, give that weapon this `specialisation`")
            elif not any(same_word(each, kind) for kind in (*SPECIALISATIONS, *SpellCategory)):
                yield Unapplied(each, (*SPECIALISATIONS, *self.weapons))

    def vocabulary(self) -> Mapping[str, Collection[str]]:
        return {"weapon": self.weapons.keys(), "using": (*self.skills, *self.knowledge_skills, *self.languages)}

    def labels(self) -> Collection[str]:
        return (*self.tags, self.metatype, *(["grunt"] if self.grunt else []))

    def reach(self, item: str | None) -> Mapping[str, int]:
        """The distances to draw on the map: a weapon's range bands, or else the walking and running rates."""
        if item not in self.weapons:
            agility = max(0, self.agility - self.encumbrance(Attribute.AGILITY))
            return {"walk": 2 * agility, "run": 4 * agility}
        return dict(zip(BANDS, range_bounds(self.weapons[item], self.strength), strict=False))

    def full_clips(self) -> dict[str, int]:
        return {f"ammo:{name}": weapon.clip for name, weapon in self.weapons.items() if weapon.clip}

    def starting_tracks(self) -> Mapping[str, int]:
        return {"physical": 0, "stun": 0, "overflow": 0, "edge": self.edge} | self.full_clips()


# A character on the table: its sheet together with its tracks, conditions and facts.
CharacterPiece = Piece[Character]


def sender_sees_sheet(piece: CharacterPiece) -> bool:
    """Whether a refusal may depend on the sheet of this piece, which the sender has named."""
    return piece.table.seat == GM or piece.sheet_audience == piece.visible_to


def shares_sheet(piece: CharacterPiece, other: CharacterPiece) -> bool:
    """Whether everyone who sees the rolls of `other` may also see this piece's sheet."""
    return narrowest(other.sheet_audience, piece.sheet_audience) == other.sheet_audience

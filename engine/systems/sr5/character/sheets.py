"""A character's sheet."""

from collections.abc import Collection, Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import Length, Name, Piece, Sheet, Word, invalid, refuse_near_misses, slug, unknown
from rollwright.engine.systems.sr5.character.terms import SKILL_HINTS, SKILLS, Attribute, Metatype, Smartlink, VisionAid
from rollwright.engine.systems.sr5.starter import starter_armour
from rollwright.engine.systems.sr5.weapons.bands import range_bounds
from rollwright.engine.systems.sr5.weapons.environment import BANDS
from rollwright.engine.systems.sr5.weapons.profile import FISTS, Category, Rating, Weapon

UNARMED = "unarmed"

WordList = Annotated[tuple[Word, ...], Meta(max_length=200)]


class Armour(Struct, frozen=True, forbid_unknown_fields=True):
    """A character's armour: the rating of the best piece worn, and the total of its accessories, such as a helmet."""

    worn: Rating = 0
    accessories: Rating = 0

    @classmethod
    def named(cls, names: Collection[str]) -> "Armour":
        known = starter_armour()
        if odd := [name for name in names if name not in known]:
            raise unknown("armour", odd[0], known, "armour")
        pieces = [cls(**known[name]) for name in dict.fromkeys(names)]
        return cls(max((each.worn for each in pieces), default=0), sum(each.accessories for each in pieces))


class Character(Sheet, frozen=True, tag="character"):
    """A Shadowrun character. Enter attributes with their augmentations included.

    `armour` is a number, `{worn, accessories}`, or a list of names such as `[jacket, helmet]`.
    """

    __aliases__ = Attribute.__aliases__ | {"armor": "armour", "ess": "essence", "specializations": "specialisations"}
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
        refuse_near_misses("skill", self.skills, SKILLS, "skills")
        used = {weapon.skill for weapon in self.weapons.values()}
        for name in sorted(self.skills.keys() & SKILL_HINTS.keys() - used):
            raise invalid(f"write {SKILL_HINTS[name]} instead", "skills", name)
        known = {*map(str, Category), *map(slug, self.weapons), UNARMED}
        refuse_near_misses("weapon or category", self.specialisations, known, "specialisations")
        if UNARMED in self.weapons and self.weapons[UNARMED].skill == "blades":
            raise invalid(
                "an unarmed attack cannot use Blades; start its profile with `like: unarmed`", "weapons", UNARMED
            )
        for name, weapon in sorted(self.weapons.items()):
            refuse_near_misses("skill", [weapon.skill], {*SKILLS, *self.skills}, "weapons", name, "skill")
            if weapon.is_spell and (weapon.accuracy or weapon.damage or weapon.ap):
                raise invalid("leave out accuracy, damage and ap; a spell takes them from its `force`", "weapons", name)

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

"""A weapon's profile: the figures that a character sheet gives for it."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import AbilityNames, Word
from rollwright.engine.systems.sr5.character.terms import SPELLCASTING, UNARMED_COMBAT, DamageType

Rating = Annotated[int, Meta(ge=0, le=100)]
Adjustment = Annotated[int, Meta(ge=-100, le=100)]


class Category(StrEnum):
    """The kind of weapon, which decides its range bands and its usual skill."""

    MELEE = auto()
    SPELL = auto()
    TASER = auto()
    HOLD_OUT = auto()
    LIGHT_PISTOL = auto()
    MACHINE_PISTOL = auto()
    HEAVY_PISTOL = auto()
    SMG = auto()
    CARBINE = auto()
    SHOTGUN = auto()
    SHOTGUN_FLECHETTE = auto()
    ASSAULT_RIFLE = auto()
    SPORTING_RIFLE = auto()
    SNIPER_RIFLE = auto()
    LIGHT_MG = auto()
    MEDIUM_MG = auto()
    HEAVY_MG = auto()
    ASSAULT_CANNON = auto()
    GRENADE_LAUNCHER = auto()
    MISSILE_LAUNCHER = auto()
    LIGHT_CROSSBOW = auto()
    MEDIUM_CROSSBOW = auto()
    HEAVY_CROSSBOW = auto()
    BOW = auto()
    THROWN_KNIFE = auto()
    SHURIKEN = auto()
    GRENADE = auto()
    AERODYNAMIC_GRENADE = auto()

    __aliases__ = {
        "holdout": "hold_out", "holdout_pistol": "hold_out", "hold_out_pistol": "hold_out", "submachine_gun": "smg",
        "shotgun_slug": "shotgun", "lmg": "light_mg", "mmg": "medium_mg", "hmg": "heavy_mg",
        "light_machine_gun": "light_mg", "medium_machine_gun": "medium_mg", "heavy_machine_gun": "heavy_mg",
        "throwing_knife": "thrown_knife", "indirect_spell": "spell",
    }  # fmt: skip


class Selector(StrEnum):
    """A position of a gun's fire selector: single shot, semi-auto, burst fire or full auto."""

    SS = auto()
    SA = auto()
    BF = auto()
    FA = auto()


class Feed(StrEnum):
    """How a gun is loaded, which decides how long reloading takes."""

    CLIP = auto()
    BELT = auto()
    CYLINDER = auto()
    MAGAZINE = auto()
    BREAK_ACTION = auto()
    MUZZLE = auto()


class Ammunition(StrEnum):
    """The kind of rounds in a gun."""

    REGULAR = auto()
    APDS = auto()
    EXPLOSIVE = auto()
    HOLLOW_POINT = auto()
    FLECHETTE = auto()
    GEL = auto()
    STICK_N_SHOCK = auto()
    TRACER = auto()


THROWN = (Category.THROWN_KNIFE, Category.SHURIKEN, Category.GRENADE, Category.AERODYNAMIC_GRENADE)
BLASTS = (Category.GRENADE, Category.AERODYNAMIC_GRENADE, Category.GRENADE_LAUNCHER, Category.MISSILE_LAUNCHER)

_USUAL_SKILLS = {
    Category(category): skill
    for skill, categories in {
        "blades": "melee",
        SPELLCASTING: "spell",
        "pistols": "taser hold_out light_pistol heavy_pistol",
        "automatics": "machine_pistol smg carbine assault_rifle",
        "longarms": "shotgun shotgun_flechette sporting_rifle sniper_rifle",
        "heavy_weapons": "light_mg medium_mg heavy_mg assault_cannon grenade_launcher missile_launcher",
        "archery": "light_crossbow medium_crossbow heavy_crossbow bow",
        "throwing_weapons": "thrown_knife shuriken grenade aerodynamic_grenade",
    }.items()
    for category in categories.split()
}


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon or an attack spell.

    Without `accuracy`, its limit is the Physical limit. Without a `clip`, it never runs out of ammunition. A spell
    takes its limit, damage and armour penetration from the Force that it is cast at. `specialisation` is the kind of
    weapon that it is, such as Swords, if its category and name do not say.

    An explosive has a `falloff`, which is the damage lost for each metre, or a `radius`. `scatter` is the number of
    dice that it scatters by, if that is not the usual number for its category.
    """

    __aliases__ = {
        "class": "category", "acc": "accuracy", "dv": "damage", "type": "damage_type", "rc": "recoil_compensation",
        "mode": "modes", "smart": "smartgun", "laser": "laser_sight", "qualities": "accessories",
        "upgrades": "accessories", "specialization": "specialisation",
    }  # fmt: skip

    category: Category
    skill: Word = ""
    accuracy: Rating = 0
    damage: Rating = 0
    damage_type: DamageType = DamageType.PHYSICAL
    ap: Adjustment = 0
    modes: Annotated[tuple[Selector, ...], Meta(max_length=4)] = (Selector.SS,)
    recoil_compensation: Rating = 0
    clip: Annotated[int, Meta(ge=0, le=100_000)] = 0
    reach: Rating = 0
    feed: Feed = Feed.CLIP
    ammunition: Ammunition = Ammunition.REGULAR
    smartgun: bool = False
    laser_sight: bool = False
    electric: bool = False
    flat_damage: bool = False
    specialisation: Word | None = None
    accessories: AbilityNames = ()
    falloff: Rating = 0
    radius: Rating = 0
    scatter: Annotated[int, Meta(ge=1, le=10)] | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "skill", self.skill or _USUAL_SKILLS[self.category])
        force_setattr(self, "modes", self.modes or (Selector.SS,))

    @property
    def abilities(self) -> tuple[str, ...]:
        return self.accessories

    @property
    def is_melee(self) -> bool:
        return self.category is Category.MELEE

    @property
    def is_spell(self) -> bool:
        return self.category is Category.SPELL

    @property
    def explodes(self) -> bool:
        return bool(self.falloff or self.radius)

    @property
    def is_carried(self) -> bool:
        """Whether it is thrown or a bow. Then `clip` is how many the character carries, and it is never reloaded."""
        return self.category in (*THROWN, Category.BOW)

    @property
    def adds_strength(self) -> bool:
        return self.category in (Category.MELEE, Category.THROWN_KNIFE, Category.SHURIKEN) and not self.flat_damage


FISTS = Weapon(Category.MELEE, UNARMED_COMBAT, damage_type=DamageType.STUN)

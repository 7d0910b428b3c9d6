"""A weapon's profile: the figures that a character sheet gives for it."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import AbilityNames, Word
from rollwright.engine.systems.sr5.character.terms import SPELLCASTING, UNARMED_COMBAT, DamageType

Rating = Annotated[int, Meta(ge=0, le=100)]
Adjustment = Annotated[int, Meta(ge=-100, le=100)]


# The other names that the book, Chummer and Foundry have for each category. Chummer's are plurals.
_OTHER_NAMES = {
    "spell": "indirect_spell",
    "taser": "",
    "hold_out": "holdout holdout_pistol hold_out_pistol",
    "light_pistol": "",
    "machine_pistol": "",
    "heavy_pistol": "",
    "smg": "submachine_gun",
    "carbine": "",
    "shotgun": "shotgun_slug",
    "shotgun_flechette": "",
    "assault_rifle": "",
    "sporting_rifle": "",
    "sniper_rifle": "",
    "light_mg": "lmg light_machine_gun light_machinegun",
    "medium_mg": "mmg medium_machine_gun medium_machinegun medium_heavy_machinegun",
    "heavy_mg": "hmg heavy_machine_gun heavy_machinegun",
    "assault_cannon": "",
    "grenade_launcher": "",
    "missile_launcher": "rocket_launcher",
    "light_crossbow": "",
    "medium_crossbow": "",
    "heavy_crossbow": "",
    "bow": "",
    "thrown_knife": "throwing_knife",
    "grenade": "standard_grenade standard_thrown_grenade",
    "aerodynamic_grenade": "aerodynamic_thrown_grenade",
}
_CATEGORY_SPELLINGS = {
    spelling: category
    for category, others in _OTHER_NAMES.items()
    for name in (category, *others.split())
    for spelling in (name, f"{name}s", name.replace("_", ""))
    if spelling != category
}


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

    __aliases__ = _CATEGORY_SPELLINGS


class Selector(StrEnum):
    """A position of a gun's fire selector: single shot, semi-auto, burst fire or full auto."""

    SS = auto()
    SA = auto()
    BF = auto()
    FA = auto()

    __aliases__ = {"single_shot": "ss", "semi_auto": "sa", "burst_fire": "bf", "full_auto": "fa"}


class Feed(StrEnum):
    """How a gun is loaded, which decides how long reloading takes."""

    CLIP = auto()
    BELT = auto()
    CYLINDER = auto()
    MAGAZINE = auto()
    BREAK_ACTION = auto()
    MUZZLE = auto()

    __aliases__ = {"c": "clip", "d": "clip", "drum": "clip", "cy": "cylinder", "m": "magazine", "b": "break_action",
                   "ml": "muzzle"}  # fmt: skip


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

    __aliases__ = {
        "regular_ammo": "regular", "explosive_rounds": "explosive", "hollow_points": "hollow_point",
        "flechette_rounds": "flechette", "gel_rounds": "gel", "tracer_rounds": "tracer",
    }  # fmt: skip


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

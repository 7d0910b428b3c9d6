"""Enums for the game's terms: characteristics, hit locations, kinds of weapon, talents and so on."""

from enum import StrEnum, auto

from rollwright.engine import name_id, name_key
from rollwright.engine.systems.onlywar.abilities import AbilityId


class Characteristic(StrEnum):
    """The nine scores that tests are rolled against."""

    WEAPON_SKILL = auto()
    BALLISTIC_SKILL = auto()
    STRENGTH = auto()
    TOUGHNESS = auto()
    AGILITY = auto()
    INTELLIGENCE = auto()
    PERCEPTION = auto()
    WILLPOWER = auto()
    FELLOWSHIP = auto()

    __aliases__ = {
        "ws": "weapon_skill", "bs": "ballistic_skill", "s": "strength", "str": "strength", "t": "toughness",
        "ag": "agility", "agi": "agility", "int": "intelligence", "per": "perception", "wp": "willpower",
        "will_power": "willpower", "fel": "fellowship",
    }  # fmt: skip


class Location(StrEnum):
    """A character's hit locations."""

    HEAD = auto()
    BODY = auto()
    RIGHT_ARM = auto()
    LEFT_ARM = auto()
    RIGHT_LEG = auto()
    LEFT_LEG = auto()

    @property
    def part(self) -> str:
        """Head, body, arm or leg."""
        return self.rpartition("_")[2]


class Part(StrEnum):
    """A vehicle's hit locations."""

    MOTIVE = auto()
    HULL = auto()
    WEAPON = auto()
    TURRET = auto()
    TYRE = auto()

    __aliases__ = {"tire": "tyre", "tyres": "tyre", "tires": "tyre", "motive_systems": "motive"}

    @property
    def display_name(self) -> str:
        return "motive systems" if self is Part.MOTIVE else self.value


class Facing(StrEnum):
    """The side of a vehicle that an attack comes from."""

    FRONT = auto()
    SIDE = auto()
    REAR = auto()
    LEFT = auto()
    RIGHT = auto()


class Tier(StrEnum):
    """Whether a character is a player character, or else how important an NPC it is."""

    PC = auto()
    TROOP = auto()
    ELITE = auto()
    MASTER = auto()


class Category(StrEnum):
    """A weapon's class."""

    MELEE = auto()
    THROWN = auto()
    PISTOL = auto()
    BASIC = auto()
    HEAVY = auto()

    __aliases__ = {"melee/thrown": "melee", "melee_/_thrown": "melee", "melee,_thrown": "melee", "vehicle": "heavy"}


class DamageType(StrEnum):
    """The kind of damage, which decides the table of critical effects."""

    ENERGY = auto()
    EXPLOSIVE = auto()
    IMPACT = auto()
    RENDING = auto()

    __aliases__ = {"e": "energy", "x": "explosive", "i": "impact", "r": "rending"}


class Craftsmanship(StrEnum):
    """How well a weapon, a suit of armour or a force field is made."""

    POOR = auto()
    COMMON = auto()
    GOOD = auto()
    BEST = auto()


class PsykerKind(StrEnum):
    """How a psyker is tied to the warp, which decides how far it can push."""

    BOUND = auto()
    UNBOUND = auto()
    DAEMONIC = auto()

    __aliases__ = {"sanctioned": "bound", "unsanctioned": "unbound"}


class Talent(AbilityId):
    """The talents that change a procedure. Each is applied in the file of the mechanic that it changes."""

    AMBIDEXTROUS = auto()
    ASSASSIN_STRIKE = auto()
    BATTLE_RAGE = auto()
    COMBAT_FORMATION = auto()
    COUNTER_ATTACK = auto()
    DIE_HARD = auto()
    DISARM = auto()
    DOUBLE_TEAM = auto()
    EYE_OF_VENGEANCE = auto()
    FAVOURED_BY_THE_WARP = auto()
    FEARLESS = auto()
    FRENZY = auto()
    FURIOUS_ASSAULT = auto()
    HARDY = auto()
    HATRED = auto()
    HIP_SHOOTING = auto()
    HOTSHOT_PILOT = auto()
    INFUSED_KNOWLEDGE = auto()
    INTO_THE_JAWS_OF_HELL = auto()
    IRON_DISCIPLINE = auto()
    IRON_JAW = auto()
    JADED = auto()
    KILLING_STRIKE = auto()
    LIGHTNING_ATTACK = auto()
    NERVES_OF_STEEL = auto()
    NEVER_DIE = auto()
    PSY_RATING = auto()
    RADIANT_PRESENCE = auto()
    RAPID_REACTION = auto()
    RAPID_RELOAD = auto()
    SPRINT = auto()
    SWIFT_ATTACK = auto()
    TAKEDOWN = auto()
    TARGET_SELECTION = auto()
    TRUE_GRIT = auto()
    TWO_WEAPON_WIELDER = auto()
    WARP_CONDUIT = auto()
    WARP_LOCK = auto()
    WEAPON_TRAINING = auto()
    WHIRLWIND_OF_DEATH = auto()


class Trait(AbilityId):
    """The traits that change a procedure."""

    CLUMSY = auto()
    DAEMONIC = auto()
    DEADLY_NATURAL_WEAPONS = auto()
    FEAR = auto()
    FROM_BEYOND = auto()
    NATURAL_WEAPONS = auto()
    REGENERATION = auto()


# The weapon groups in the book. A sheet can have others.
GROUPS = (
    "bolt", "chain", "flame", "heavy", "las", "launcher", "low_tech", "melta", "plasma", "power", "shock",
    "solid_projectile",
)  # fmt: skip
_GROUP_NAMES = {name_key(group): group for group in GROUPS} | {
    "sp": "solid_projectile", "laser": "las", "flamer": "flame", "primitive": "low_tech",
}  # fmt: skip
# The name of each size, from 1 to 10.
SIZES = (
    "miniscule", "puny", "scrawny", "average", "hulking", "enormous", "massive", "immense", "monumental", "titanic",
)  # fmt: skip


def group_id(name: str) -> str:
    """The id of a weapon group in any spelling: `SP` is `solid_projectile`."""
    key = name_key(name)
    return _GROUP_NAMES.get(key) or _GROUP_NAMES.get(key.removesuffix("s")) or name_id(name)

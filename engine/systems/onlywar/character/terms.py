"""Enums for the game's terms: characteristics, hit locations, kinds of weapon, talents and so on."""

from enum import StrEnum, auto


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


class DamageType(StrEnum):
    """The kind of damage, which decides the table of critical effects."""

    ENERGY = auto()
    EXPLOSIVE = auto()
    IMPACT = auto()
    RENDING = auto()

    __aliases__ = {"e": "energy", "x": "explosive", "i": "impact", "r": "rending"}


class Upgrade(StrEnum):
    """The weapon upgrades that the rules apply."""

    MONO = auto()

    __aliases__ = {"mono_edge": "mono"}


class Talent(StrEnum):
    """The talents that the rules apply. Each is applied in the file of the mechanic that it changes."""

    AMBIDEXTROUS = auto()
    CRACK_SHOT = auto()
    CRUSHING_BLOW = auto()
    DEADEYE_SHOT = auto()
    FEARLESS = auto()
    JADED = auto()
    LIGHTNING_ATTACK = auto()
    MIGHTY_SHOT = auto()
    NERVES_OF_STEEL = auto()
    PRECISE_BLOW = auto()
    RAPID_RELOAD = auto()
    SHARPSHOOTER = auto()
    STEP_ASIDE = auto()
    SURE_STRIKE = auto()
    SWIFT_ATTACK = auto()
    TARGET_SELECTION = auto()
    TECHNICAL_KNOCK = auto()
    TRUE_GRIT = auto()
    TWO_WEAPON_WIELDER = auto()


# The weapon groups and skills that the rules know. A sheet can have others, but a near miss is refused as a typo.
GROUPS = (
    "bolt",
    "chain",
    "flame",
    "heavy",
    "las",
    "launcher",
    "low_tech",
    "melta",
    "plasma",
    "power",
    "shock",
    "solid_projectile",
)
SKILLS = ("awareness", "dodge", "medicae", "operate", "parry", "stealth")

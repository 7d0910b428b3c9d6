"""The game's vocabulary."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from enum import StrEnum, auto

from rollwright.engine import unknown


class Characteristic(StrEnum):
    WEAPON_SKILL = auto()
    BALLISTIC_SKILL = auto()
    STRENGTH = auto()
    TOUGHNESS = auto()
    AGILITY = auto()
    INTELLIGENCE = auto()
    PERCEPTION = auto()
    WILLPOWER = auto()
    FELLOWSHIP = auto()


class Location(StrEnum):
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


class Tier(StrEnum):
    PC = auto()
    TROOP = auto()
    ELITE = auto()
    MASTER = auto()


class Category(StrEnum):
    MELEE = auto()
    THROWN = auto()
    PISTOL = auto()
    BASIC = auto()
    HEAVY = auto()


class DamageType(StrEnum):
    ENERGY = auto()
    EXPLOSIVE = auto()
    IMPACT = auto()
    RENDING = auto()


class Quality(StrEnum):
    RELIABLE = auto()
    UNRELIABLE = auto()


class Upgrade(StrEnum):
    MONO = auto()


# A sheet may hold other groups, skills and talents than these, which the rules here read.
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
SKILLS = ("dodge", "parry")
TALENTS = ("rapid_reload",)


def slug(name: str) -> str:
    """`Solid Projectile` and `solid-projectile` are both `solid_projectile`."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def spoken(name: str) -> str:
    return name.replace("_", " ")


def refuse_near_misses(kind: str, names: Iterable[str], known: Collection[str], *field: str) -> None:
    """A name of one's own is fine, but a misspelt one would silently do nothing."""
    for name in names:
        if name not in known and (nearest := get_close_matches(name, known, n=1, cutoff=0.8)):
            raise unknown(kind, name, nearest, *field)

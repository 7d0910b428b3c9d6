"""The game's vocabulary."""

from enum import StrEnum, auto


class Attribute(StrEnum):
    BODY = auto()
    AGILITY = auto()
    REACTION = auto()
    STRENGTH = auto()
    WILLPOWER = auto()
    LOGIC = auto()
    INTUITION = auto()
    CHARISMA = auto()
    EDGE = auto()
    MAGIC = auto()

    __aliases__ = {
        "bod": "body", "agi": "agility", "rea": "reaction", "str": "strength", "wil": "willpower", "log": "logic",
        "int": "intuition", "cha": "charisma", "edg": "edge", "mag": "magic",
    }  # fmt: skip


class Metatype(StrEnum):
    HUMAN = auto()
    ELF = auto()
    DWARF = auto()
    ORK = auto()
    TROLL = auto()

    __aliases__ = {"orc": "ork"}


class Aid(StrEnum):
    """What helps a character see."""

    LOW_LIGHT = auto()
    THERMOGRAPHIC = auto()
    ULTRASOUND = auto()
    IMAGE_MAGNIFICATION = auto()
    FLARE_COMPENSATION = auto()
    SUNGLASSES = auto()

    __aliases__ = {
        "low_light_vision": "low_light", "lowlight": "low_light", "thermographic_vision": "thermographic",
        "thermo": "thermographic", "vision_magnification": "image_magnification", "flare_comp": "flare_compensation",
    }  # fmt: skip


class Smartlink(StrEnum):
    NONE = auto()
    WORN = auto()
    IMPLANTED = auto()


class DamageType(StrEnum):
    PHYSICAL = auto()
    STUN = auto()

    __aliases__ = {"p": "physical", "s": "stun"}


UNARMED_COMBAT, GYMNASTICS, SPELLCASTING = "unarmed_combat", "gymnastics", "spellcasting"

# The skills whose attribute a test need not name. A sheet may hold any others.
SKILLS = {
    skill: attribute
    for attribute, skills in {
        Attribute.AGILITY: "archery automatics blades clubs escape_artist gunnery gymnastics heavy_weapons locksmith "
        "longarms palming pistols sneaking throwing_weapons unarmed_combat",
        Attribute.STRENGTH: "running swimming",
        Attribute.WILLPOWER: "survival",
        Attribute.LOGIC: "computer demolitions first_aid hardware medicine",
        Attribute.INTUITION: "disguise navigation perception tracking",
        Attribute.CHARISMA: "con etiquette impersonation intimidation leadership negotiation performance",
        Attribute.MAGIC: "spellcasting",
    }.items()
    for skill in skills.split()
}

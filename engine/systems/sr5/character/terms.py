"""The game's fixed lists: attributes, metatypes, vision aids, damage types and traditions."""

from enum import StrEnum, auto


class Attribute(StrEnum):
    """An attribute that can be part of a dice pool."""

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
    RESONANCE = auto()

    __aliases__ = {
        "bod": "body", "agi": "agility", "rea": "reaction", "str": "strength", "wil": "willpower", "log": "logic",
        "int": "intuition", "cha": "charisma", "edg": "edge", "mag": "magic", "res": "resonance",
    }  # fmt: skip


class Metatype(StrEnum):
    """A character's metatype. It affects only reach and sprinting."""

    HUMAN = auto()
    ELF = auto()
    DWARF = auto()
    ORK = auto()
    TROLL = auto()

    __aliases__ = {"orc": "ork"}


class VisionAid(StrEnum):
    """A kind of vision, or a piece of gear that helps a character see."""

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
    """Whether a character has a smartlink, and whether it is worn or implanted."""

    NONE = auto()
    WORN = auto()
    IMPLANTED = auto()


class DamageType(StrEnum):
    """The kind of damage, which decides the monitor that it is marked on."""

    PHYSICAL = auto()
    STUN = auto()

    __aliases__ = {"p": "physical", "s": "stun"}


class Tradition(StrEnum):
    """A magician's tradition."""

    HERMETIC = auto()
    SHAMANIC = auto()

    __aliases__ = {"mage": "hermetic", "shaman": "shamanic"}


UNARMED_COMBAT, GYMNASTICS, SPELLCASTING = "unarmed_combat", "gymnastics", "spellcasting"

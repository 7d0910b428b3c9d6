"""The game's fixed lists: attributes, metatypes, vision aids, damage types and skills."""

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

    __aliases__ = {
        "bod": "body", "agi": "agility", "rea": "reaction", "str": "strength", "wil": "willpower", "log": "logic",
        "int": "intuition", "cha": "charisma", "edg": "edge", "mag": "magic",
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


UNARMED_COMBAT, GYMNASTICS, SPELLCASTING = "unarmed_combat", "gymnastics", "spellcasting"

# The usual attribute of each known skill. A sheet may have other skills, but a test of one must name its attribute.
SKILLS = {
    skill: attribute
    for attribute, skills in {
        Attribute.BODY: "diving free_fall",
        Attribute.AGILITY: "archery automatics blades clubs escape_artist gunnery gymnastics heavy_weapons locksmith "
        "longarms palming pistols sneaking throwing_weapons unarmed_combat",
        Attribute.REACTION: "pilot_aerospace pilot_aircraft pilot_ground_craft pilot_walker pilot_watercraft",
        Attribute.STRENGTH: "running swimming",
        Attribute.WILLPOWER: "astral_combat survival",
        Attribute.LOGIC: "aeronautics_mechanic arcana armorer armourer automotive_mechanic biotechnology chemistry "
        "computer cybercombat cybertechnology demolitions electronic_warfare first_aid forgery hacking hardware "
        "industrial_mechanic medicine nautical_mechanic software",
        Attribute.INTUITION: "artisan assensing disguise navigation perception tracking",
        Attribute.CHARISMA: "animal_handling con etiquette impersonation instruction intimidation leadership "
        "negotiation performance",
        Attribute.MAGIC: "alchemy artificing banishing binding counterspelling disenchanting ritual_spellcasting "
        "spellcasting summoning",
    }.items()
    for skill in skills.split()
}

# Skill groups and short names that people write by mistake, with what to write instead.
# Without this list, a sheet would accept them as custom skills that no rule uses.
SKILL_HINTS = {
    "unarmed": "unarmed_combat",
    "throwing": "throwing_weapons",
    "firearms": "automatics, longarms and pistols",
    "close_combat": "blades, clubs and unarmed_combat",
    "athletics": "gymnastics, running and swimming",
    "stealth": "disguise, palming and sneaking",
    "influence": "etiquette, leadership and negotiation",
    "sorcery": "counterspelling, ritual_spellcasting and spellcasting",
}

"""The skills, their usual attributes and their groups, and the ways that a sheet can write them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rollwright.engine import AbilityNames, invalid, name_key, parse_typed, read_name
from rollwright.engine.systems.sr5.character.terms import Attribute

# The usual attribute of each known skill. A sheet may have other skills, but a test of one must name its attribute.
SKILLS = {
    skill: attribute
    for attribute, skills in {
        Attribute.BODY: "diving free_fall",
        Attribute.AGILITY: "archery automatics blades clubs escape_artist gunnery gymnastics heavy_weapons locksmith "
        "longarms palming pistols sneaking throwing_weapons unarmed_combat",
        Attribute.REACTION: "pilot_aerospace pilot_aircraft pilot_exotic_vehicle pilot_ground_craft pilot_walker "
        "pilot_watercraft",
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
        Attribute.RESONANCE: "compiling decompiling registering",
    }.items()
    for skill in skills.split()
}
# The skills that version 1 of the game did not know.
LATER_SKILLS = ("compiling", "decompiling", "registering", "pilot_exotic_vehicle")

# A rating in a group is a rating in each of its skills. The last two are short names for one skill.
GROUPS = {
    group: tuple(skills.split())
    for group, skills in {
        "acting": "con impersonation performance",
        "athletics": "gymnastics running swimming",
        "biotech": "biotechnology cybertechnology first_aid medicine",
        "close_combat": "blades clubs unarmed_combat",
        "conjuring": "banishing binding summoning",
        "cracking": "cybercombat electronic_warfare hacking",
        "electronics": "computer hardware software",
        "enchanting": "alchemy artificing disenchanting",
        "engineering": "aeronautics_mechanic automotive_mechanic industrial_mechanic nautical_mechanic",
        "firearms": "automatics longarms pistols",
        "influence": "etiquette leadership negotiation",
        "outdoors": "navigation survival tracking",
        "sorcery": "counterspelling ritual_spellcasting spellcasting",
        "stealth": "disguise palming sneaking",
        "tasking": "compiling decompiling registering",
        "throwing": "throwing_weapons",
        "unarmed": "unarmed_combat",
    }.items()
}

_MEANINGS = {name_key(name): skills for name, skills in ({each: (each,) for each in SKILLS} | GROUPS).items()}
_RATED = re.compile(r"(?P<name>.*?)[\s:(]*(?P<rating>[0-9]{1,3}|\bN|\bNative)\)?\s*(?P<rest>\(.*\))?", re.I | re.DOTALL)


@lru_cache(maxsize=4096)
def skills_in(name: str) -> tuple[str, ...]:
    """The known skills that a name on a sheet stands for: one, those of a group, or none."""
    key = name_key(read_name(name).base).removesuffix("group").removesuffix("skill")
    return _MEANINGS.get(key, ())


def best_rating(skills: Mapping[str, int], name: str) -> int:
    """The rating that a sheet's skills give to this one, in any spelling or through a group."""
    key = name_key(name)
    return max((rating for own, rating in skills.items() if name in skills_in(own) or name_key(own) == key), default=0)


def typed_skills(typed: Any, field: str) -> Any:
    """Skills as a mapping. They may be typed as a list, as in `Pistols 5 (Revolvers), Sneaking 3`."""
    if not isinstance(typed, str | list):
        return typed
    skills = {}
    for text in parse_typed(typed, AbilityNames, field):
        if not (match := _RATED.fullmatch(text)):
            raise invalid(f"{text} needs a rating, as in Pistols 5", field)
        skills[f"{match['name']} {match['rest'] or ''}".strip()] = match["rating"]
    return skills

"""The skills, their usual characteristics and their specialisms, and the ways that a sheet can write them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rollwright.engine import AbilityNames, name_key, parse_typed, read_name, same_word, slug
from rollwright.engine.systems.onlywar.character.terms import Characteristic

SKILLS = {
    skill: characteristic
    for characteristic, skills in {
        Characteristic.WEAPON_SKILL: "parry",
        Characteristic.STRENGTH: "athletics intimidate",
        Characteristic.AGILITY: "acrobatics dodge operate sleight_of_hand stealth",
        Characteristic.INTELLIGENCE: "commerce common_lore forbidden_lore linguistics logic medicae navigate "
        "scholastic_lore security tech_use trade",
        Characteristic.PERCEPTION: "awareness psyniscience scrutiny survival",
        Characteristic.WILLPOWER: "interrogation",
        Characteristic.FELLOWSHIP: "charm command deceive inquiry",
    }.items()
    for skill in skills.split()
}
# Each specialism of these is learnt separately.
SPECIALIST = ("common_lore", "forbidden_lore", "linguistics", "navigate", "operate", "scholastic_lore", "trade")

_IDS = {name_key(skill): skill for skill in SKILLS}
_RANKS = {"known": 0, "trained": 10, "experienced": 20, "veteran": 30}
_RANKED = re.compile(rf"(?P<name>.*?)[\s:(]*(?P<rank>[+-]?[0-9]+|\b(?:{'|'.join(_RANKS)}))\s*\)?", re.I | re.DOTALL)


class Skill(NamedTuple):
    """A skill's id and its specialisms: "Common Lore (War, Tech)" is `common_lore` with `war` and `tech`."""

    id: str
    specialisms: tuple[str, ...]

    def covers(self, wanted: "Skill") -> bool:
        """Whether training in this skill counts for a test of `wanted`. With no specialism, it covers all of them."""
        if self.id != wanted.id or self.id not in SPECIALIST or not self.specialisms:
            return self.id == wanted.id
        return any(same_word(own, each) for own in self.specialisms for each in wanted.specialisms)


@lru_cache(maxsize=4096)
def read_skill(name: str) -> Skill:
    base, _, specialisms = read_name(name)
    if name_key(base) in _IDS:
        return Skill(_IDS[name_key(base)], specialisms)
    if prefix := next((each for each in SPECIALIST if base.startswith(f"{each}_")), None):
        return Skill(prefix, (base.removeprefix(f"{prefix}_"), *specialisms))
    return Skill(name_key(name), ())


def best_bonus(skills: Mapping[str, int], name: str) -> int | None:
    """The bonus that a sheet's skills give to a test of this one, in any spelling. None if it is untrained."""
    wanted = read_skill(name)
    return max((bonus for own, bonus in skills.items() if read_skill(own).covers(wanted)), default=None)


def typed_skills(typed: Any) -> Any:
    """Skills as a mapping of numbers. They may be typed as a list, as in `Awareness, Dodge +10`, and with ranks."""
    if isinstance(typed, str | list):
        typed = dict(map(_split_rank, parse_typed(typed, AbilityNames, "skills")))
    if not isinstance(typed, dict):
        return typed
    return {name: _RANKS.get(slug(rank), rank) if isinstance(rank, str) else rank for name, rank in typed.items()}


def _split_rank(text: str) -> tuple[str, str | int]:
    match = _RANKED.fullmatch(text)
    return (match["name"], match["rank"]) if match and match["name"] else (text, 0)

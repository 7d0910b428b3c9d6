"""How a Shadowrun sheet is laid out, and what can be rolled from it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rollwright.engine import Referee, Section, SheetForms, in_words, own_data
from rollwright.engine.systems.sr5.character.sheets import Character
from rollwright.engine.systems.sr5.character.skills import SKILLS
from rollwright.engine.systems.sr5.magic.grimoire import spell_title
from rollwright.engine.systems.sr5.starter import starter_spells
from rollwright.engine.systems.sr5.weapons.printed_line import read_line
from rollwright.engine.systems.sr5.weapons.specialisations import SPECIALISATIONS

_ATTRIBUTES = ("body", "agility", "reaction", "strength", "willpower", "logic", "intuition", "charisma")


class ShadowrunSheets(SheetForms):
    sections = (
        Section("Attributes", _ATTRIBUTES, "numbers"),
        Section("Special attributes", ["edge", "magic", "resonance", "essence", "initiative_dice"], "numbers"),
        Section("Armour", ["armour", "hardened"]),
        Section("Skills", ["skills", "specialisations", "knowledge_skills", "languages"], "rows"),
        Section("Weapons", ["weapons"]),
        Section("Qualities", ["qualities", "high_pain_tolerance", "low_pain_tolerance"]),
        Section("Augmentations and gear", ["augmentations", "gear", "vision", "smartlink"]),
        Section("Magic", ["spells", "powers", "tradition", "drain_attribute"]),
        Section("Identity", ["metatype", "player", "karma", "nuyen", "grunt", "tags"]),
        Section("Notes", ["notes", "contacts", "description"]),
    )
    item_fields = ("category", "accuracy", "damage", "damage_type", "ap", "clip", "modes")
    ability_kinds = {
        "qualities": ["quality"], "augmentations": ["augmentation"], "powers": ["power"], "gear": ["gear"],
        "accessories": ["accessory"],
    }  # fmt: skip
    printed_example = "Ares Predator V [Heavy Pistol, Acc 5 (7), DV 8P, AP -1, SA, RC -, 15 (c)]"

    def suggestions(self, table: Referee) -> Mapping[str, Mapping[str, str]]:
        spells = {name: spell_title(name) for name in sorted({*starter_spells(), *own_data(table).get("spells", ())})}
        skills, kinds = in_words(sorted(SKILLS)), in_words(sorted(SPECIALISATIONS))
        return {"skills": skills, "skill": skills, "specialisations": kinds, "specialisation": kinds, "spells": spells}

    def spelt_out(self, sheet: Character) -> Character:
        return replace(sheet, armour=sheet.protection)

    def rolls(self, sheet: Character) -> Mapping[str, dict[str, Any]]:
        skills = {f"skills.{name}": {"type": "test", "skill": name} for name in sheet.skills}
        return skills | {name: {"type": "test", "attribute": name} for name in _ATTRIBUTES}

    def read_item(self, text: str, table: Referee) -> tuple[str, dict[str, Any]]:
        return read_line(text)

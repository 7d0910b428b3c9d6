"""How Only War's sheets are laid out, and what can be rolled from them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rollwright.engine import Referee, Section, SheetForms, in_words, name_key, own_data
from rollwright.engine.systems.onlywar.character.sheets import Armour, Character, Experience
from rollwright.engine.systems.onlywar.character.skills import SKILLS
from rollwright.engine.systems.onlywar.character.terms import GROUPS, Characteristic, Tier
from rollwright.engine.systems.onlywar.psychic.powers import STARTER_POWERS
from rollwright.engine.systems.onlywar.weapons.printed_line import read_line


class OnlyWarSheets(SheetForms):
    sections = (
        Section("Characteristics", [each.value for each in Characteristic], "numbers"),
        Section("Vehicle", ["integrity", "speed", "manoeuvrability", "crew", "passengers", "tyres"], "numbers"),
        Section("Vitals", ["wounds", "fate", "insanity", "corruption", "size", "psy_rating"], "numbers"),
        Section("Armour", ["armour", "armour_type", "armour_craftsmanship", "full_body", "enclosed", "reinforced"]),
        Section("Skills", ["skills"], "rows"),
        Section("Weapons", ["weapons"]),
        Section("Talents and traits", ["talents", "training", "traits", "special_abilities", "hatred", "unnatural"]),
        Section("Gear", ["gear"]),
        Section("Psychic powers", ["powers", "psyker"]),
        Section("Afflictions", ["disorders", "malignancies", "mutations"]),
        Section(
            "Identity",
            ["tier", "player", "regiment", "speciality", "home_world", "demeanour", "tags", "aptitudes", "experience"],
        ),
        Section("Notes", ["notes", "description", "allies", "enemies"]),
    )
    item_fields = ("category", "damage", "damage_type", "penetration", "range", "clip", "qualities")
    ability_kinds = {
        "talents": ["talent"], "traits": ["trait"], "gear": ["gear"], "special_abilities": ["order"], "disorders": [],
        "malignancies": [], "mutations": [], "qualities": ["quality"], "upgrades": ["upgrade", "sight"],
        "ammunition": ["ammunition"],
    }  # fmt: skip
    ask_the_gm = {
        "tier": {
            Tier.TROOP: "A troop, who falls easily",
            Tier.ELITE: "An elite",
            Tier.MASTER: "A master",
            Tier.PC: "Treated as a player character",
        }
    }
    printed_example = "Lasgun Basic 100m S/3/- 1d10+3 E 0 60 Full Reliable"

    def suggestions(self, table: Referee) -> Mapping[str, Mapping[str, str]]:
        powers = in_words(sorted({*STARTER_POWERS, *own_data(table).get("powers", ())}))
        groups = in_words(GROUPS)
        return {"skills": in_words(sorted(SKILLS)), "training": groups, "group": groups, "powers": powers}

    def spelt_out(self, sheet: Any) -> Any:
        if isinstance(sheet, Character) and isinstance(sheet.armour, int):
            sheet = replace(sheet, armour=Armour(*[sheet.armour] * len(Armour.__struct_fields__)))
        if isinstance(sheet, Character) and isinstance(sheet.experience, int):
            sheet = replace(sheet, experience=Experience(unspent=sheet.experience))
        return sheet

    def rolls(self, sheet: Any) -> Mapping[str, dict[str, Any]]:
        if not isinstance(sheet, Character):
            return {}
        skills = {f"skills.{name}": {"type": "test", "skill": name} for name in sheet.skills}
        return skills | {each.value: {"type": "test", "characteristic": each.value} for each in Characteristic}

    def read_item(self, text: str, table: Referee) -> tuple[str, dict[str, Any]]:
        """The book gives the weapon's group as a heading, so it is taken from a catalogue weapon with a like name."""
        name, fields = read_line(text)
        armoury = table.starter("armoury")
        alike = max((key for key in armoury if name_key(key) in name_key(name)), key=len, default=None)
        return name, fields | ({"group": armoury[alike].get("group")} if alike else {})

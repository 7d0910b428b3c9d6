"""Chummer's id for each skill, by its first eight digits. Saves up to version 5.202 have no other name for it."""

SKILL_IDS = {
    "b52f7575": "aeronautics_mechanic", "fc89344f": "alchemy", "e09e5aa7": "animal_handling", "74a68a9e": "arcana",
    "1537ca5c": "archery", "ada6d9b2": "armorer", "955d9376": "artificing", "2f4c706f": "artisan",
    "59318078": "assensing", "b7599a42": "astral_combat", "788b387b": "automatics", "5e5f2f7f": "automotive_mechanic",
    "9a2d9175": "banishing", "dfba7c09": "binding", "ba624682": "biotechnology", "48763fa5": "blades",
    "bd4d977a": "chemistry", "cd9f6bf7": "clubs", "f338d383": "compiling", "1c14bf0d": "computer", "6d7f48d3": "con",
    "3db81bcc": "counterspelling", "7143f979": "cybercombat", "9b386fe5": "cybertechnology",
    "64eed2e9": "decompiling", "276877e1": "demolitions", "a9d9b686": "disenchanting", "9b2416b2": "disguise",
    "23c3320c": "diving", "2c8e5f20": "electronic_warfare", "3f93335c": "escape_artist", "b20acd11": "etiquette",
    "47cb1e8b": "first_aid", "27db6e2a": "flight", "c9f52f97": "forgery", "f510ccc3": "free_fall",
    "58452cff": "gunnery", "a9fa961d": "gymnastics", "c2bb65f5": "hacking", "41e184e0": "hardware",
    "64841e6e": "heavy_weapons", "e7e5a43f": "impersonation", "935621c5": "industrial_mechanic",
    "3b34b209": "instruction", "9de43fad": "intimidation", "963a548d": "leadership", "09fbc992": "locksmith",
    "64088b25": "longarms", "938be691": "medicine", "48cc79be": "nautical_mechanic", "f8037e7f": "navigation",
    "729c9cee": "negotiation", "17fbaafa": "palming", "04e1eb3e": "perception", "53f96d6a": "performance",
    "3ba9397e": "pilot_aerospace", "10d5c887": "pilot_aircraft", "ae91a8a6": "pilot_ground_craft",
    "b8a24d87": "pilot_walker", "1579818e": "pilot_watercraft", "adf31a50": "pistols", "3a38bbcf": "registering",
    "a6287e62": "ritual_spellcasting", "1531b2d8": "running", "9cff9aa7": "sneaking", "b693f3bf": "software",
    "c4367a39": "spellcasting", "51e34c6c": "summoning", "89ee1730": "survival", "0dbcb9cd": "swimming",
    "867a6fa0": "throwing_weapons", "7ed2f3e0": "tracking", "4fcd40cb": "unarmed_combat",
}  # fmt: skip

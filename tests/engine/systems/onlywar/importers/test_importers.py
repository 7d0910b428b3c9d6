import json
from pathlib import Path

import pytest

from rollwright.adapters.files.character_files import convert, loaded
from rollwright.engine import Refusal
from rollwright.engine.registry import load_system

FILES = Path(__file__).with_name("files")


def converted(name):
    """The sheet as a table stores it, and the notes."""
    conversion = convert((FILES / name).read_bytes())
    (piece,) = loaded(load_system("onlywar"), conversion.table_file()).pieces.values()
    return piece.sheet, " ".join(conversion.notes)


def has(found, **wanted):
    assert {key: found.get(key) for key in wanted} == wanted


def test_a_foundry_actor_has_its_own_weapons_talents_and_armour():
    sheet, notes = converted("trooper-foundry.json")
    has(sheet, ballistic_skill=36, strength=42, unnatural={"toughness": 2}, wounds=12, fate=2, tier="pc")
    has(sheet, traits=["Sturdy"], gear=["Refractor Field"], armour_craftsmanship="good", description="Quiet.")
    assert sorted(sheet["skills"].items()) == [("dodge", 10), ("operate_(surface)", 0), ("tech_use", 0)]
    has(sheet["armour"], head=4, body=6, left_leg=3)
    assert set(sheet["weapons"]) == {"m36_lasgun", "axe"}
    has(sheet["weapons"]["m36_lasgun"], group="las", range=100, semi=3, clip=60, reload=2, qualities=["reliable"])
    has(sheet["weapons"]["axe"], category="melee", group="low_tech", damage="1d10+2", damage_type="rending")
    for left_out in ("Odd gun was left out", "penetration of Axe", "attack bonus", "Lost eye", "damage and Fatigue"):
        assert left_out in notes
    assert "does not apply" not in notes


def test_the_other_dark_heresy_system_is_refused_by_name():
    data = (FILES / "trooper-foundry.json").read_bytes().replace(b"only-war", b"dark-heresy-2nd")
    with pytest.raises(Refusal, match="from dark-heresy-2nd"):
        convert(data)


def test_a_roll20_character_is_read_from_its_attributes():
    sheet, notes = converted("trooper-roll20.json")
    has(sheet, ballistic_skill=42, unnatural={"toughness": 2}, wounds=14, fate=3, size=5, regiment="Test Regiment")
    has(sheet, talents=["weapon_training_(las)", "rapid_reload"], traits=["Natural Armour (2)"])
    assert sheet["skills"] == {
        "dodge": 10, "navigate_(surface)": 10, "operate_(surface)": 0, "common_lore_(imperial_guard)": 0
    }  # fmt: skip
    has(sheet["armour"], head=3, body=5, right_arm=4, left_arm=2, right_leg=1, left_leg=0)
    has(sheet["weapons"]["m36_lasgun"], group="las", damage_type="energy", single=True, semi=3, full=0, clip=60)
    has(sheet["weapons"]["chainsword"], group="chain", damage="1d10+2", qualities=["balanced", "tearing"])
    assert "Pike" in notes


@pytest.mark.parametrize("base", [None, "n/a"])
def test_a_characteristic_that_is_no_number_gets_a_note(base):
    actor = json.loads((FILES / "trooper-foundry.json").read_bytes())
    actor["system"]["characteristics"]["weaponSkill"]["base"] = base
    assert "start from 0: weapon skill" in " ".join(convert(json.dumps(actor).encode()).notes)

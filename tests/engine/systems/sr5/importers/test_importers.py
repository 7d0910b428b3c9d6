import json
from pathlib import Path

import pytest

from rollwright.adapters.files.character_files import convert
from rollwright.engine import Refusal
from rollwright.engine.registry import load_system
from rollwright.replays import verify
from tests.bench import Bench

FILES = Path(__file__).with_name("files")


def converted(name):
    conversion = convert((FILES / name).read_bytes())
    return conversion.pieces[0], " ".join(conversion.notes), conversion.data


def has(found, **wanted):
    assert {key: found.get(key) for key in wanted} == wanted


def test_a_save_adds_up_skills_armour_and_initiative():
    piece, notes, _ = converted("samurai.chum5")
    assert piece["name"] == "Rüst"
    has(
        piece["sheet"],
        metatype="ork",
        agility=7,
        magic=0,
        essence="2.35",
        initiative_dice=3,
        armour={"worn": 12, "accessories": 5},
        skills={"pistols": 5, "sneaking": 3, "blades": 5, "exotic_whip": 3},
        specialisations=["semi_automatics"],
        languages={"english": "native"},
        knowledge_skills={"gangs": 3},
        qualities=["High Pain Tolerance 2", "Allergy (Soy)"],
        augmentations=["Cybereyes 2", "Smartlink"],
        gear=["Grenade: Fragmentation", "Flare Compensation"],
        smartlink="implanted",
    )
    for left_out in ("Bike", "Full Body Armor", "background", "does not name it", "Allergy", "more than once"):
        assert left_out in notes


def test_a_saves_weapons_have_their_accessories():
    piece, notes, _ = converted("samurai.chum5")
    weapons = piece["sheet"]["weapons"]
    assert set(weapons) == {"grenade_fragmentation", "launcher", "sword", "test_rifle", "whip"}
    has(weapons["test_rifle"], accuracy=6, recoil_compensation=3, smartgun=True, modes=["sa", "bf", "fa"], clip=40)
    has(weapons["sword"], damage=3, flat_damage=None, reach=1, skill="blades")
    has(weapons["whip"], damage=9, flat_damage=True, electric=True, damage_type="stun", skill="exotic_whip")
    has(weapons["grenade_fragmentation"], category="grenade", damage=18, ap=5, falloff=1, clip=3)
    has(weapons["launcher"], category="grenade_launcher", feed="magazine", damage=16)
    assert "loaded with high explosive" in notes


def test_an_export_is_read_by_its_english_names_and_bare_figures():
    piece, notes, data = converted("mage-export.json")
    has(
        piece["sheet"],
        metatype="elf",
        magic=6,
        armour={"worn": 9, "accessories": 6},
        skills={"spellcasting": 6},
        drain_attribute="charisma",
        nuyen=12500,
        description="Tall & quiet.",
    )
    has(piece["sheet"]["weapons"]["staff"], damage=3, reach=2, skill="clubs")
    assert set(data["spells"]) == {"punch", "levitate"}
    has(data["spells"]["punch"], kind="indirect", drain=-6, touch=True, damage_type="stun")
    assert "the GM says what they do: Levitate" in notes


def test_a_foundry_actor_has_its_items_and_lasting_effects():
    piece, notes, _ = converted("adept-foundry.json")
    has(
        piece["sheet"],
        body=4,
        reaction=5,
        resonance=0,
        initiative_dice=2,
        essence="5.75",
        armour={"worn": 13, "accessories": 2},
        skills={"pistols": 5, "sneaking": 3, "palming": 3},
        languages={"or_zet": "native"},
        powers=["Improved Reflexes 1"],
    )
    weapons = piece["sheet"]["weapons"]
    has(weapons["revolver"], category="heavy_pistol", accuracy=5, laser_sight=True, ammunition="apds", feed="cylinder")
    has(weapons["old_rifle"], category="assault_rifle")
    has(weapons["axe"], damage=5, flat_damage=None)
    for left_out in ("Squat", "Jazz", "Spare suit", "soak", "no clip size"):
        assert left_out in notes


def test_an_old_foundry_actor_keeps_its_skills_under_data():
    data = {
        "attributes": {"reaction": {"base": 3}, "logic": {"base": 5}},
        "skills": {"active": {"pilot_water_craft": {"base": 2}, "con": {"base": 0}}},
    }
    vest = {"type": "armor", "name": "Vest", "data": {"armor": {"value": 9}, "technology": {"equipped": True}}}
    sheet = convert(json.dumps({"name": "A", "type": "character", "data": data, "items": [vest]}).encode()).pieces[0]
    has(sheet["sheet"], logic=5, skills={"pilot_watercraft": 2}, armour={"worn": 9, "accessories": 0})


def test_an_actor_that_is_no_character_is_refused():
    with pytest.raises(Refusal, match="is a vehicle"):
        convert(b'{"name": "Van", "type": "vehicle", "_stats": {"systemId": "shadowrun5e"}}')


def test_a_team_made_from_files_fights_a_turn_with_a_spell():
    table = Bench(load_system("sr5"))
    for path in sorted(FILES.iterdir()):
        conversion = convert(path.read_bytes())
        table.do("load", data=conversion.data, pieces=[each | {"reactions": "never"} for each in conversion.pieces])
    table.do("start_combat", dice={"initiative": [6] * 6})
    fired = table.do("attack", actor="rüst", target="wren", weapon="test_rifle", mode="bf", distance=400)
    table.do("end_turn")
    table.do("attack", actor="wren", target="rüst", weapon="revolver", distance=20)
    table.do("end_turn")
    cast = table.do("cast", actor="ember", spell="Punch", force=2, target="wren")
    table.next_round()
    assert (fired.events("rule_overridden"), table.track("rüst", "ammo:test_rifle")) == ([], 37)
    assert (cast.check("cast")["value"], cast.check("drain")["value"]) == (14, 11)
    assert verify(table.log()).ok

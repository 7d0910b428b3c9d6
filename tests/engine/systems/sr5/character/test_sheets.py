import pytest

from rollwright.engine.registry import load_system

STARTER = load_system("sr5").starter


@pytest.mark.parametrize("name", STARTER["roster"])
def test_each_starter_character_can_use_each_of_its_weapons(run, name):
    run.do("add_piece", id="new", sheet=name)
    for weapon, profile in run.view()["pieces"]["new"]["sheet"]["weapons"].items():
        mode = None if {"ss", "sa"} & set(profile["modes"]) else "burst"
        assert run.fire(0, actor="new", weapon=weapon, mode=mode, distance=1).check("attack")["value"] > 4


def test_every_starter_weapon_and_a_sheet_as_people_type_it(run):
    sheet = {
        "BOD": "5",
        "Armor": "Jacket, helmet",
        "Skills": {"Unarmed Combat": 2},
        "weapons": list(STARTER["armoury"]),
    }
    run.do("add_piece", id="new", sheet=sheet)
    stored = run.view()["pieces"]["new"]["sheet"]
    assert (stored["body"], stored["armour"], stored["skills"]) == (
        5,
        {"worn": 12, "accessories": 2},
        {"unarmed_combat": 2},
    )


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"skills": {"pistol": 3}}, "did you mean 'pistols'"),
        ({"skills": {"hacking": 3, "Firearms": 3}}, "automatics, longarms and pistols"),
        ({"specialisations": ["heavy pistols"]}, "did you mean 'heavy_pistol'"),
        ({"weapons": {"unarmed": {"category": "melee"}}}, "like: unarmed"),
        ({"armour": "jaket"}, "did you mean 'jacket'"),
        ({"weapons": {"x": {"category": "spell", "damage": 5}}}, "force"),
        ({"weapons": {"x": {"category": "heavy pistl"}}}, "did you mean 'heavy_pistol'"),
        ({"initiative_dice": 6}, "initiative_dice"),
    ],
)
def test_a_mistake_on_a_sheet_is_refused_with_a_hint(run, sheet, message):
    assert message in run.refused("add_piece", id="new", sheet=sheet).message

"""The names that Chummer and Foundry use."""

import pytest


@pytest.mark.parametrize(
    ("typed", "category"),
    [
        ("Heavy Pistols", "heavy_pistol"), ("Holdouts", "hold_out"), ("Submachine Guns", "smg"), ("Bows", "bow"),
        ("Standard Grenade", "grenade"), ("Light Machine Guns", "light_mg"), ("assaultRifle", "assault_rifle"),
        ("holdOutPistol", "hold_out"), ("standardThrownGrenade", "grenade"),
    ],
)  # fmt: skip
def test_categories(run, typed, category):
    run.edit("sam", weapons={"gun": {"category": typed}})
    assert run.view()["pieces"]["sam"]["sheet"]["weapons"]["gun"]["category"] == category


def test_feeds_modes_ammunition_and_armour(run):
    gun = {"category": "Shotguns", "feed": "cy", "modes": ["semi_auto"], "ammunition": "Flechette Rounds"}
    run.edit("sam", weapons={"gun": gun}, armor=["Armor Jacket", "Ballistic Shield"])
    sheet = run.view()["pieces"]["sam"]["sheet"]
    assert [sheet["weapons"]["gun"][each] for each in ("feed", "modes", "ammunition")] == [
        "cylinder",
        ["sa"],
        "flechette",
    ]
    assert sheet["armour"] == {"worn": 12, "accessories": 6}


@pytest.mark.parametrize(
    ("typed", "skill"),
    [
        ("pilot_water_craft", "pilot_watercraft"),
        ("Free-Fall", "free_fall"),
        ("Cracking", "hacking"),
        ("Compiling", "compiling"),
    ],
)
def test_skills_can_be_rolled_including_those_of_the_matrix_and_of_vehicles(run, typed, skill):
    run.edit("sam", skills={typed: 4}, resonance=3)
    assert run.do("test", actor="sam", skill=skill).check("test")["value"] == (8 if skill == "free_fall" else 7)


def test_a_deck_is_kept_on_the_sheet_and_known_names_are_applied(run):
    run.edit(
        "sam", gear=["Erika MCD-1", "Medkit (Rating 3)"], cyberware=["Vision Magnification"],
        qualities=["Adept", "Low-Light Vision"], spells=["Increase [Attribute] (CHA)", "Lightning Bolt"],
    )  # fmt: skip
    piece = run.view()["pieces"]["sam"]
    assert (piece["sheet"]["gear"][0], piece["unapplied"]) == ("Erika MCD-1", ["Erika MCD-1"])

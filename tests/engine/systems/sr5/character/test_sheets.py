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
        ({"skills": "Pistols, Blades 3"}, "Pistols needs a rating"),
        ({"weapons": {"unarmed": {"category": "melee"}}}, "like: unarmed"),
        ({"armour": "jaket"}, "did you mean 'jacket'"),
        ({"weapons": {"x": {"category": "spell", "damage": 5}}}, "force"),
        ({"weapons": {"x": {"category": "heavy pistl"}}}, "did you mean 'heavy_pistol'"),
        ({"initiative_dice": 6}, "initiative_dice"),
    ],
)
def test_a_mistake_on_a_sheet_is_refused_with_a_hint(run, sheet, message):
    assert message in run.refused("add_piece", id="new", sheet=sheet).message


@pytest.mark.parametrize(
    ("sheet", "name", "advice"),
    [
        ({"skills": {"pistol": 3}}, "pistol", "did you mean pistols?"),
        ({"specialisations": ["heavy pistls"]}, "heavy_pistls", "did you mean heavy pistol?"),
        ({"specialisations": ["Swords"], "weapons": {"x": {"category": "melee"}}}, "swords", "`specialisation`"),
        ({"qualities": ["Low Pain Tolerence"]}, "Low Pain Tolerence", "did you mean Low Pain Tolerance?"),
        ({"weapons": {"x": {"like": "katana", "accessories": ["Tassel"]}}}, "Tassel", "Tassel"),
    ],
)
def test_a_name_that_no_rule_reads_is_kept_and_reported(run, sheet, name, advice):
    (warning,) = run.do("add_piece", id="new", sheet=sheet).events("outcome_told")
    assert (run.view()["pieces"]["new"]["unapplied"], advice in warning["text"]) == ([name], True)


def test_skills_as_the_book_prints_them(run):
    sheet = {
        "logic": 5,
        "skills": "Firearms 3, Pistols 5 (Semi-Automatics), Blades (Swords) 2",
        "knowledge_skills": "Gang Turf 4",
        "languages": "English N, Sperethiel 2",
        "weapons": {"gun": "ares_predator", "six": "ruger_super_warhawk", "rifle": "ak_97", "blade": "katana"},
    }
    run.do("add_piece", id="new", sheet=sheet)
    pools = [run.fire(0, actor="new", weapon=each, distance=1).check("attack")["value"] for each in sheet["weapons"]]
    assert (pools, run.view()["pieces"]["new"]["unapplied"]) == ([10, 8, 6, 7], [])
    assert [run.do("test", actor="new", skill=each).check("test")["value"] for each in ("Gang Turf", "Sperethiel")] == [
        9,
        5,
    ]


def test_pain_tolerance_is_listed_beside_the_wound_modifier(run):
    run.do("add_piece", id="new", sheet={"qualities": ["High Pain Tolerance 2"]})
    run.do("set_track", piece="new", track="physical", value=7)
    listed = run.do("test", actor="new", attribute="body").modifiers("test")
    assert listed == {"sr5.wounds": -2, "sr5.quality.high-pain-tolerance": 1}

import pytest


def test_an_empty_sheet_is_an_average_trooper(table):
    table.do("add_piece", id="new", sheet={})
    sheet = table.view()["pieces"]["new"]["sheet"]
    assert (sheet["agility"], sheet["wounds"], sheet["tier"], sheet["armour"]["body"]) == (30, 10, "pc", 0)


def test_names_and_dice_are_stored_in_one_spelling(table):
    table.edit(
        "kara", training=["Solid Projectile"], weapons={"autogun": {"damage": "D10 + 3", "group": "Solid-projectile"}}
    )
    sheet = table.view()["pieces"]["kara"]["sheet"]
    assert sheet["training"] == [sheet["weapons"]["autogun"]["group"]] == ["solid_projectile"]
    assert sheet["weapons"]["autogun"]["damage"] == "1d10+3"


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"balistic_skill": 1}, "sheet.balistic_skill: no field 'balistic_skill'; did you mean 'ballistic_skill'?"),
        ({"tier": "elit"}, "sheet.tier: no choice 'elit'; did you mean 'elite'?"),
        ({"armour": {"hed": 1}}, "sheet.armour.hed: no field 'hed'; did you mean 'head'?"),
        ({"wounds": "many"}, "sheet.wounds: expected int, got 'many'"),
        ({"weapons": {"lasgun": {"damage": "1d10+x"}}}, "sheet.weapons.lasgun: damage: cannot read '1d10+x'"),
        ({"weapons": {"lasgun": {"damage": "999d10"}}}, "sheet.weapons.lasgun: damage: use at most 20 dice"),
        ({"weapons": {"new": {"damage": 1}}}, "sheet.weapons.new: object missing required field category"),
    ],
)
def test_a_mistake_names_its_field_and_the_nearest_name(table, sheet, message):
    assert table.refused("edit_piece", id="kara", sheet=sheet).message.startswith(message)


WHOLE = {
    "Int": 35,
    "armour": {"head": 2, "Arms": 3, "legs": 4},
    "skills": "Command +10, Common Lore (Imperial Guard, War), Dodge (Experienced), Operate (Surface)",
    "talents": ["Weapon Training (Las", "Low-Tech)", {"Hatred": "Orks"}, "Deadeye"],
    "traits": "Size (Hulking), Unnatural Toughness (+2)",
    "insanity": 7,
    "XP": {"spent": 600},
    "Home World": "Verdane",
}


def test_a_whole_character_is_kept_and_all_of_it_applies(table):
    done = table.do("add_piece", id="new", sheet=WHOLE)
    piece = table.view()["pieces"]["new"]
    sheet = piece["sheet"]
    assert (done.outcomes(), piece["unapplied"], piece["tracks"]["insanity"]) == ([], [], 7)
    assert sheet["skills"] == {
        "command": 10,
        "common_lore_(imperial_guard,_war)": 0,
        "dodge": 20,
        "operate_(surface)": 0,
    }
    assert sheet["talents"] == ["weapon_training_(las,_low_tech)", "hatred_(orks)", "deadeye"]
    assert (sheet["size"], sheet["armour"]["left_arm"], sheet["armour"]["right_leg"]) == (5, 3, 4)
    assert (sheet["experience"], sheet["home_world"]) == ({"spent": 600, "unspent": 0}, "Verdane")


@pytest.mark.parametrize(
    ("sheet", "name", "advice"),
    [
        ({"talents": ["rapid_relod"]}, "rapid_relod", "did you mean Rapid Reload?"),
        ({"talents": ["Hatred"]}, "hatred", "needs a choice"),
        ({"talents": ["Tearing"]}, "tearing", "belongs on a weapon"),
        ({"traits": ["Unnatural Strength"]}, "Unnatural Strength", "needs a rating"),
        ({"traits": ["Size (Hulking)"], "size": 4}, "Size (Hulking)", "`size` is 4"),
        ({"talents": ["Weapon Training (Plasm)"]}, "plasm", "did you mean plasma?"),
        ({"skills": {"doge": 0}}, "doge", "did you mean dodge?"),
        ({"weapons": {"lasgun": {"qualities": ["relaible"]}}}, "relaible", "did you mean Reliable?"),
        ({"weapons": {"lasgun": {"group": "lass gun"}}}, "lass_gun", "lass gun"),
    ],
)
def test_a_name_that_no_rule_reads_is_kept_and_reported(table, sheet, name, advice):
    (warning,) = table.do("edit_piece", id="kara", sheet=sheet).events("outcome_told")
    assert (table.view("ann")["pieces"]["kara"]["unapplied"], advice in warning["text"]) == ([name], True)


def test_bare_hatred_is_read_if_the_field_says_who(table):
    table.edit("kara", talents=["hatred"], hatred=["ork"])
    assert table.view()["pieces"]["kara"]["unapplied"] == []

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
        ({"talents": ["rapid_relod"]}, "sheet.talents: no talent 'rapid_relod'; did you mean 'rapid_reload'?"),
        (
            {"weapons": {"lasgun": {"qualities": ["relaible"]}}},
            "sheet.weapons.lasgun: qualities: no quality 'relaible'; did you mean 'reliable'",
        ),
        ({"weapons": {"lasgun": {"damage": "1d10+x"}}}, "sheet.weapons.lasgun: damage: cannot read '1d10+x'"),
        ({"weapons": {"lasgun": {"damage": "999d10"}}}, "sheet.weapons.lasgun: damage: use at most 20 dice"),
        ({"weapons": {"new": {"damage": 1}}}, "sheet.weapons.new: object missing required field category"),
    ],
)
def test_a_mistake_names_its_field_and_the_nearest_name(table, sheet, message):
    assert table.refused("edit_piece", id="kara", sheet=sheet).message.startswith(message)

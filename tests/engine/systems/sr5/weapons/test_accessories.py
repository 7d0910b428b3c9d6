import pytest


@pytest.mark.parametrize(
    ("sheet", "accessory", "dice", "limit"),
    [
        ({"augmentations": ["Smartlink"]}, "Smartgun System, Internal", 14, 7),
        ({"gear": ["Smartlink"]}, "Smartgun System, External", 13, 7),
        ({}, "Smartgun System, Internal", 12, 5),
        ({}, "Laser Sight", 12, 6),
        ({}, "Gas-Vent 3 System", 12, 5),
    ],
)
def test_accessories_by_their_printed_names(run, sheet, accessory, dice, limit):
    run.edit("sam", weapons={"pistol": {"accessories": [accessory]}}, **sheet)
    check = run.fire().check("attack")
    assert (check["value"], check["limit"], run.view()["pieces"]["sam"]["unapplied"]) == (dice, limit, [])


def test_a_weapon_focus_adds_its_rating_in_melee(run):
    run.edit("sam", weapons={"katana": {"accessories": ["Weapon Focus 2"]}})
    assert run.slash().check("attack")["value"] == 14


@pytest.mark.parametrize(
    ("sheet", "dice"),
    [({}, 8), ({"gear": ["Flare Compensation"]}, 10), ({"augmentations": ["Flare Compensation"]}, 11)],
)
def test_facing_a_flash_pak(run, sheet, dice):
    run.edit("sam", **sheet)
    assert run.fire(situation=["flash_pak"]).check("attack")["value"] == dice


@pytest.mark.parametrize(("distance", "dice"), [(5, 8), (60, 2)])
def test_blind_fire_in_total_darkness(run, distance, dice):
    run.edit("sam", agility=8)
    done = run.fire(distance=distance, environment={"light": "dark"}, situation=["blind_fire"])
    assert done.check("attack")["value"] == dice

import pytest

from rollwright.engine.registry import load_system

STARTER = load_system("onlywar").starter


def sheet(table, typed):
    table.do("add_piece", id="new", sheet=typed)
    return table.view()["pieces"]["new"]["sheet"]


@pytest.mark.parametrize("name", STARTER["roster"])
def test_every_starter_sheet_can_be_added(table, name):
    assert sheet(table, name)["kind"] in ("character", "vehicle", "cover")


@pytest.mark.parametrize("name", STARTER["armoury"])
def test_every_starter_weapon_can_attack(table, name):
    table.edit("kara", weapons={"new": name})
    mode = "standard" if STARTER["armoury"][name].get("single", True) else "full"
    assert table.do("attack", actor="kara", target="ork", weapon="new", mode=mode).outcomes()


def test_like_merges_changes_into_an_entry(table):
    new = sheet(
        table, {"like": "Ork Boy", "wounds": 20, "weapons": {"shoota": None, "gun": {"like": "slugga", "clip": 6}}}
    )
    assert (new["wounds"], new["toughness"], sorted(new["weapons"])) == (20, 44, ["choppa", "gun"])
    assert (new["weapons"]["gun"]["clip"], new["weapons"]["gun"]["category"]) == (6, "pistol")


def test_a_tables_entry_replaces_the_games_for_later_pieces_and_stays_secret(table):
    table.do(
        "load",
        armoury={"lasgun": {"like": "lasgun", "clip": 30}},
        roster={"a": "b", "b": {"like": "guardsman", "tags": ["spy"]}},
    )
    assert sheet(table, "a")["weapons"]["lasgun"]["clip"] == 30
    assert (table.track("kara", "ammo:lasgun"), b"spy" in table.text("ann")) == (60, False)


def test_entries_that_are_like_each_other_are_refused(table):
    assert table.refused("load", roster={"a": "b", "b": "a"}).code == "invalid"

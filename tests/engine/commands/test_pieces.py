from tests.bench import LASGUN


def test_an_edit_in_mid_fight_keeps_tracks_and_conditions(table):
    table.fight()
    table.shoot(100)
    table.edit("kara", ballistic_skill=50, weapons={"autogun": None, "spare": LASGUN})
    kara = table.view("ann")["pieces"]["kara"]
    assert (kara["sheet"]["ballistic_skill"], sorted(kara["sheet"]["weapons"])) == (50, ["lasgun", "spare"])
    assert (kara["tracks"]["ammo:lasgun"], kara["tracks"]["ammo:spare"]) == (59, 60)
    assert list(kara["conditions"]) == ["jammed:lasgun"]


def test_a_piece_is_handed_to_another_player(table):
    table.do("edit_piece", id="kara", owner="bob")
    assert table.cannot_shoot(seat="ann").code == "forbidden"
    assert table.shoot(90, seat="bob").check("attack")["piece"] == "kara"


def test_a_new_piece_inherits_nothing_from_a_removed_one_with_its_id(table):
    table.shoot(23, 9)
    table.do("remove_piece", id="ork")
    table.do("add_piece", id="ork", sheet={})
    assert (table.track("ork", "damage"), table.has("ork", "damaged")) == (0, False)


def test_the_gm_sets_a_track_of_any_name(table):
    (event,) = table.do("set_track", piece="kara", track="rations", value=3).events("track_changed", "bob")
    assert (event["before"], event["after"], event["rule"]) == (0, 3, "core.gm")

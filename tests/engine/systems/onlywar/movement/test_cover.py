import pytest


@pytest.fixture
def table(table):
    table.do("add_piece", id="wall", sheet={"kind": "cover", "armour": 8})
    table.do("take_cover", actor="ork", cover="wall")
    return table


def result(table):
    return table.track("wall", "armour"), table.track("ork", "damage")


def test_cover_wears_by_half_of_what_gets_through_until_it_is_gone(table):
    results = []
    for face in (5, 6, 9, 9, 9, 9):
        table.shoot(43, face)
        results.append(result(table))
    assert results == [(8, 0), (7, 0), (4, 0), (0, 2), (0, 8), (0, 14)]
    assert table.refused("take_cover", actor="kara", cover="wall").code == "illegal"
    assert table.refused("move", actor="kara", cover="wall").code == "illegal"


@pytest.mark.parametrize(("roll", "shielded"), [(50, False), (41, False), (43, True), (49, True)])
def test_cover_shields_the_body_and_legs_or_everything(table, roll, shielded):
    table.shoot(roll, 5)
    assert result(table) == (8, 0 if shielded else 2)
    table.edit("wall", full_body=True)
    assert table.shoot(roll, 5).outcomes()[-1] == "unharmed"


@pytest.mark.parametrize(("reading", "wanted"), [("first", (0, 15)), ("both", (0, 16)), ("ignored", (2, 8))])
def test_each_option_for_penetration_against_cover(table, reading, wanted):
    table.option("onlywar.cover.penetration", reading)
    table.edit("kara", weapons={"lasgun": {"damage": 20, "penetration": 9}})
    table.shoot(43)
    assert result(table) == wanted


def test_as_published_cover_loses_one_point(table):
    table.option("onlywar.cover", False)
    table.shoot(43, 9)
    assert result(table) == (7, 0)


@pytest.mark.parametrize(
    "leave", [("take_cover", {"actor": "ork", "cover": None}), ("remove_piece", {"id": "wall"})], ids=str
)
def test_cover_that_is_left_or_removed_stops_nothing(table, leave):
    table.do(leave[0], **leave[1])
    table.shoot(43, 5)
    assert table.track("ork", "damage") == 2


def test_only_a_cover_piece_can_be_used_as_cover(table):
    assert table.refused("take_cover", actor="kara", cover="ork").code == "invalid"


def test_a_move_can_end_in_cover(table):
    table.do("move", actor="kara", cover="wall")
    assert table.view("bob")["pieces"]["kara"]["facts"]["cover"] == "wall"

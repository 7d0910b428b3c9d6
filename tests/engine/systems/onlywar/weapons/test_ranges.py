import pytest


@pytest.mark.parametrize(
    ("distance", "wanted"),
    [(0, 30), (2, 30), (2.01, 10), (49.9, 10), (50, 0), (200, 0), (200.5, -10), (300, -10), (301, -30), (400, -30)],
)
def test_range_bands(table, distance, wanted):
    assert table.shoot(95, distance=distance).modifiers("attack")["onlywar.range"] == wanted


def test_there_is_no_shot_past_four_times_the_range(table):
    assert table.cannot_shoot(distance=401).rule == "onlywar.range"
    assert table.cannot_shoot(distance=-1).code == "invalid"


@pytest.mark.parametrize(("at", "wanted"), [([30, 40], 0), ([30, 39], 10), ([0, 200, 1], -10), ([1, 1], 30)])
def test_positions_give_the_distance_exactly(table, at, wanted):
    table.do("edit_piece", id="kara", at=[0, 0])
    table.do("edit_piece", id="ork", at=at)
    assert table.shoot(95, distance=None).modifiers("attack")["onlywar.range"] == wanted
    assert table.shoot(95, distance=350).modifiers("attack")["onlywar.range"] == -30


def test_with_no_distance_the_log_says_so(table):
    table.shoot(95, distance=None)
    assert "+0 Range (no distance given)" in table.lines()[1]


def test_a_stated_distance_is_shown_beside_the_measured_one(table):
    for piece, x in (("kara", 0), ("ork", 300)):
        table.do("edit_piece", id=piece, at=[x, 0])
    table.shoot(95, seat="ann", distance=1)
    assert "1 m stated, 300 m measured" in table.lines("bob")[1]

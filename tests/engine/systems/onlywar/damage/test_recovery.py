import pytest


@pytest.mark.parametrize(
    ("damage", "time", "left"),
    [
        (6, {"days": 2}, 4),
        (6, {"days": 30}, 0),
        (10, {"days": 6}, 10),
        (10, {"days": 7}, 9),
        (9, {"days": 8, "rest": True}, 3),
        (52, {"days": 14, "rest": True}, 52),
        (52, {"days": 14, "rest": True, "care": True}, 50),
    ],
)
def test_healing_over_days(table, damage, time, left):
    table.do("set_track", piece="kara", track="damage", value=damage)
    table.do("recover", actor="kara", **time)
    assert table.track("kara", "damage") == left


def test_days_add_up_to_a_week_and_hardy_needs_none(table):
    table.do("set_track", piece="kara", track="damage", value=20)
    for days in (3, 4):
        table.do("recover", actor="kara", days=days)
    table.edit("kara", talents=["Hardy"])
    table.do("recover", actor="kara", days=2)
    assert table.track("kara", "damage") == 17


def test_hours_of_rest_remove_fatigue_and_restore_drained_points(table):
    table.do("set_track", piece="kara", track="fatigue", value=3)
    table.do("set_track", piece="kara", track="drained:willpower", value=5)
    table.do("recover", actor="kara", hours=2, rest=True)
    assert table.do("test", actor="kara", characteristic="WP").check("test")["value"] == 35 - 3 - 10
    assert table.track("kara", "fatigue") == 1


def test_only_the_gm_lets_time_pass(table):
    assert table.refused("recover", seat="ann", actor="kara", days=1).code == "forbidden"

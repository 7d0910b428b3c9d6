import pytest

ROLLS = {"head": 50, "body": 45, "arm": 41, "leg": 49}


def test_conditions_follow_the_damage_track_both_ways(table):
    def conditions(damage):
        table.do("set_track", piece="ork", track="damage", value=damage)
        return set(table.view("ann")["pieces"]["ork"]["conditions"])

    assert [conditions(damage) for damage in (50, 51, 1, 0)] == [
        {"damaged"}, {"damaged", "critically_damaged"}, {"damaged"}, set()
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("damage_type", "levels"),
    [("energy", (8, 9, 10, 10)), ("explosive", (6, 8, 8, 8)), ("impact", (8, 9, 9, 9)), ("rending", (8, 9, 9, 9))],
)
@pytest.mark.parametrize("index", range(4))
def test_critical_damage_kills_by_type_and_location(table, damage_type, levels, index):
    table.edit("kara", weapons={"lasgun": {"damage": 7, "damage_type": damage_type}})
    table.do("set_track", piece="ork", track="damage", value=50 + levels[index] - 2)
    roll = list(ROLLS.values())[index]
    table.shoot(roll, more={"endure": [1] * 3, "effect": [1] * 4})
    assert not table.has("ork", "dead")
    table.shoot(roll)
    assert table.has("ork", "dead")


def test_the_dead_neither_act_nor_are_shot_at(table):
    table.give("ork", "dead")
    assert table.cannot_shoot().rule == table.refused("aim", actor="ork").rule == "onlywar.death"


@pytest.mark.parametrize(("kara", "ork", "critical"), [([], [], 3), (["crack_shot"], [], 5), ([], ["true_grit"], 1)])
def test_talents_that_change_critical_damage(table, kara, ork, critical):
    table.edit("kara", talents=kara)
    table.edit("ork", talents=ork, wounds=3)
    table.shoot(23, 9)
    assert table.track("ork", "damage") == 3 + critical


def test_too_much_fatigue_knocks_out(table):
    table.do("set_track", piece="ork", track="fatigue", value=3)
    table.shoot(23, 10, more={"fury": [3]})
    assert (table.state.pieces["ork"].conditions["unconscious"].rounds, table.track("ork", "fatigue")) == (72, 4)

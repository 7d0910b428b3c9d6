import pytest


@pytest.fixture
def table(table):
    table.do("edit_piece", id="ork", reactions="dodge", sheet={"agility": 60})
    table.edit("kara", ballistic_skill=80, weapons={"autogun": {"semi": 4, "clip": 0}})
    return table


def hits_left(table, mode):
    """After a failed dodge, then after one to five degrees."""
    return [
        table.shoot(10, *[1] * 10, evade=[roll], weapon="autogun", mode=mode).rolled("damage")
        for roll in (61, 60, 50, 40, 30, 20)
    ]


@pytest.mark.parametrize(
    ("mode", "wanted"),
    [("standard", [1, 0, 0, 0, 0, 0]), ("semi", [4, 3, 3, 2, 2, 1]), ("full", [7, 6, 5, 4, 3, 2])],
)
def test_a_dodge_cancels_hits_by_the_measure_of_the_attack(table, mode, wanted):
    assert hits_left(table, mode) == wanted


def test_as_published_each_degree_cancels_one(table):
    table.option("onlywar.evasion", False)
    assert hits_left(table, "semi") == [4, 3, 2, 1, 0, 0]


def test_the_last_hits_go_first(table):
    done = table.shoot(49, 9, 9, 9, 9, evade=[50], weapon="autogun", mode="full")
    assert [event["text"] for event in done.events("outcome_told")][-2:] == ["is wounded in the left leg"] * 2


def test_an_untrained_dodge_is_at_minus_20(table):
    table.edit("ork", skills={"dodge": None})
    assert table.shoot(30, 1, evade=[90]).check("evade")["value"] == 40


def test_one_reaction_a_round_and_none_in_ones_own_turn(table):
    table.fight()
    assert [table.shoot(30, 1, evade=[90]).rolled("evade") for _ in range(2)] == [1, 0]
    table.do("end_turn")
    table.do("end_turn")
    assert table.shoot(30, 1, evade=[90]).rolled("evade") == 1
    for _ in range(3):
        table.do("end_turn")
    assert table.view()["combat"]["acting"] == ["ork"]
    assert table.shoot(30, 1, evade=[90]).rolled("evade") == 0


def test_a_player_dodges_a_hidden_shooter_without_learning_of_it(table):
    table.do("edit_piece", id="ork", hidden=True)
    table.do("edit_piece", id="kara", reactions="ask")
    shot = table.shoot(30, actor="ork", target="kara", weapon="shoota")
    dodge = table.do("answer", seat="ann", dice={"evade": [90], "damage": [9]})
    assert dodge.events("check_resolved", "ann")[0]["value"] == 35
    assert "ork" not in str(shot.events(seat="ann") + dodge.events(seat="ann"))
    assert table.view("ann")["pieces"]["kara"]["tracks"]["damage"] == 5

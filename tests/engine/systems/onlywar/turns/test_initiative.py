import pytest

from tests.bench import ORK


@pytest.mark.parametrize(
    ("agility", "dice", "order"),
    [
        (40, {"initiative": [6, 4]}, ["kara", "ork"]),
        (40, {"initiative": [5, 4]}, ["ork", "kara"]),
        (35, {"initiative": [5, 5], "tie": [1]}, ["ork", "kara"]),
        (35, {"initiative": [5, 5], "tie": [2]}, ["kara", "ork"]),
    ],
)
def test_the_highest_goes_first_then_agility_then_a_die(table, agility, dice, order):
    table.edit("ork", agility=agility)
    table.do("start_combat", dice=dice)
    assert table.view("ann")["combat"]["order"] == order


def test_a_latecomer_rolls_into_its_place(table):
    table.fight()
    table.do("add_piece", id="nob", sheet=ORK, dice={"initiative": [8]})
    assert table.view()["combat"]["order"] == ["kara", "nob", "ork"]


def test_the_dead_are_skipped(table):
    table.fight()
    table.give("ork", "dead")
    table.do("end_turn")
    assert (table.view()["combat"]["round"], table.view()["combat"]["acting"]) == (2, ["kara"])

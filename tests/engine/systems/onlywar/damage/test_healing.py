import pytest


def treat(table, roll):
    return table.do("first_aid", actor="kara", target="ork", dice={"first_aid": [roll]})


@pytest.fixture
def table(table):
    table.edit("kara", intelligence=50, skills={"medicae": 0})
    return table


@pytest.mark.parametrize(("damage", "value", "left"), [(8, 50, 0), (9, 40, 0), (52, 30, 44)])
def test_worse_wounds_are_harder_and_each_patient_gets_one_try(table, damage, value, left):
    table.do("set_track", piece="ork", track="damage", value=damage)
    assert (treat(table, 10).check("first_aid")["value"], table.track("ork", "damage")) == (value, left)
    assert table.refused("first_aid", actor="kara", target="ork").rule == "onlywar.first-aid"


def test_bleeding_is_stopped_first(table):
    table.give("ork", "blood_loss")
    assert [treat(table, roll) and table.has("ork", "blood_loss") for roll in (41, 40)] == [True, False]

import pytest


@pytest.mark.parametrize(("length", "bonus"), [("half", 10), ("full", 20)])
def test_aim_helps_the_next_attack_only(table, length, bonus):
    table.do("aim", actor="kara", length=length)
    assert table.shoot(95).modifiers("attack")["onlywar.aim"] == bonus
    assert "onlywar.aim" not in table.shoot(95).modifiers("attack")


def test_a_full_aim_lasts_into_the_next_turn(table):
    table.fight()
    table.do("aim", seat="ann", actor="kara", length="full")
    table.do("end_turn")
    table.do("end_turn")
    assert table.shoot(95, seat="ann").modifiers("attack")["onlywar.aim"] == 20


def test_another_action_spoils_it(table):
    table.do("aim", actor="kara")
    table.do("reload", actor="kara", weapon="lasgun")
    assert not table.has("kara", "aiming")


def test_a_reaction_spoils_it(table):
    table.do("aim", actor="ork")
    table.do("edit_piece", id="ork", reactions="dodge")
    table.shoot(30, evade=[30])
    assert not table.has("ork", "aiming")

import pytest

from tests.bench import ORK


def turn(table, seat="gm"):
    combat = table.view(seat)["combat"]
    return combat["round"], combat["acting"]


def test_players_keep_to_their_turn_and_the_gm_need_not(table):
    table.fight("ork", "kara")
    assert table.cannot_shoot(seat="ann").rule == "core.turn-order"
    assert table.refused("end_turn", seat="ann").code == "forbidden"
    assert table.shoot(90).events("rule_overridden")[0]["rule"] == "core.turn-order"
    table.do("end_turn")
    table.do("end_turn", seat="ann")
    assert turn(table) == (2, ["ork"])
    table.do("end_combat")
    assert table.view()["combat"] is None


def test_removing_the_acting_piece_passes_the_turn(table):
    table.fight()
    table.do("remove_piece", id="kara")
    assert turn(table) == (1, ["ork"])


def test_a_hidden_piece_joins_the_order_when_it_is_revealed(table):
    table.do("add_piece", id="lurker", sheet=ORK, hidden=True)
    table.do("start_combat", dice={"initiative": [10, 1]})
    assert table.view()["combat"]["order"] == ["kara", "ork"]
    table.do("edit_piece", id="lurker", hidden=False, dice={"initiative": [5]})
    assert table.view("ann")["combat"]["order"] == ["kara", "lurker", "ork"]


def test_a_hidden_piece_is_left_out_of_the_turn_order_that_players_see(table):
    table.do("edit_piece", id="ork", hidden=True)
    table.fight("ork", "kara")
    assert (table.view("ann")["combat"]["order"], turn(table, "ann"), turn(table)) == (["kara"], (1, []), (1, ["ork"]))


@pytest.mark.parametrize(("piece", "turns"), [("kara", 4), ("ork", 4)])
def test_a_condition_for_two_rounds_lasts_two_rounds(table, piece, turns):
    table.fight()
    table.give(piece, "dazzled", rounds=2)
    for _ in range(turns):
        assert table.has(piece, "dazzled")
        done = table.do("end_turn")
    assert done.events("condition_lost")[0]["rule"] == "core.expiry"


def test_outside_combat_each_action_is_a_turn(table):
    table.give("kara", "pinned", rounds=2)
    assert [table.shoot(90).check("attack")["value"] for _ in range(3)] == [30, 30, 50]


def test_the_surprised_miss_the_first_round(table):
    table.do("edit_piece", id="ork", reactions="dodge")
    table.do("start_combat", surprised=["ork"], dice={"initiative": [1, 10]})
    assert turn(table) == (1, ["kara"])
    done = table.shoot(50, 5)
    assert (done.check("attack")["value"], done.rolled("evade")) == (80, 0)
    table.do("end_turn")
    assert (turn(table), table.has("ork", "surprised")) == ((2, ["ork"]), False)


@pytest.mark.parametrize("order", [("kara", "ork"), ("ork", "kara")])
def test_a_round_of_stun_costs_one_turn_wherever_it_falls(table, order):
    table.fight(*order)
    while turn(table)[1] != ["kara"]:
        table.do("end_turn")
    table.give("ork", "stunned", rounds=1)
    table.do("end_turn")
    assert turn(table)[1] == ["kara"]
    table.do("end_turn")
    assert turn(table)[1] == ["ork"]


def test_when_nobody_can_act_each_end_of_turn_is_a_round(table):
    table.fight()
    table.give("ork", "dead")
    table.give("kara", "unconscious", rounds=4)
    assert [table.do("end_turn") and turn(table) for _ in range(3)] == [(2, []), (3, []), (4, [])]
    table.do("end_turn")
    assert turn(table) == (5, ["kara"])

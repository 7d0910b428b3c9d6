import pytest


def test_a_concussive_hit_stuns_by_degrees_and_knocks_down(table):
    table.arm("concussive(2)")
    assert table.shoot(23, 7, more={"endure": [45]}).check("endure")["value"] == 20
    assert (table.state.pieces["ork"].conditions["stunned"].rounds, table.has("ork", "prone")) == (3, True)


@pytest.mark.parametrize(("roll", "taken"), [(30, 4), (31, 10)])
def test_a_toxic_wound(table, roll, taken):
    table.arm("toxic(1)")
    table.shoot(23, 7, more={"endure": [roll], "effect": [6]})
    assert table.track("ork", "damage") == taken


@pytest.mark.parametrize(
    ("choice", "conditions", "taken"), [("drop", {"dropped:lasgun", "fouled:lasgun"}, 0), ("decline", set(), 5)]
)
def test_an_overheating_weapon_is_dropped_or_burns(table, choice, conditions, taken):
    table.do("edit_piece", id="kara", reactions="ask")
    table.arm("overheats", penetration=6)
    table.shoot(91)
    table.do("answer", seat="ann", choice=choice, dice={"damage": [9]})
    assert (table.conditions("kara"), table.track("kara", "damage")) == (conditions, taken)


def test_a_recharging_weapon_fires_every_other_round(table):
    table.arm("recharge")
    table.fight()
    table.shoot(90)
    table.next_round()
    assert table.cannot_shoot().rule == "onlywar.quality.recharge"
    table.next_round()
    assert table.shoot(90).check("attack")

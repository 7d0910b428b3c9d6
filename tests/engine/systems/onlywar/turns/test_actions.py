def test_a_turn_is_two_different_half_actions_with_one_attack(table):
    table.fight()
    table.shoot(90, seat="ann")
    assert table.cannot_shoot(seat="ann", weapon="autogun").rule == "onlywar.actions"
    assert table.refused("aim", seat="ann", actor="kara", length="full").rule == "onlywar.actions"
    table.do("aim", seat="ann", actor="kara")
    assert table.refused("take_cover", seat="ann", actor="kara", cover=None).rule == "onlywar.actions"
    table.do("end_turn", seat="ann")
    table.do("end_turn")
    assert table.shoot(90, seat="ann").check("attack")


def test_the_gm_may_exceed_a_turns_actions_and_it_is_logged(table):
    table.fight()
    table.shoot(90)
    assert table.shoot(90).events("rule_overridden", "ann")[0]["rule"] == "onlywar.actions"


def test_outside_combat_nothing_is_counted(table):
    assert not [event for _ in range(3) for event in table.shoot(90, seat="ann").events("rule_overridden")]

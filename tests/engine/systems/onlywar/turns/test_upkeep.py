import pytest


def test_fire_burns_past_armour_each_turn_until_it_is_put_out(table):
    table.give("kara", "on_fire")
    table.fight("ork", "kara")
    table.do("end_turn", dice={"effect": [8], "endure": [26]})
    assert (table.track("kara", "damage"), table.track("kara", "fatigue")) == (5, 1)
    assert table.cannot_shoot(seat="ann").rule == "onlywar.fire"
    assert table.do("extinguish", seat="ann", actor="kara", dice={"extinguish": [5]}).check("extinguish")["value"] == 5
    assert not table.has("kara", "on_fire")


@pytest.mark.parametrize(("roll", "dead"), [(10, True), (11, False)])
def test_blood_loss_can_kill_even_in_a_turn_that_is_skipped(table, roll, dead):
    table.fight()
    for condition in ("blood_loss", "unconscious"):
        table.give("ork", condition)
    table.do("end_turn", dice={"effect": [roll]})
    assert table.has("ork", "dead") == dead


def test_a_grave_wound_is_rolled_for_only_after_a_turn_with_an_action(table):
    table.give("kara", "ruptured")
    table.fight()
    table.next_round()
    table.do("act", actor="kara", label="runs for the door", length="full")
    assert not table.has("kara", "dead")
    table.do("end_turn", dice={"effect": [20]})
    assert table.has("kara", "dead")


def test_one_who_dies_as_its_turn_begins_passes_it_on(table):
    table.fight()
    table.give("ork", "blood_loss")
    table.do("end_turn", dice={"effect": [1]})
    assert table.view()["combat"]["acting"] == ["kara"]

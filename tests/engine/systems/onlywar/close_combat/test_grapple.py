import pytest


@pytest.fixture
def held(table):
    """It is the ork's turn, and Kara has it in a grapple. Bob plays the ork."""
    table.do("edit_piece", id="ork", owner="bob")
    table.fight()
    table.hit(5, weapon="unarmed", mode="grapple")
    table.do("end_turn")
    return table


def grapple(table, actor, option, *rolls):
    dice = dict(zip(("test", "resist"), ([roll] for roll in rolls), strict=False))
    return table.do("grapple", seat={"kara": "ann", "ork": "bob"}[actor], actor=actor, option=option, dice=dice)


def test_a_grapple_does_no_damage_and_stops_other_actions(held):
    assert (held.conditions("kara"), held.conditions("ork"), held.track("ork", "damage")) == (
        {"grappling"},
        {"grappled"},
        0,
    )
    assert "in a grapple" in held.refused("aim", seat="bob", actor="ork").message
    assert "break free" in held.refused("grapple", actor="ork", option="damage").message


def test_it_needs_bare_hands(melee):
    assert "bare hands" in melee.cannot_shoot(weapon="sword", mode="grapple").message


def test_a_charge_can_grapple(table):
    table.hit(5, weapon="unarmed", mode="charge", on_hit="grapple", distance=5)
    assert table.has("ork", "grappled")


def test_others_hit_grapplers_more_easily_and_they_cannot_evade(held):
    held.do("add_piece", id="nob", sheet={})
    held.do("edit_piece", id="kara", reactions="auto")
    done = held.hit(5, 1, actor="nob", target="kara", weapon="unarmed")
    assert (done.modifiers("attack")["onlywar.grapple"], done.rolled("evade")) == (20, 0)


@pytest.mark.parametrize(("option", "rolls"), [("break_free", (5, 90)), ("slip_out", (5,))])
def test_escaping_leaves_a_half_action(held, option, rolls):
    grapple(held, "ork", option, *rolls)
    held.do("aim", seat="bob", actor="ork")
    assert (held.conditions("kara"), held.conditions("ork")) == (set(), {"aiming"})


def test_taking_control_gives_one_option_at_once(held):
    grapple(held, "ork", "take_control", 5, 90)
    grapple(held, "ork", "throw", 5, 90)
    assert held.conditions("kara") == {"grappled", "prone"}
    assert held.refused("grapple", seat="bob", actor="ork", option="damage").code == "illegal"
    held.next_round()
    assert grapple(held, "kara", "break_free", 90, 90).check("resist")["value"] == 40


def test_the_larger_side_gains_degrees_and_sturdy_resists(held):
    held.edit("ork", size=6, traits=["Sturdy"])
    held.do("end_turn")
    resist = grapple(held, "kara", "push", 30, 50).check("resist")
    assert (resist["value"], resist["score"]) == (50, 3)


def test_a_controller_who_does_nothing_lets_go(held):
    held.do("end_turn")
    held.do("end_turn")
    assert held.conditions("ork") == set()


def test_removing_one_side_frees_the_other(held):
    held.do("remove_piece", id="kara")
    assert held.conditions("ork") == set()

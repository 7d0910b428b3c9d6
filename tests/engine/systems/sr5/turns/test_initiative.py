import pytest


def phases(run):
    """Play out the first Combat Turn and list its phases. "s2" is Sam's phase in pass 2."""
    seen = []
    while run.turn[0] == 1:
        seen.append(run.turn[2][0] + run.turn[1][-1])
        run.do("end_turn")
    return " ".join(seen)


@pytest.mark.parametrize(("score", "turn"), [(10, "s1 g1"), (11, "s1 g1 s2"), (20, "s1 g1 s2"), (21, "s1 g1 s2 s3")])
def test_one_phase_for_every_ten_points_rounded_up(run, score, turn):
    run.edit("sam", reaction=score - 4)
    run.start(1, 1)
    assert phases(run) == turn


def test_each_combat_turn_rerolls_initiative_with_wounds(run):
    run.set("sam", stun=6, physical=2)
    run.start(6, 1)
    assert (run.track("sam", "initiative"), run.turn[2]) == (10, "sam")
    run.do("end_turn")
    run.do("end_turn", dice={"initiative": [1, 2]})
    assert (run.track("sam", "initiative"), run.turn, run.view("ann")["pieces"]["guard"]["tracks"]) == (
        5,
        (2, "pass 1", "guard"),
        {},
    )


def test_a_wound_changes_the_order_within_the_pass(run):
    run.do("add_piece", id="third", sheet={})
    run.do("start_combat", pieces=["sam", "guard", "third"], dice={"initiative": [6, 3, 4]})
    run.set("guard", stun=6)
    assert phases(run) == "s1 t1 g1 s2"


@pytest.mark.parametrize(
    ("sheet", "die", "first"),
    [({"edge": 4}, 5, "guard"), ({"edge": 2}, 5, "sam"), ({"edge": 3, "intuition": 2}, 3, "guard")],
)
def test_ties_go_to_edge_and_then_reaction(run, sheet, die, first):
    run.edit("guard", **sheet)
    assert (run.start(die, 3).rolled("tie"), run.turn[2]) == (0, first)


@pytest.mark.parametrize(("face", "first"), [(1, "guard"), (2, "sam")])
def test_a_die_breaks_a_complete_tie(run, face, first):
    run.edit("guard", edge=3, reaction=3, intuition=3)
    run.do("start_combat", pieces=["sam", "guard"], dice={"initiative": [2, 2], "tie": [face]})
    assert run.turn[2] == first


def test_a_latecomer_loses_ten_for_each_pass_that_is_over(run):
    run.start(6, 1)
    run.do("end_turn")
    run.do("end_turn")
    run.do("add_piece", id="late", sheet={"reaction": 9}, dice={"initiative": [3]})
    assert (run.track("late", "initiative"), phases(run)) == (5, "s2 l2")


def test_removing_the_one_who_acts_passes_the_turn_on_however_high_its_score(run):
    run.start()
    run.set("sam", initiative=10**9)
    run.do("end_turn")
    run.do("end_turn")
    run.do("remove_piece", id="sam")
    assert run.turn == (2, "pass 1", "guard")


def test_the_unconscious_have_no_phase_and_ending_combat_clears_the_scores(run):
    run.start(6, 6)
    run.set("sam", stun=10)
    assert phases(run) == "g1 g2"
    run.do("end_combat")
    assert run.track("guard", "initiative") == 0


def test_a_phase_is_a_free_action_and_two_simple_ones_with_one_attack(run):
    run.start()
    run.fire(seat="ann")
    assert run.no_shot(seat="ann").rule == "sr5.actions"
    run.do("aim", actor="sam", seat="ann")
    run.do("drop_prone", actor="sam", seat="ann")
    for action in ("free", "simple"):
        assert run.refused("act", actor="sam", label="x", action=action, seat="ann").rule == "sr5.actions"
    run.do("end_turn", seat="ann")
    assert run.no_shot(seat="ann").rule == "core.turn-order"


def test_a_delayed_action_comes_later_at_a_die_less_and_only_once(run):
    run.start()
    run.do("delay", actor="sam", seat="ann")
    run.do("end_turn")
    run.give("guard", "running")
    assert (
        run.slash(0, actor="guard", target="sam", weapon="unarmed").modifiers("defence")["sr5.defence.receiving-charge"]
        == 1
    )
    assert run.fire(seat="ann").modifiers("attack")["sr5.delay"] == -1
    assert run.no_shot(seat="ann").rule == "sr5.actions"


def test_an_intercept_costs_five(run):
    run.start(1, 2)
    run.slash(intercept=True, seat="ann")
    assert (run.track("sam", "initiative"), run.no_shot(weapon="katana", intercept=True, seat="ann").rule) == (
        2,
        "sr5.intercept",
    )


def test_an_intercept_is_once_in_anothers_phase(run):
    run.edit("sam", reaction=20)
    run.start()
    assert run.no_shot(weapon="katana", intercept=True, seat="ann").rule == "sr5.intercept"
    run.do("end_turn")
    run.slash(intercept=True, seat="ann")
    assert run.no_shot(weapon="katana", intercept=True, seat="ann").rule == "sr5.intercept"


def test_a_spent_phase_cannot_be_delayed_and_an_unpaid_full_defence_ends(run):
    run.do("full_defence", actor="sam")
    run.start()
    run.slash()
    assert (run.refused("delay", actor="sam").rule, run.conditions("sam")) == ("sr5.delay", set())

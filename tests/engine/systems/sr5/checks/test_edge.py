import pytest

from rollwright.replays import verify


def spend(run, use, hits=None, faces=None, actor="sam", **fields):
    return run.roll("spend_edge", hits, faces, actor=actor, use=use, **fields)


def test_pushing_first_adds_edge_explodes_sixes_and_lifts_the_limit(run):
    done = run.fire(faces={"attack": [6, 6] + [5] * 4 + [2] * 9 + [6, 1, 5]}, defence=8, edge=True, seat="ann")
    assert (done.check("attack")["value"], done.check("attack")["score"], done.rolled("attack")) == (15, 8, 18)
    assert (run.track("sam", "edge"), run.refused("spend_edge", actor="sam").rule) == (2, "sr5.edge.second-chance")


def test_pushing_an_empty_pool_rolls_the_edge_dice(run):
    assert run.roll("test", {"test": 1}, actor="sam", attribute="body", modifier=-9, edge=True).rolled("test") == 3
    run.do("test", actor="sam", attribute="body", modifier=-9)
    assert spend(run, "push", {"test": 2}).check("test")["value"] == 3


def test_pushing_afterwards_explodes_only_the_new_dice_and_turns_a_miss_into_a_hit(run):
    run.fire(faces={"attack": [6] * 6 + [2] * 6}, defence=6)
    done = spend(run, "push_the_limit", {"soak": 4}, {"attack": [6, 2, 2, 5]}, seat="ann")
    assert (done.check("attack")["score"], done.rolled("attack"), done.rolled("defence")) == (8, 4, 0)
    assert (
        run.track("guard", "stun"),
        run.track("sam", "ammo:pistol"),
        run.track("guard", "defences"),
    ) == (6, 14, 1)
    assert verify(run.log()).ok


def test_a_second_chance_rerolls_the_misses_once_under_the_limit(run):
    run.fire(3, 2, 9)
    done = spend(run, "second_chance", {"attack": 9})
    assert (done.rolled("attack"), done.check("attack")["score"], run.track("guard", "physical")) == (9, 5, 2)
    assert run.refused("spend_edge", actor="sam", use="push").rule == "sr5.edge.push-the-limit"


@pytest.mark.parametrize(
    ("faces", "use", "told"),
    [([1, 1, 1, 2], "close_call", ["glitch"]), ([1, 1, 1, 5], "close_call", []), ([1, 1, 1, 5], "reroll", ["glitch"])],
)
def test_glitches(run, faces, use, told):
    run.do("test", actor="sam", attribute="body", dice={"test": faces})
    assert spend(run, use, {"test": 3}).outcomes()[1:-1] == told


def test_a_close_call_needs_a_glitch_and_edge_needs_a_point(run):
    run.fire()
    assert run.refused("spend_edge", actor="sam", use="close_call").rule == "sr5.edge.close-call"
    run.set("sam", edge=0)
    assert run.no_shot(edge=True).rule == run.refused("spend_edge", actor="sam").rule == "sr5.edge"


@pytest.mark.parametrize(("check", "hits", "left"), [(None, {"soak": 9}, 2), ("defence", {"defence": 5}, 0)])
def test_the_one_who_is_hit_chooses_the_defence_or_the_soak(run, check, hits, left):
    run.fire(5, 1, 1)
    assert run.has("guard", "unconscious")
    spend(run, "reroll", hits, actor="guard", check=check)
    assert (run.track("guard", "physical"), run.conditions("guard"), run.track("guard", "edge")) == (left, set(), 1)
    assert run.refused("spend_edge", actor="sam").rule == "sr5.edge.second-chance"


def test_edge_is_too_late_once_play_has_moved_on(run):
    run.fire(3, 2, 0)
    run.do("heal", piece="guard", amount=1)
    assert run.refused("spend_edge", actor="sam").rule == "sr5.edge.second-chance"


def test_a_push_can_be_paid_for_ahead_of_a_soak(run):
    spend(run, "push_next", actor="guard", check="soak")
    assert [run.fire(3, 0, 15).check("soak")["value"] for _ in range(2)] == [17, 15]


def test_only_the_owner_can_spend_a_characters_edge(run):
    run.fire()
    assert run.refused("spend_edge", actor="sam", seat="bob").code == "forbidden"


def test_seizing_the_initiative_before_anyone_has_acted(run):
    run.start(5, 6)
    spend(run, "seize", seat="ann")
    turns = [run.turn] + [run.do("end_turn") and run.turn for _ in range(3)]
    assert [turn[2] for turn in turns] == ["sam", "guard", "sam", "guard"]


def test_a_blitz_adds_dice_at_once_or_waits_for_the_next_roll(run):
    run.start(1, 1)
    spend(run, "blitz", faces={"initiative": [1, 1, 1, 1]})
    assert (run.track("sam", "initiative"), run.turn) == (11, (1, "pass 1", "sam"))
    run.do("end_turn")
    spend(run, "blitz", actor="guard")
    run.do("end_turn")
    assert run.do("end_turn", dice={"initiative": [1] * 6}).rolled("initiative") == 6


def test_burning_a_point_survives_a_death(run):
    run.do("damage", piece="sam", amount=30, soak=False)
    run.do("burn_edge", actor="sam", seat="ann")
    run.do("rest", piece="sam")
    assert (run.conditions("sam"), run.track("sam", "edge"), run.track("sam", "overflow")) == ({"unconscious"}, 2, 4)


def test_edge_is_too_late_once_the_defenders_phase_has_started(run):
    run.start()
    run.fire()
    run.do("end_turn")
    assert run.refused("spend_edge", actor="sam").rule == "sr5.edge.second-chance"


def test_a_latecomer_who_seizes_goes_first_and_nobody_goes_twice(run):
    run.start(4, 1)
    run.do("add_piece", id="bo", sheet={"intuition": 6}, dice={"initiative": [2]})
    spend(run, "seize", actor="bo")
    assert [run.turn[2]] + [run.do("end_turn") and run.turn[2] for _ in range(2)] == ["bo", "sam", "guard"]

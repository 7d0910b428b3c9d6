import pytest


def bursts(run, count=1, mode="long_burst"):
    return [run.fire(0, weapon="rifle", mode=mode).modifiers("attack").get("sr5.ranged.recoil") for _ in range(count)]


def test_three_long_bursts(run):
    assert bursts(run, 3) == [-1, -7, -13]


def test_recoil_carries_between_guns_and_single_shots_ignore_it(run):
    bursts(run)
    assert bursts(run, mode="single") == ["this attack has no recoil"]
    assert run.fire().modifiers("attack")["sr5.ranged.recoil"] == -4


@pytest.mark.parametrize(("reading", "second"), [("action", -1), ("phase", -7)])
def test_a_simple_action_between_bursts(run, reading, second):
    run.option("sr5.recoil.reset", reading)
    run.start()
    bursts(run, mode="full_short")
    run.do("take_cover", actor="sam")
    run.do("end_turn")
    run.do("end_turn")
    assert (run.turn, bursts(run)) == ((1, "pass 2", "sam"), [second])


@pytest.mark.parametrize("reading", ["action", "phase"])
def test_recoil_lasts_through_defences_and_turns_until_a_phase_without_firing(run, reading):
    run.option("sr5.recoil.reset", reading)
    run.start(4, 1)
    bursts(run)
    run.do("drop_prone", actor="sam")
    run.do("end_turn")
    run.slash(0, actor="guard", target="sam", weapon="unarmed")
    run.do("end_turn", dice={"initiative": [4, 1]})
    assert (run.turn, run.track("sam", "recoil")) == ((2, "pass 1", "sam"), 6)
    run.do("end_turn")
    assert run.track("sam", "recoil") == 0

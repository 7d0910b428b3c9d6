import pytest


@pytest.mark.parametrize(("qualities", "minutes"), [([], 20), (["Will to Live 2"], 28)])
def test_a_dying_character_loses_a_box_every_body_minutes(run, qualities, minutes):
    run.edit("sam", qualities=qualities)
    run.do("damage", piece="sam", amount=10, soak=False)
    run.do("pass_time", minutes=minutes - 1)
    assert (run.track("sam", "overflow"), run.has("sam", "dead")) == (minutes // 4 - 1, False)
    run.do("pass_time", minutes=1)
    assert run.has("sam", "dead")


def test_twenty_combat_turns_are_a_minute(run):
    run.edit("sam", body=1)
    run.do("damage", piece="sam", amount=9, soak=False)
    run.do("start_combat", pieces=["guard"])
    assert run.refused("pass_time", minutes=1).rule == "sr5.dying"
    for _ in range(20):
        assert run.track("sam", "overflow") == 0
        run.next_round()
    assert run.track("sam", "overflow") == 1

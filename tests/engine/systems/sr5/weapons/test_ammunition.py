import pytest


@pytest.mark.parametrize(
    ("kind", "soak", "track", "boxes"),
    [
        ("regular", 15, "stun", 9),
        ("apds", 11, "physical", 9),
        ("explosive", 14, "physical", 10),
        ("hollow_point", 17, "stun", 10),
        ("flechette", 20, "stun", 10),
        ("gel", 16, "stun", 9),
        ("stick-n-shock", 11, "stun", 7),
    ],
)
def test_each_kind_of_ammunition_changes_the_soak_and_damage(run, kind, soak, track, boxes):
    run.fire()
    run.do("reload", actor="sam", weapon="pistol", ammunition=kind, seat="ann")
    assert (run.fire(1, 0).check("soak")["value"], run.track("guard", track)) == (soak, boxes)
    assert run.has("guard", "shocked") == (kind == "stick-n-shock")


@pytest.mark.parametrize(
    ("feed", "rounds"), [("clip", 15), ("belt", 15), ("cylinder", 6), ("break_action", 2), ("muzzle", 1)]
)
def test_a_phase_of_reloading(run, feed, rounds):
    run.edit("sam", weapons={"pistol": {"feed": feed}})
    assert run.refused("reload", actor="sam", weapon="pistol").rule == "sr5.reload"
    run.set("sam", **{"ammo:pistol": 0})
    run.start()
    run.do("reload", actor="sam", weapon="pistol", seat="ann")
    assert (run.track("sam", "ammo:pistol"), run.no_shot(seat="ann").rule) == (rounds, "sr5.actions")


def test_a_smartgun_is_reloaded_in_time_to_fire(run):
    run.edit("sam", smartlink="worn", weapons={"pistol": {"smartgun": True}})
    run.fire()
    run.start()
    run.do("reload", actor="sam", weapon="pistol", seat="ann")
    run.fire(seat="ann")
    assert run.track("sam", "ammo:pistol") == 14

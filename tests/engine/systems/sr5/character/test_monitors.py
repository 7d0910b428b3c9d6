import pytest


def hurt(run, amount, kind="physical"):
    run.do("damage", piece="guard", amount=amount, damage_type=kind, soak=False)
    return tuple(run.track("guard", track) for track in ("stun", "physical", "overflow"))


@pytest.mark.parametrize(
    ("amount", "kind", "tracks", "conditions"),
    [
        (5, "physical", (0, 5, 0), ""),
        (6, "physical", (0, 6, 0), "prone"),
        (10, "physical", (0, 10, 0), "prone unconscious dying"),
        (14, "physical", (0, 10, 4), "prone unconscious dying"),
        (15, "physical", (0, 10, 5), "prone unconscious dead"),
        (10, "stun", (10, 0, 0), "prone unconscious"),
        (13, "S", (10, 1, 0), "prone unconscious"),
        (32, "stun", (10, 10, 1), "prone unconscious dying"),
    ],
)
def test_one_hit_fills_the_monitors_and_sets_conditions(run, amount, kind, tracks, conditions):
    assert (hurt(run, amount, kind), run.conditions("guard")) == (tracks, set(conditions.split()))


def test_ten_boxes_knock_down_whatever_the_limit(run):
    run.edit("guard", body=12, strength=12)
    assert [hurt(run, boxes) and run.has("guard", "prone") for boxes in (9, 10)] == [False, True]


def test_a_grunt_has_one_monitor_and_stun_only_knocks_it_out(run):
    run.edit("guard", grunt=True, willpower=5)
    hurt(run, 4)
    assert (hurt(run, 9, "stun"), run.conditions("guard")) == ((0, 11, 0), {"prone", "unconscious"})


@pytest.mark.parametrize(
    ("sheet", "physical", "stun", "modifier"),
    [({}, 2, 2, 0), ({}, 3, 8, -3), ({"high_pain_tolerance": 2}, 4, 5, -1), ({"low_pain_tolerance": True}, 2, 5, -3)],
)
def test_wounds_count_by_monitor_and_not_on_the_soak(run, sheet, physical, stun, modifier):
    run.edit("guard", **sheet)
    run.set("guard", physical=physical, stun=stun)
    done = run.fire(3, 0, 15)
    assert (done.check("defence")["value"], done.check("soak")["value"]) == (8 + modifier, 15)


@pytest.mark.parametrize(
    ("armour", "ap", "pool", "track"),
    [(11, -1, 14, "physical"), (12, -1, 15, "stun"), (2, -5, 4, "physical"), (0, 2, 4, "physical")],
)
def test_armour_decides_between_physical_and_stun_before_the_soak(run, armour, ap, pool, track):
    run.edit("guard", armour=armour)
    run.edit("sam", weapons={"pistol": {"ap": ap}})
    assert (run.fire(2, 0, 4).check("soak")["value"], run.track("guard", track)) == (pool, 6)


@pytest.mark.parametrize(("hits", "boxes"), [(2, 0), (3, 5)])
def test_hardened_armour(run, hits, boxes):
    run.edit("guard", hardened=True)
    run.fire(hits, 0, 0)
    assert (run.track("guard", "physical"), run.track("guard", "stun")) == (boxes, 0)


def test_the_gms_damage_is_soaked_and_healing_wakes(run):
    run.roll("damage", {"soak": 2}, piece="guard", amount=14, penetration=2)
    assert (run.track("guard", "overflow"), run.no_shot(actor="guard", target="sam", weapon="unarmed").code) == (
        2,
        "illegal",
    )
    run.do("heal", piece="guard", amount=3)
    assert (run.track("guard", "physical"), run.conditions("guard")) == (9, {"prone"})


def test_a_condition_that_the_gm_set_survives_healing(run):
    run.give("guard", "unconscious")
    hurt(run, 1)
    run.do("heal", piece="guard", amount=3)
    assert run.has("guard", "unconscious")

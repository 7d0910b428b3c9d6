import pytest


def attacks(done):
    return [each for each in done.events("check_resolved") if each["check"] == "attack"]


def split(run, count, hits=0, **fields):
    return run.fire(hits, 0, **{"target": None, "targets": ["guard"] * count} | fields)


@pytest.mark.parametrize("pools", [[6, 5], [4, 4, 3]])
def test_the_pool_is_split_after_its_modifiers(run, pools):
    run.set("sam", stun=3)
    assert [each["value"] for each in attacks(split(run, len(pools), weapon="katana", distance=None))] == pools


def test_there_is_one_attack_for_every_2_points_of_skill(run):
    assert run.no_shot(weapon="katana", target=None, targets=["guard"] * 4).rule == "sr5.split-pool"


def test_recoil_counts_every_round_and_the_targets_share_them(run):
    done = split(run, 2, weapon="rifle", mode="long_burst")
    fire_mode = [each["value"] for each in done.events("modifier_applied") if each["rule"].endswith("fire-mode")]
    assert ([each["value"] for each in attacks(done)], fire_mode, run.track("sam", "ammo:rifle")) == (
        [6, 5],
        [-2, -2],
        36,
    )


@pytest.mark.parametrize(("qualities", "pools"), [([], [5, 5]), (["Ambidextrous"], [6, 6])])
def test_two_guns_take_the_off_hand_penalty_once(run, qualities, pools):
    run.edit("sam", qualities=qualities)
    assert [each["value"] for each in attacks(split(run, 2, second_weapon="rifle"))] == pools
    assert (run.track("sam", "ammo:pistol"), run.track("sam", "ammo:rifle")) == (14, 41)


def test_edge_dice_are_split_too(run):
    assert [each["value"] for each in attacks(split(run, 2, edge=True))] == [8, 7]


def test_one_second_chance_covers_every_part(run):
    split(run, 2)
    done = run.roll("spend_edge", faces={"attack": [5, 2, 2, 2, 2, 2] * 2}, actor="sam")
    assert ([each["score"] for each in attacks(done)], run.track("sam", "edge")) == ([1, 1], 2)

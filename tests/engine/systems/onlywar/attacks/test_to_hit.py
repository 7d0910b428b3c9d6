import pytest


@pytest.mark.parametrize(
    ("talents", "training", "house", "value"),
    [
        ([], ["las"], True, 20),
        (["deadeye_shot"], ["las"], True, 30),
        (["sharpshooter"], ["las"], True, 20),
        (["deadeye_shot", "sharpshooter"], ["las"], True, 40),
        (["deadeye_shot", "sharpshooter"], [], True, 0),
        (["deadeye_shot", "sharpshooter"], [], False, 20),
        (["sure_strike"], ["las"], True, 20),
    ],
)
def test_a_called_shot_and_its_talents(table, talents, training, house, value):
    table.option("onlywar.talent-training", house)
    table.edit("kara", talents=talents, training=training)
    assert table.shoot(95, mode="called", location="head").check("attack")["value"] == value


def test_a_called_shot_lands_where_it_was_called(melee):
    melee.edit("kara", talents=["sure_strike", "precise_blow"])
    done = melee.hit(40, 9, location="Left Leg")
    assert (done.check("attack")["value"], done.events("outcome_told")[-1]["text"]) == (
        40,
        "is wounded in the left leg",
    )
    assert melee.cannot_shoot(mode="called").message.startswith("location:")


@pytest.mark.parametrize(
    ("condition", "shot", "blow"),
    [("stunned", 70, 70), ("unaware", 80, 80), ("running", 30, 70), ("defensive", 50, 30)],
)
def test_the_targets_conditions_modify_the_attack(melee, condition, shot, blow):
    melee.give("ork", condition)
    assert [done.check("attack")["value"] for done in (melee.shoot(95), melee.hit(95))] == [shot, blow]


def test_size_and_an_inaccurate_aim(table):
    table.edit("ork", size=6)
    table.arm("inaccurate")
    table.do("aim", actor="kara")
    modifiers = table.shoot(95).modifiers("attack")
    assert (modifiers["onlywar.size"], modifiers["onlywar.aim"]) == (20, "the weapon is inaccurate")


def test_only_the_gm_calls_a_target_unaware(table):
    assert table.cannot_shoot(seat="ann", unaware=True).rule == "onlywar.unaware"


@pytest.mark.parametrize(
    ("quality", "option", "value", "hits", "ammo"),
    [("storm", "before", 40, 6, 54), ("storm", "after", 40, 3, 54), ("twin_linked", "before", 60, 4, 54)],
)
def test_storm_and_twin_linked_weapons(table, quality, option, value, hits, ammo):
    table.option("onlywar.quality.storm.cap", option)
    table.arm(quality)
    done = table.shoot(6, *[1] * 6, mode="semi")
    assert (done.check("attack")["value"], done.rolled("damage"), table.track("kara", "ammo:lasgun")) == (
        value,
        hits,
        ammo,
    )


def test_overwatch_fires_out_of_turn_and_pins(table):
    table.fight()
    table.do("overwatch", seat="ann", actor="kara", weapon="lasgun", mode="semi")
    assert table.cannot_shoot(seat="ann", mode="semi", free=True).code == "illegal"
    table.do("end_turn")
    assert table.cannot_shoot(seat="ann").rule == "core.turn-order"
    assert table.shoot(90, seat="ann", mode="semi").check("pinning")["value"] == 30
    assert table.cannot_shoot(seat="ann", mode="semi").rule == "core.turn-order"
    assert not table.shoot(90, mode="semi").events("rule_overridden")

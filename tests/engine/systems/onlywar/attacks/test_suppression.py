import pytest

from tests.bench import ORK


@pytest.fixture
def table(table):
    table.do("add_piece", id="nob", sheet=ORK, reactions="never")
    return table


def suppress(table, mode="full", targets=("ork", "nob"), **dice):
    return table.do("suppress", actor="kara", weapon="autogun", mode=mode, targets=targets, distance=60, dice=dice)


@pytest.mark.parametrize(("mode", "target", "ammo"), [("semi", 20, 27), ("full", 10, 20)])
def test_all_in_the_zone_test_in_order_hit_or_miss(table, mode, target, ammo):
    done = suppress(table, mode, pinning=[target + 1, target], attack=[90])
    assert [(check["piece"], check["value"]) for check in done.events("check_resolved")] == [
        ("ork", target), ("nob", target), ("kara", 20)
    ]  # fmt: skip
    assert (table.has("ork", "pinned"), table.has("nob", "pinned")) == (True, False)
    assert table.track("kara", "ammo:autogun") == ammo


def test_hits_fall_on_random_targets(table):
    table.edit("kara", ballistic_skill=80)
    done = suppress(table, pinning=[1, 1], attack=[23], stray=[2, 1, 2], damage=[9, 9, 8])
    assert done.check("attack")["score"] == 5
    assert (table.track("nob", "damage"), table.track("ork", "damage")) == (12, 5)


def test_each_target_that_is_hit_gets_its_own_prompt(table):
    table.edit("kara", ballistic_skill=80)
    for piece in ("ork", "nob"):
        table.do("edit_piece", id=piece, reactions="ask")
    suppress(table, pinning=[1, 1], attack=[43], stray=[1, 2])
    prompts = {prompt["piece"]: key for key, prompt in table.view()["prompts"].items()}
    table.do("answer", prompt=prompts["nob"], choice="decline", dice={"damage": [9]})
    table.do("answer", prompt=prompts["ork"], choice="dodge", dice={"evade": [10]})
    assert (table.track("nob", "damage"), table.track("ork", "damage")) == (6, 0)


def test_it_jams_like_a_burst_and_still_pins(table):
    suppress(table, pinning=[90, 90], attack=[94])
    assert table.has("kara", "jammed:autogun")
    assert table.has("ork", "pinned")


def test_the_dead_do_not_test(table):
    table.give("ork", "dead")
    assert suppress(table, pinning=[90], attack=[90]).check("pinning")["piece"] == "nob"

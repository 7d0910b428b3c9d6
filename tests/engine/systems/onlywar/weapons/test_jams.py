import pytest


@pytest.mark.parametrize(
    ("qualities", "mode", "first"),
    [
        ([], "standard", 96),
        ([], "semi", 94),
        ([], "full", 94),
        (["reliable"], "standard", 100),
        (["reliable"], "full", 100),
        (["unreliable"], "standard", 91),
        (["unreliable"], "semi", 91),
    ],
)
def test_every_d100_roll(table, qualities, mode, first):
    table.edit("kara", ballistic_skill=0, weapons={"autogun": {"qualities": qualities, "clip": 0, "damage": 0}})
    jams = []
    for roll in range(1, 101):
        table.shoot(roll, weapon="autogun", mode=mode)
        jams += [roll] * table.has("kara", "jammed:autogun")
        table.do("set_condition", piece="kara", condition="jammed:autogun", active=False)
    assert jams == list(range(first, 101))


def test_a_jam_misses_even_under_the_target(table):
    table.edit("kara", ballistic_skill=99)
    done = table.shoot(94, weapon="autogun", mode="semi")
    assert (done.check("attack")["success"], done.check("attack")["rule"]) == (False, "onlywar.jam")
    assert done.rolled("damage") == 0


def test_a_jammed_weapon_is_cleared_and_then_reloaded(table):
    table.shoot(100)
    assert table.cannot_shoot().rule == "onlywar.jam"
    assert table.refused("reload", actor="kara", weapon="lasgun").code == "illegal"
    table.do("clear_jam", actor="kara", weapon="lasgun", dice={"clear_jam": [41]})
    assert table.has("kara", "jammed:lasgun")
    table.do("clear_jam", actor="kara", weapon="lasgun", dice={"clear_jam": [40]})
    assert (table.has("kara", "jammed:lasgun"), table.track("kara", "ammo:lasgun")) == (False, 0)
    assert table.refused("clear_jam", actor="kara", weapon="lasgun").rule == "onlywar.clear-jam"


def test_technical_knock_is_a_half_action(table):
    table.edit("kara", talents=["technical_knock"])
    table.shoot(100)
    table.fight()
    table.do("clear_jam", seat="ann", actor="kara", weapon="lasgun")
    assert table.do("aim", seat="ann", actor="kara").events("condition_gained")

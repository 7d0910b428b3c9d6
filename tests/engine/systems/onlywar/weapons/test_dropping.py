import pytest


def fumble(table, terrain="normal"):
    table.do("drop_weapon", actor="kara", weapon="autogun", terrain=terrain)
    table.do("pick_up", actor="kara", weapon="autogun")


def first_jams(table):
    """The lowest roll that jams on single, semi and full auto. Also checks that every higher roll jams."""
    table.edit("kara", ballistic_skill=0, weapons={"autogun": {"clip": 0, "damage": 0}})
    firsts = []
    for mode in ("standard", "semi", "full"):
        jams = []
        for roll in range(1, 101):
            table.shoot(roll, weapon="autogun", mode=mode)
            if table.has("kara", "jammed:autogun"):
                jams.append(roll)
                table.do("set_condition", piece="kara", condition="jammed:autogun", active=False)
        assert jams == list(range(jams[0], 101))
        firsts.append(jams[0])
    return firsts


@pytest.mark.parametrize(
    ("reading", "drops", "qualities", "wanted"),
    [
        ("printed", ["normal", "normal"], ["reliable"], [96, 92, 84]),
        ("printed", ["harsh", "normal"], [], [94, 88, 76]),
        ("printed", ["normal"], ["unreliable"], [91, 91, 84]),
        ("doubled", ["normal"], [], [91, 87, 87]),
        ("doubled", ["normal", "harsh"], [], [86, 80, 80]),
    ],
)
def test_a_dropped_weapon_jams_sooner(table, reading, drops, qualities, wanted):
    table.option("onlywar.dropped-weapon.jams", reading)
    table.arm(*qualities, weapon="autogun")
    for terrain in drops:
        fumble(table, terrain)
    assert first_jams(table) == wanted


def test_as_published_a_drop_does_no_harm(table):
    table.option("onlywar.dropped-weapon", False)
    fumble(table, "harsh")
    assert first_jams(table) == [96, 94, 94]


def test_dropping_is_free_and_the_weapon_must_be_picked_up(table):
    table.option("onlywar.terrain", "harsh")
    table.fight("ork", "kara")
    table.do("drop_weapon", seat="ann", actor="kara", weapon="lasgun")
    assert (table.cannot_shoot().rule, table.state.pieces["kara"].conditions["fouled:lasgun"].level) == (
        "onlywar.ready",
        2,
    )


@pytest.mark.parametrize(
    ("terrain", "method", "cured"), [("normal", "rush", True), ("harsh", "rush", False), ("harsh", "full", True)]
)
def test_what_each_clean_cures(table, terrain, method, cured):
    fumble(table, terrain)
    table.do("clean_weapon", actor="kara", weapon="autogun", method=method)
    assert table.has("kara", "fouled:autogun") != cured


@pytest.mark.parametrize("turns", ["cccc", "ccacccc", "ccc-cccc"])
def test_a_rush_job_takes_four_unbroken_rounds(table, turns):
    fumble(table)
    table.fight()
    assert table.refused("clean_weapon", actor="kara", weapon="autogun", method="full").code == "illegal"
    for turn in turns:
        assert table.has("kara", "fouled:autogun")
        if turn == "c":
            table.do("clean_weapon", seat="ann", actor="kara", weapon="autogun", method="rush")
        elif turn == "a":
            table.do("aim", actor="kara")
        table.next_round()
    assert not table.has("kara", "fouled:autogun")

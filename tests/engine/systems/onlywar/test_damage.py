import pytest


def steps(done, seat="gm"):
    return [(step["rule"].removeprefix("onlywar."), step["value"]) for step in done.events("damage_stepped", seat)]


def test_a_hit_shows_its_steps_and_players_see_only_their_own(table):
    done = table.shoot(23, 7)
    assert steps(done) == [("damage", 7), ("damage", 3), ("armour", -2), ("toughness", -4)]
    assert steps(done, "ann") == [("damage", 7), ("damage", 3)]
    assert (table.track("ork", "damage"), done.outcomes("ann")) == (4, ["hit", "wounded"])


@pytest.mark.parametrize(("penetration", "taken"), [(1, 5), (2, 6), (9, 6)])
def test_penetration_is_spent_on_armour_and_never_on_toughness(table, penetration, taken):
    table.edit("kara", weapons={"lasgun": {"penetration": penetration}})
    table.shoot(23, 7)
    assert table.track("ork", "damage") == taken


def test_armour_is_that_of_the_location_and_unnatural_toughness_counts(table):
    table.edit("ork", armour={"head": 0}, unnatural={"toughness": 2})
    table.shoot(30, 7)
    assert table.track("ork", "damage") == 4
    assert table.shoot(43, 5).outcomes() == ["hit", "unharmed"]


def test_degrees_replace_the_lowest_die_once(table):
    table.edit("ork", armour=0, toughness=0)
    done = table.shoot(10, 3, 1, mode="semi")
    assert [step for step in steps(done) if step[0] == "degrees-for-die"] == [("degrees-for-die", 3)]
    assert table.track("ork", "damage") == (3 + 3) + (4 + 3)


def test_degrees_that_would_not_help_replace_nothing(table):
    assert "degrees-for-die" not in dict(steps(table.shoot(23, 4)))


def test_a_d5_is_a_d10_halved(table):
    table.edit("kara", weapons={"lasgun": {"damage": "1d5"}})
    assert steps(table.shoot(50, 7))[0] == ("damage", 4)

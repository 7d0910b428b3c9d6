import pytest


def fear(table, rating, roll=10, **fields):
    return table.do("fear", actor="kara", rating=rating, dice={"fear": [roll]} | fields.pop("dice", {}), **fields)


@pytest.mark.parametrize(("rating", "value"), [(1, 35), (2, 25), (3, 15), (4, 5)])
def test_the_modifier_for_each_fear_rating(table, rating, value):
    assert fear(table, rating).check("fear")["value"] == value


@pytest.mark.parametrize(
    ("house", "rating", "mundane", "tests"),
    [(True, 1, False, 0), (True, 2, True, 1), (False, 1, False, 1), (False, 2, True, 0)],
)
def test_when_a_jaded_character_must_test(table, house, rating, mundane, tests):
    table.option("onlywar.jaded", house)
    table.edit("kara", talents=["jaded"])
    assert fear(table, rating, mundane=mundane).rolled("fear") == tests


def test_the_fearless_test_against_neither_fear_nor_pinning(table):
    table.edit("kara", talents=["fearless"])
    assert fear(table, 4).rolled("fear") == 0
    assert table.do("suppress", actor="ork", weapon="shoota", mode="full", targets=["kara"]).rolled("pinning") == 0


def test_nerves_of_steel_reroll_pinning(table):
    table.edit("kara", talents=["nerves_of_steel"])
    table.do("suppress", actor="ork", weapon="shoota", mode="full", targets=["kara"], dice={"pinning": [90, 10]})
    assert not table.has("kara", "pinned")


@pytest.mark.parametrize(
    ("roll", "shock", "conditions"),
    [
        (36, 10, {"hampered"}),
        (36, 11, {"shaken"}),
        (36, 60, {"frozen", "dazed"}),
        (36, 90, {"routed"}),
        (95, 65, {"berserk"}),
        (95, 100, {"unconscious"}),
    ],
)
def test_failing_in_combat_brings_shock(table, roll, shock, conditions):
    table.fight("ork", "kara")
    fear(table, 1, roll, dice={"shock": [shock]})
    assert table.conditions("kara") == conditions


def test_a_willpower_test_each_turn_snaps_out_of_it(table):
    table.give("kara", "shaken")
    table.fight("ork", "kara")
    assert table.do("end_turn", dice={"fear": [25]}).check("fear")["value"] == 25
    assert not table.has("kara", "shaken")


def test_failing_outside_combat_unnerves_and_may_add_insanity(table):
    fear(table, 1, 50, dice={"effect": [4]})
    assert (table.conditions("kara"), table.track("kara", "insanity")) == ({"unnerved"}, 4)

import pytest


def warnings(done, seat="gm"):
    told = done.events("table_told", seat) + done.events("outcome_told", seat)
    return [each["text"] for each in told if each["outcome"] in ("warning", "unused")]


@pytest.mark.parametrize(
    ("when", "advice"),
    [
        ({"target_tags": ["orks"]}, "orks (did you mean ork?)"),
        ({"weapon": ["lasgnu"]}, "did you mean lasgun?"),
        ({"using": ["dodg"]}, "did you mean dodge?"),
        ({"conditions": ["pined"]}, "did you mean pinned?"),
        ({"abilities": ["Fearles"]}, "did you mean Fearless?"),
        ({"within": 5, "beyond": 10}, "none is both within 5 and beyond 10"),
    ],
)
def test_a_house_rule_that_can_match_nothing_is_added_with_a_warning(table, when, advice):
    done = table.do("add_rule", id="x", text="So.", check="attack", value=1, when=when)
    assert ([advice in each for each in warnings(done)], warnings(done, "ann")) == ([True], [])
    assert "house.x" in table.state.rules


def test_what_the_same_file_brings_counts_as_being_at_the_table(table):
    when = {"tags": ["scout"], "target_tags": ["nid"], "weapon": ["bow"], "conditions": ["jammed:bow"]}
    done = table.do(
        "load",
        rules=[{"id": "x", "text": "So.", "check": "attack", "value": 1, "when": when}],
        roster={"gaunt": {"tags": ["nid"]}},
        pieces=[{"id": "s", "sheet": {"tags": ["scout"], "weapons": {"bow": "lasgun"}}}],
    )
    assert warnings(done) == []


def test_each_name_is_reported_once_and_only_to_those_who_see_the_sheet(table):
    done = table.do("add_piece", id="boy", count=3, sheet={"gear": ["Teef"]})
    assert (len(warnings(done)), warnings(done, "ann")) == (1, [])
    assert "unapplied" not in table.view("ann")["pieces"]["boy1"]
    (again,) = warnings(table.do("edit_piece", id="boy1", sheet={"gear": ["Teef", "Squig"]}))
    assert ("Squig" in again, "Teef" in again) == (True, False)


def test_the_roster_and_armoury_are_checked_too(table):
    done = table.do("load", roster={"a": {"traits": ["Odd"]}}, armoury={"b": {"like": "knife", "special": "Rusty"}})
    assert warnings(done) == ["Warning: the roster or armoury has names that no rule reads: Odd; rusty"]


def test_the_gm_is_told_of_a_modifier_that_did_not_come_up(table):
    weak_spot = [{"value": 2, "label": "a weak spot", "check": "damage"}]
    assert ["a weak spot (+2 to damage)" in each for each in warnings(table.shoot(90, modifiers=weak_spot))] == [True]
    assert warnings(table.shoot(45, 7, modifiers=weak_spot)) == []

import pytest

from rollwright.engine import Refusal


def declare(table, **fields):
    return table.do("add_rule", **{"id": "grudge", "text": "Old scores.", "check": "attack", "value": 5} | fields)


@pytest.mark.parametrize(
    ("when", "applies"),
    [
        ({}, True),
        ({"target_tags": ["Ork", "eldar"]}, True),
        ({"target_tags": ["troop"], "tags": ["pc"]}, True),
        ({"tags": ["ork"]}, False),
        ({"conditions": ["jammed"]}, True),
        ({"target_conditions": ["jammed"]}, False),
        ({"weapon": ["las"], "using": ["standard"]}, True),
        ({"weapon": "basic", "using": ["semi"]}, False),
        ({"weapon": ["melee"]}, False),
        ({"using": ["BS"]}, True),
        ({"range": ["normal"]}, True),
        ({"range": ["Point Blank"]}, False),
        ({"within": 60, "beyond": 59.5}, True),
        ({"beyond": 60}, False),
    ],
)
def test_a_house_rule_applies_when_all_its_conditions_match(table, when, applies):
    table.give("kara", "jammed:autogun")
    declare(table, when=when)
    assert table.shoot(90).check("attack")["value"] == 50 + 5 * applies


def test_a_house_rule_is_logged_shown_by_name_and_can_be_switched_off(table):
    assert declare(table).events("rule_added", "bob")[0]["text"] == table.view("bob")["rules"]["house.grudge"]["text"]
    table.shoot(90)
    assert "+5 Grudge = 55" in table.lines("bob")[1]
    table.option("house.grudge", False)
    assert "house.grudge" not in table.shoot(90).modifiers("attack")


def test_a_house_rule_is_still_listed_when_its_exception_applies(table):
    declare(table, unless={"weapon": ["lasgun"]})
    assert table.shoot(90).modifiers("attack")["house.grudge"] == "its exception applies"


def test_a_house_rule_applies_only_to_its_check_and_can_name_a_skill(table):
    declare(table, check="test", when={"using": ["stealth"]})
    tests = [table.do("test", actor="kara", characteristic="ag", skill=skill) for skill in ("stealth", "dodge")]
    assert ["house.grudge" in done.modifiers("test") for done in tests] == [True, False]
    assert table.shoot(90).check("attack")["value"] == 50


@pytest.mark.parametrize(
    "fields",
    [
        {"check": "atack"},
        {"when": {"range": ["far"]}},
        {"when": {"if": "1+1"}},
        {"id": "A B"},
        {"text": " "},
        {"value": "x"},
    ],
)
def test_a_mistake_is_refused(table, fields):
    with pytest.raises(Refusal, match=f"^{next(iter(fields))}"):
        declare(table, **fields)

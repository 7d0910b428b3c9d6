import pytest

from rollwright.engine import Origin
from rollwright.engine.registry import load_system


def test_each_default_says_so_wherever_its_title_shows(field):
    own = [rule for rule in load_system("skirmish").rules if rule.id.startswith("skirmish.")]
    assert all(("our default" in rule.title) == (rule.origin is not Origin.PUBLISHED) for rule in own)
    field.shoot([6, 5], [3, 3])
    assert field.lines()[-1] == "Raider is lightly damaged (Damage Check, our default)"


def test_a_table_can_replace_the_defaults_and_restore_them(field):
    field.do("load", data={"Damage Check": {"light": 7, "adds_power": True, "severe": 12, "out": 14}})
    field.shoot([6, 5], [1, 1])
    assert field.lines()[-1] == "Raider is lightly damaged (Damage Check, our default as this table has changed it)"
    field.option("skirmish.damage-check.own", False)
    assert field.shoot([6, 5]).check("damage")["value"] == 1
    field.do("load", data={"damage_check": None})
    assert field.view("ann")["facts"]["data"] == {}


def test_the_template_takes_any_size_and_degrees(field):
    field.do("load", data={"template": {"diameter": 7.5, "directions": [30] * 11}})
    done = field.shoot(weapon="launcher", point=[10, 30], more={"drift": [1, 1], "distance": [5, 5]})
    assert "7.5 cm at 15 cm, 38.7 cm" in done.events("outcome_told")[2]["text"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"damage_chek": {"light": 1}}, "did you mean 'damage_check'"),
        ({"damage_check": {"light": 9}}, "must rise"),
        ({"template": {"directions": [0]}}, "data.template.directions"),
        ({"game": {"width": -1}}, "width"),
        ({"checks": {"climb_per_check": 0}}, "1 or more"),
    ],
)
def test_invalid_values_are_refused(field, data, message):
    assert message in field.refused("load", data=data).message

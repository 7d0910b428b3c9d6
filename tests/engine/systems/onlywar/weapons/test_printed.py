import pytest

from rollwright.engine import Refusal, parse_typed
from rollwright.engine.systems.onlywar.weapons.profile import Weapon

BARE = {"class": "Basic", "dam": "1d10"}


@pytest.mark.parametrize("dash", ["-", "\u2013", "\u2014", "\u2212"])
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_a_printed_profile_gives_the_same_weapon(dash, case):
    printed = {
        "Class": "Heavy", "Range": "50-300m", "RoF": "-/3/-", "Dam": "2d10-1 X", "Pen": "-", "Clip": "6",
        "Rld": "2 Full", "Special": "Blast (3), Twin-Linked",
    }  # fmt: skip
    plain = {
        "category": "heavy", "range": 300, "min_range": 50, "single": False, "semi": 3, "damage": "2d10-1",
        "damage_type": "explosive", "clip": 6, "reload": 4, "qualities": ["blast(3)", "twin_linked"],
    }  # fmt: skip
    typed = {case(key): case(value).replace("-", dash) for key, value in printed.items()}
    assert parse_typed(typed, Weapon) == parse_typed(plain, Weapon)


@pytest.mark.parametrize(
    ("column", "field", "value"),
    [
        ({"range": "SB x 3"}, "range", 0),
        ({"rld": "Half"}, "reload", 1),
        ({"dam": "1d10+SB R"}, "damage_type", "rending"),
        ({"special": "\u2014"}, "qualities", ()),
        ({"upgrades": "Mono Edge"}, "upgrades", ("mono",)),
        ({"class": "Melee/Thrown"}, "category", "melee"),
    ],
)
def test_other_printed_forms(column, field, value):
    assert getattr(parse_typed(BARE | column, Weapon), field) == value


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ({"rld": 2}, "rld: expected a time such as Half, Full or 2 Full"),
        ({"rof": "3"}, "rof: expected single, semi-auto and full auto"),
        ({"range": "SBx4"}, "give this one in metres"),
        ({"dam": "1d10 E", "damage_type": "impact"}, "does not agree with the `damage_type`"),
        ({"rof": "S/2/-", "semi": 3}, "does not agree with the `semi`"),
    ],
)
def test_an_ambiguous_column_is_refused(column, message):
    with pytest.raises(Refusal, match=message):
        parse_typed(BARE | column, Weapon)


def test_a_minimum_range_is_enforced(table):
    table.edit("kara", weapons={"lasgun": {"range": "50-300m"}})
    assert "nearer than 50 m" in table.cannot_shoot(distance=49).message

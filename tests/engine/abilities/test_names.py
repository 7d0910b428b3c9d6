import pytest

from rollwright.engine import join_brackets, name_key, read_name


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Weapon Training (Las, Low\u2013Tech)", ("weapon_training", None, ("las", "low_tech"))),
        ("weapon_training_(las,_low_tech)", ("weapon_training", None, ("las", "low_tech"))),
        ("Hatred: Orks", ("hatred", None, ("orks",))),
        ("Unnatural Toughness (2)", ("unnatural_toughness", 2, ())),
        ("Unnatural Toughness +2", ("unnatural_toughness", 2, ())),
        ("Combat Sense 2", ("combat_sense", 2, ())),
        ("Wired Reflexes (Rating 2) [Alphaware]", ("wired_reflexes", 2, ("alphaware",))),
        ("Improved Ability (Pistols) 3", ("improved_ability", 3, ("pistols",))),
        ("Reflex 2", ("reflex", 2, ())),
        ("Concussive(0)", ("concussive", 0, ())),
    ],
)
def test_a_printed_name_is_split_into_its_parts(name, parts):
    assert read_name(name) == parts


def test_spacing_dashes_and_case_do_not_matter():
    spellings = ("Two-Weapon Wielder", "two_weapon_wielder", "TWO\u2014WEAPON\u00a0WIELDER", "TwoWeapon Wielder")
    assert {name_key(each) for each in spellings} == {"twoweaponwielder"}


def test_only_a_bracket_that_closes_joins_names():
    assert join_brackets(["A (b", "c", "d)", "E (f", "G"]) == ("A (b, c, d)", "E (f", "G")

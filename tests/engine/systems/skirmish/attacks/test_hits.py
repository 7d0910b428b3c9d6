import pytest

from tests.engine.systems.skirmish.conftest import ROLLS


@pytest.mark.parametrize(
    ("armour", "penetration", "bulls_eye"), [(12, 0, 0), (30, 0, 0), (30, 2, 0), (30, 0, 1), (12, 2, 1)]
)
def test_all_36_power_rolls(field, armour, penetration, bulls_eye):
    field.edit("raider", armour=armour)
    field.edit("trooper", bulls_eye=bulls_eye, weapons={"rifle": {"penetration": penetration, "critical_damage": 1}})
    start = field.table
    for faces in ROLLS:
        field.table, critical = start, sum(faces) >= 12 - penetration - bulls_eye
        damage = [each["value"] for each in field.shoot(faces).events("check_resolved")[1:]]
        assert damage == [1 + critical * (penetration + bulls_eye)] * (critical or sum(faces) + 5 >= armour), faces


@pytest.mark.parametrize(
    ("before", "bonus", "results"),
    [
        ("", 0, "- light severe out"),
        ("lightly_damaged", 1, "light severe severe out"),
        ("severely_damaged", 2, "severe severe out out"),
    ],
)
def test_all_36_damage_checks(field, before, bonus, results):
    if before:
        field.give("raider", before)
    start, names = (
        field.table,
        {"": "-", "lightly_damaged": "light", "severely_damaged": "severe", "out_of_combat": "out"},
    )
    for faces in ROLLS:
        field.table, total = start, sum(faces) + bonus
        assert field.shoot([5, 5], faces).check("power")["value"] == 5 + bonus
        assert names[field.marker()] == results.split()[(total >= 5) + (total >= 8) + (total >= 10)], faces


def test_a_unit_has_one_damage_state_even_when_the_gm_sets_it(field):
    field.give("raider", "severely_damaged")
    field.give("raider", "Lightly Damaged")
    assert field.marker() == "lightly_damaged"
    field.do("damage", piece="raider", amount=10)
    assert field.no("shoot", target="raider", weapon="rifle") == "skirmish.out-of-combat"


def test_a_closed_units_armour_stays_secret(field):
    assert field.shoot().check("power")["needs"] == 12
    field.do("edit_piece", id="raider", owner="gm")
    assert "needs" not in field.shoot().check("power")


@pytest.mark.parametrize(
    "sheet",
    [
        {"weapons": {"x": {"like": "rifle", "piercing_shot": 1}}},
        {"Piercing Shot": 2},
        {"weapons": {"x": {"rules": ["Piercing Shot (1)"]}}},
    ],
)
def test_piercing_shot_is_refused_naming_penetration(field, sheet):
    assert "Penetration" in field.refused("add_piece", id="new", sheet=sheet).message

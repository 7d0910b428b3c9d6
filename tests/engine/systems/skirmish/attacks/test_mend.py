import pytest

from tests.engine.systems.skirmish.conftest import ROLLS


def test_all_36_rolls_to_mend_severe_damage(field):
    for faces in ROLLS:
        field.give("trooper", "severely_damaged")
        field.do("mend", actor="trooper", dice={"mend": faces})
        assert field.marker("trooper") == "severely_damaged" * (sum(faces) + 5 < 13)


@pytest.mark.parametrize(
    ("marker", "refused"),
    [("lightly_damaged", "run charge"), ("severely_damaged", "run charge move shoot strike climb")],
)
def test_the_damaged_have_fewer_actions(field, marker, refused):
    field.give("trooper", marker)
    fields = {
        "charge": {"target": "raider"},
        "strike": {"target": "raider"},
        "shoot": {"target": "raider", "weapon": "rifle"},
    }
    for action in refused.split():
        assert field.no(action, **fields.get(action, {"to": [10, 11]})) == f"skirmish.{marker.replace('_', '-')}"


def test_a_mending_unit_may_move_5_cm_but_not_within_2_of_an_enemy(field):
    field.give("trooper", "severely_damaged")
    field.put("raider", 10, 19.4)
    assert field.no("mend", to=[15.1, 10]) == field.no("mend", to=[10, 15]) == "skirmish.mend"
    field.do("mend", actor="trooper", to=[10, 14.9], dice={"mend": [1, 1]})
    assert field.at() == (100, 149)


def test_a_mending_unit_may_shoot_the_closest_enemy_at_medium_range(field):
    field.unit("near", "red", 29.9, 10)
    field.give("trooper", "lightly_damaged")
    for fields in (
        {"weapon": "rifle", "target": "raider"},
        {"weapon": "long_rifle"},
        {"weapon": "rifle", "to": [10, 11]},
    ):
        assert field.no("mend", **fields) == "skirmish.mend"
    done = field.do("mend", actor="trooper", weapon="rifle", dice={"power": [1, 1]})
    assert (field.caught(done), done.rolled("mend"), field.marker("trooper")) == (["near"], 0, "")


def test_an_undamaged_or_engaged_unit_cannot_mend(field):
    assert field.no("mend") == "skirmish.mend"
    field.give("trooper", "lightly_damaged")
    field.put("raider", 10, 12.5)
    assert field.no("mend") == "skirmish.mend"

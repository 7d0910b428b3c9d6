import pytest

from tests.engine.systems.skirmish.conftest import ROLLS

LANDS = {7: (60, 72), 8: (68.5, 68.5), 9: (72, 60), 10: (68.5, 51.5), 12: (68.5, 51.5), 3: (60, 48), 11: (60, 48)}
LANDS |= {2: (51.5, 51.5), 4: (51.5, 51.5), 5: (48, 60), 6: (51.5, 68.5)}


def launch(field, drift=(1, 1), direction=(3, 4), **fields):
    more = {"drift": list(drift), "direction": list(direction), "distance": [6] * 4}
    return field.shoot(weapon="launcher", more=more, **fields)


def test_all_36_drift_rolls(field):
    assert [launch(field, faces, point=[10, 30]).rolled("direction") for faces in ROLLS] == [
        2 * (sum(x) < 7) for x in ROLLS
    ]


def test_all_36_directions(field):
    field.put("trooper", 60, 40)
    for faces in ROLLS:
        x, y = LANDS[sum(faces)]
        assert f"at {x} cm, {y} cm" in launch(field, direction=faces, point=[60, 60]).events("outcome_told")[2]["text"]


def test_straight_on_is_away_from_the_shooter(field):
    assert "at 29.2 cm, 35.6 cm" in launch(field, point=[22, 26]).events("outcome_told")[2]["text"]


@pytest.mark.parametrize(("y", "dice"), [(41.2, 2), (41.3, 4), (71.2, 4)])
def test_a_template_drifts_twice_as_far_at_long_range(field, y, dice):
    assert launch(field, point=[10, y]).rolled("distance") == dice


def test_the_centre_must_be_in_range_and_the_weapon_a_template(field):
    assert field.no("shoot", weapon="launcher", point=[10, 71.3]) == field.no("shoot", weapon="rifle", point=[10, 30])


def test_a_template_hits_each_base_that_it_touches_in_order_of_id(field):
    field.unit("friend", "blue", 16.2, 30)
    field.unit("clear", "red", 3.7, 30)
    assert field.caught(launch(field, (6, 6), target="raider")) == ["friend", "raider"]


def test_with_a_tape_measure_the_player_says_who_is_under_it_after_a_drift(field):
    field.put("trooper")
    field.put("raider")
    field.unit("other", "red")
    assert field.caught(launch(field, (6, 6), under=["raider", "other"], distance=20)) == ["other", "raider"]
    assert field.caught(launch(field, under=["raider"], drifted_onto=["other"], distance=20)) == ["other"]
    assert field.caught(launch(field, under=["raider"], distance=20, seat="ann")) == []
    assert field.no("move", actor="raider") == field.refused("land_template", seat="bob").rule == "skirmish.drift"
    blast = [{"value": -1, "label": "a damp shell"}]
    landed = field.do("land_template", under=["other"], modifiers=blast, seat="ann", dice={"power": [1, 1]})
    assert (field.caught(landed), -1 in landed.modifiers("power").values()) == (["other"], True)


def test_on_a_measured_table_a_player_cannot_say_who_is_under_it(field):
    assert field.no("shoot", weapon="launcher", under=[], distance=1, seat="ann") == "skirmish.declared"
    field.put("trooper")
    assert "no position" in field.refused("shoot", actor="trooper", weapon="launcher", point=[9, 9], distance=9).message


def test_a_template_lies_on_the_table_or_a_roof_and_not_in_the_air(field):
    field.wall(10, 22, depth=10, height=10, solid=True)
    points = ([10, 30], [10, 30, 10.1], [-5, 10])
    rules = [field.no("shoot", weapon="launcher", point=point, seat="ann") for point in points]
    assert rules == ["skirmish.sight", "skirmish.declared", "skirmish.game"]
    assert launch(field, (6, 6), point=[10, 18], seat="ann").rolled("drift") == 2


def test_cover_declared_for_a_group_applies_to_each_of_its_units(field):
    field.put("trooper")
    field.do("add_piece", id="mob", count=2, sheet={"side": "red"})
    done = field.shoot(weapon="grenades", under=["mob"], cover={"mob": "heavy"}, distance=9, more={"drift": [6, 6]})
    assert [each["value"] for each in done.events("check_resolved")[1:]] == [1, 1]

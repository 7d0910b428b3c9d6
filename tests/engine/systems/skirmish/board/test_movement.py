import pytest

from tests.engine.systems.skirmish.conftest import ROLLS


@pytest.mark.parametrize(
    ("action", "fields", "rule"),
    [
        ("move", {"to": [16, 18.1]}, "actions"),
        ("move", {"to": [16, 14.1], "via": [[16, 10]]}, "actions"),
        ("run", {"to": [30.1, 10]}, "actions"),
        ("move", {"to": [1.2, 10]}, "game"),
        ("run", {"to": [5, 10], "via": [[1, 10]]}, "game"),
        ("run", {"to": [10, 27.5]}, "actions"),
        ("move", {"to": [10, 10, 4], "seat": "ann"}, "declared"),
    ],
)
def test_a_move_too_far_off_the_table_or_into_contact_is_refused(field, action, fields, rule):
    assert field.no(action, **fields) == f"skirmish.{rule}"


def test_a_unit_may_move_right_up_to_the_limits(field):
    field.do("move", actor="trooper", to=[16, 18])
    field.do("run", actor="trooper", to=[1.3, 12.7], via=[[1.3, 18]])
    assert field.at() == (13, 127)


def test_a_move_cannot_pass_through_a_base_but_can_go_round_it(field):
    field.unit("friend", "blue", 15, 12.4)
    assert field.no("move", to=[20, 10]) == field.no("move", to=[15, 10]) == "skirmish.actions"
    field.do("run", actor="trooper", to=[20, 10], via=[[15, 9]])
    field.give("friend", "out_of_combat")
    field.do("move", actor="trooper", to=[15, 12.4])
    assert field.at() == field.at("friend")


@pytest.mark.parametrize(("height", "checks"), [(5.9, 0), (6, 1), (10, 1), (10.1, 2), (20, 2)])
def test_a_climb_of_6_cm_or_more_needs_a_check_per_10_cm(field, height, checks):
    done = field.do("climb", actor="trooper", height=height, dice={"climb": [6] * 9})
    assert (done.rolled("climb"), field.at()[2]) == (2 * checks, round(height * 10))


def test_all_36_climbs_onto_a_roof(field):
    field.wall(18, 10, depth=10, height=10, solid=True)
    assert field.no("move", to=[15, 10]) == "skirmish.climb"
    start = field.table
    for faces in ROLLS:
        field.table = start
        field.do("climb", actor="trooper", to=[15, 10], dice={"climb": faces}, seat="ann")
        assert field.at() == ((150, 100, 100) if sum(faces) + 5 >= 12 else (100, 100))
    field.do("move", actor="trooper", to=[10, 10])
    assert field.at() == (100, 100)


def test_a_low_wall_is_crossed_freely_but_leaves_no_room_beside_it(field):
    field.wall(10, 14, solid=True)
    assert field.no("move", to=[10, 15.7]) == "skirmish.actions"
    assert (field.do("move", actor="trooper", to=[10, 15.8]).rolled("climb"), field.at()) == (0, (100, 158))


def test_all_36_rolls_to_disengage(field):
    field.put("raider", 10, 12.5)
    start = field.table
    for faces in ROLLS:
        field.table = start
        done = field.do("disengage", actor="trooper", to=[10, 5], dice={"disengage": faces, "power": [1, 1]})
        bases = [each["base"] for each in done.events("check_resolved")[1:]]
        assert (bases, field.at()) == ([7] * (sum(faces) + 5 < 12), (100, 50))


@pytest.mark.parametrize(("action", "damage", "moves"), [("move", 2, True), ("run", 2, False), ("move", 4, False)])
def test_the_action_goes_on_only_if_the_units_state_allows(field, action, damage, moves):
    field.put("raider", 10, 12.5)
    field.do(action, actor="trooper", to=[10, 5], dice={"disengage": [1, 1], "power": [3, 3], "damage": [damage] * 2})
    assert (field.at() == (100, 50)) == moves


@pytest.mark.parametrize("at", [(10, 32.5), (23.3, 17.7), (3, 4.1), (12.7, 10.1)])
def test_a_charge_ends_in_contact_from_any_side_and_strikes(field, at):
    field.put("raider", *at)
    assert field.caught(field.do("charge", actor="trooper", target="raider", dice={"power": [1, 1]})) == ["raider"]
    assert field.do("strike", actor="raider", target="trooper", dice={"power": [1, 1]}).check("power")["base"] == 7


def test_a_charge_reaches_at_most_twice_the_move(field):
    field.put("raider", 10, 32.6)
    assert field.no("charge", target="raider") == field.no("strike", target="raider") == "skirmish.actions"


def test_a_charge_needs_a_footing_and_goes_on_from_to(field):
    field.wall(10, 30, width=14, depth=14, height=10, solid=True)
    field.put("raider", 10, 24, 10)
    assert field.no("charge", target="raider", climb=True, seat="ann") == "skirmish.declared"
    dice = {"climb": [6, 6], "power": [1, 1]}
    field.do("charge", actor="trooper", target="raider", to=[14, 24], climb=True, seat="ann", dice=dice)
    assert field.at() == (125, 240, 100)


def test_stacked_terrain_and_gaps_between_roofs_are_climbs(field):
    field.wall(10, 14, height=5, solid=True)
    field.wall(10, 14, 5, id="upper", height=20, solid=True)
    assert "25 cm" in field.refused("move", actor="trooper", to=[10, 18]).message
    for x in (30, 44, 64):
        field.wall(x, 50, id=f"house{x}", width=14, depth=14, height=10, solid=True)
    field.put("trooper", 36, 50, 10)
    field.do("run", actor="trooper", to=[50, 50])
    assert field.no("run", to=[60, 50]) == "skirmish.climb"


def test_a_declared_move_may_climb_on_the_way(field):
    field.put("trooper")
    assert "rise" in field.refused("run", actor="trooper", climb=True).message
    field.give("trooper", "lightly_damaged")
    assert field.no("mend", advance=True, distance=5.1) == "skirmish.mend"
    assert field.do("mend", actor="trooper", rise=8, distance=5).rolled("climb") == 2


@pytest.mark.parametrize(("kind", "name"), [("move", "rise"), ("climb", "height")])
def test_a_climb_that_is_too_high_is_refused_at_its_own_field(field, kind, name):
    field.put("trooper")
    assert field.refused(kind, actor="trooper", **{name: 300}).field == (name,)

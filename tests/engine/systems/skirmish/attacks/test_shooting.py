import pytest


@pytest.mark.parametrize(
    ("within", "past"), [((10, 42.5), (10, 42.6)), ((29.5, 36), (29.6, 36)), ((10, 36.5, 18), (10, 36.5, 18.1))]
)
def test_range_is_from_edge_to_edge_with_height_and_includes_its_bound(field, within, past):
    field.put("raider", *within)
    assert field.shoot(weapon="pistol").rolled("power") == 2
    field.put("raider", *past)
    assert field.no("shoot", target="raider", weapon="pistol") == "skirmish.actions"


@pytest.mark.parametrize(
    ("sheet", "blocks"), [({"height": 3, "solid": True}, 1), ({"height": 2.9, "solid": True}, 0), ({"height": 9}, 0)]
)
def test_sight(field, sheet, blocks):
    field.wall(10, 20, **sheet)
    assert (field.no("shoot", target="raider", weapon="rifle") if blocks else field.shoot().outcomes()[0]) in (
        "skirmish.sight", "measured",
    )  # fmt: skip


def test_fire_and_advance_is_medium_range_from_where_it_shoots_and_no_heavy_weapon(field):
    field.put("raider", 10, 52)
    for fields in ({"weapon": "long_rifle"}, {"weapon": "rifle", "shoot_first": True}, {"weapon": "pistol"}):
        assert field.no("shoot", target="raider", to=[10, 20], **fields) == "skirmish.actions"
    assert (field.shoot(to=[10, 20]).rolled("power"), field.at()) == (2, (100, 200))
    assert (field.shoot(to=[10, 10], shoot_first=True).rolled("power"), field.at()) == (2, (100, 100))


def test_no_shot_at_a_friend_or_into_or_out_of_melee(field):
    field.unit("friend", "blue", 10, 32.5, weapons=["pistol"])
    assert {
        field.no("shoot", target="friend", weapon="rifle"),
        field.no("shoot", target="raider", weapon="rifle"),
        field.no("shoot", point=[10, 28], weapon="launcher"),
        field.no("shoot", actor="friend", target="raider", weapon="pistol"),
        field.no("shoot", target="raider", weapon="blade"),
    } == {"skirmish.actions"}


def test_a_tape_measure_needs_no_positions_and_is_marked_as_declared(field):
    field.put("trooper")
    field.put("raider")
    assert "state the distance" in field.refused("shoot", actor="trooper", target="raider", weapon="rifle").message
    done = field.shoot(distance=42.5, cover="heavy", height=12, seat="ann")
    assert (done.check("power")["value"], done.outcomes()[0]) == (3, "declared")
    assert "-3 Cover (heavy, declared), +1 Height advantage (12 cm above, declared)" in field.lines()[1]
    assert field.no("shoot", target="raider", weapon="rifle", distance=42.5, advance=True) == "skirmish.actions"


def test_hand_to_hand_combat_needs_no_positions(field):
    field.put("trooper")
    field.put("raider")
    assert field.no("charge", target="raider", distance=20.1) == "skirmish.actions"
    field.do("charge", actor="trooper", target="raider", distance=20, dice={"power": [1, 1]})
    assert field.no("shoot", target="raider", weapon="rifle", distance=1) == "skirmish.actions"
    field.do("disengage", actor="raider", dice={"disengage": [6, 6]})
    assert field.shoot(distance=5).rolled("power") == 2


def test_a_house_rule_sees_weapon_and_distance(field):
    field.do("add_rule", id="close", text="So.", check="power", value=1, when={"weapon": ["light"], "within": 17.5})
    assert [field.shoot(weapon=name).modifiers("power") for name in ("pistol", "rifle")] == [{"house.close": 1}, {}]

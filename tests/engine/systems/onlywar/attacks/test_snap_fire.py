import pytest


@pytest.fixture
def table(table):
    table.do("add_piece", id="wall", sheet="rockcrete_wall")
    table.do("take_cover", actor="kara", cover="wall")
    return table


def shoot_back(table):
    return table.shoot(15, 8, actor="ork", target="kara", weapon="shoota")


def test_it_is_at_minus_20_and_shows_an_arm_until_the_next_turn(table):
    table.edit("kara", armour={"right_arm": 0})
    table.fight()
    assert table.shoot(90, snap=True, mode="semi").check("attack")["value"] == 20
    table.do("end_turn")
    assert shoot_back(table).check("attack")["value"] == 20
    assert (table.track("kara", "damage"), table.track("wall", "armour")) == (8, 16)
    table.do("end_turn")
    assert (shoot_back(table).check("attack")["value"], table.track("kara", "damage")) == (40, 8)


@pytest.mark.parametrize(
    "spoil",
    [
        ("edit_piece", {"id": "wall", "sheet": {"full_body": False}}),
        ("aim", {"actor": "kara"}),
        ("set_option", {"option": "onlywar.snap-fire", "value": False}),
    ],
)
def test_it_needs_full_cover_no_aim_and_the_house_rule(table, spoil):
    table.do(spoil[0], **spoil[1])
    assert table.cannot_shoot(snap=True).rule == "onlywar.snap-fire"

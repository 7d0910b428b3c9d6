import pytest


@pytest.fixture
def table(table):
    table.do("add_piece", id="wall", sheet={"kind": "cover"})
    return table


@pytest.mark.parametrize(
    ("tier", "options", "wanted"),
    [
        ("pc", {}, 30),
        ("troop", {}, "only for PCs"),
        ("troop", {"onlywar.pinning-cover.npcs": True}, 30),
        ("pc", {"onlywar.pinning-cover": False}, None),
    ],
)
def test_cover_helps_a_pc_to_resist(table, tier, options, wanted):
    for option, value in options.items():
        table.option(option, value)
    table.edit("ork", tier=tier)
    table.do("take_cover", actor="ork", cover="wall")
    done = table.do("suppress", actor="kara", weapon="lasgun", mode="semi", targets=["ork"], dice={"attack": [90]})
    assert done.modifiers("pinning").get("onlywar.pinning-cover") == wanted


def test_the_pinned_shoot_badly_and_have_one_half_action(table):
    table.give("kara", "pinned")
    table.fight()
    assert table.refused("aim", seat="ann", actor="kara", length="full").rule == "onlywar.pinned"
    assert table.shoot(90, seat="ann").modifiers("attack")["onlywar.pinned"] == -20
    assert table.refused("aim", seat="ann", actor="kara").rule == "onlywar.pinned"


def test_the_pinned_stay_in_cover(table):
    table.do("take_cover", actor="kara", cover="wall")
    table.give("kara", "pinned")
    assert table.refused("take_cover", seat="ann", actor="kara", cover=None).rule == "onlywar.pinned"


def test_the_test_at_the_end_of_a_turn_is_easier_when_left_alone(table):
    table.give("ork", "pinned")
    table.fight()
    table.shoot(90)
    table.do("end_turn")
    assert table.do("end_turn", dice={"pinning": [60]}).check("pinning")["value"] == 30
    table.do("end_turn")
    assert table.do("end_turn", dice={"pinning": [60]}).check("pinning")["value"] == 60
    assert not table.has("ork", "pinned")


def test_outside_combat_a_piece_rallies_and_cover_gives_the_same_one_bonus(table):
    table.do("take_cover", actor="ork", cover="wall")
    table.give("ork", "pinned")
    assert table.do("rally", actor="ork", dice={"pinning": [60]}).check("pinning")["value"] == 60
    assert table.refused("rally", actor="ork").code == "illegal"

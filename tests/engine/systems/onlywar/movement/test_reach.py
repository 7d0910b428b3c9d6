import pytest

USES = [
    ("first_aid", {"target": "ork"}, "ork", 2),
    ("extinguish", {"target": "ork"}, "ork", 2),
    ("assist", {"target": "ork"}, "ork", 2),
    ("give", {"item": "lasgun", "to": "ork"}, "ork", 2),
    ("board", {"vehicle": "truck"}, "truck", 3),
    ("breach", {"vehicle": "truck"}, "truck", 3),
    ("take_cover", {"cover": "wall"}, "wall", 5),
    ("move", {"cover": "wall", "pace": "full"}, "wall", 8),
    ("move", {"cover": "wall", "to": [1, 0]}, "wall", 3),
    ("attack", {"target": "ork", "weapon": "unarmed", "mode": "charge", "distance": 5}, "ork", 9),
]


@pytest.fixture
def field(table):
    table.do("edit_piece", id="kara", at=[0, 0])
    table.do("add_piece", id="wall", sheet="sandbags")
    table.do("add_piece", id="truck", sheet="cargo_truck")
    table.do("set_track", piece="ork", track="damage", value=3)
    table.fight()
    table.give("ork", "on_fire")
    return table


@pytest.mark.parametrize(("kind", "fields", "other", "metres"), USES)
def test_in_combat_a_player_must_be_within_reach_and_the_gm_may_override(field, kind, fields, other, metres):
    field.do("edit_piece", id=other, at=[metres + 1, 0])
    assert field.refused(kind, seat="ann", actor="kara", **fields).rule == "onlywar.reach"
    assert [each["rule"] for each in field.do(kind, actor="kara", **fields).events("rule_overridden")] == [
        "onlywar.reach"
    ]
    field.do("undo", seq=-1)
    field.do("edit_piece", id=other, at=[metres, 0])
    field.do(kind, seat="ann", actor="kara", **fields)


@pytest.mark.parametrize(("kind", "fields", "other", "metres"), USES)
def test_it_is_not_checked_outside_combat_or_without_positions(field, kind, fields, other, metres):
    field.do(kind, seat="ann", actor="kara", **fields)
    field.do("undo", seq=-1)
    field.do("end_combat")
    field.do("edit_piece", id=other, at=[300, 0])
    field.do(kind, seat="ann", actor="kara", **fields)


def test_taking_cover_moves_a_piece_up_to_it(field):
    field.do("edit_piece", id="wall", at=[0, 4])
    field.do("take_cover", seat="ann", actor="kara", cover="wall")
    assert field.state.pieces["kara"].at == (0, 3)


def test_a_dropped_weapon_stays_where_it_fell(field):
    field.do("drop_weapon", seat="ann", actor="kara", weapon="lasgun")
    field.do("move", seat="ann", actor="kara", to=[3, 0])
    assert field.refused("pick_up", seat="ann", actor="kara", weapon="lasgun").rule == "onlywar.reach"
    field.do("edit_piece", id="kara", at=[2, 0])
    field.do("pick_up", seat="ann", actor="kara", weapon="lasgun")


def test_a_comrade_assists_its_leader_from_5_m(field):
    field.do("edit_piece", id="ork", at=[5, 0], owner="ann")
    field.do("link_comrade", actor="kara", leader="ork")
    field.do("assist", seat="ann", actor="kara", target="ork")
    assert field.has("ork", "supported")


def test_a_ram_must_end_at_its_target(truck):
    truck.do("edit_piece", id="truck", at=[0, 0])
    truck.do("edit_piece", id="ork", at=[200, 0])
    truck.fight()
    ram = {"seat": "ann", "actor": "kara", "pace": "ram", "target": "ork", "to": [5, 0]}
    assert truck.refused("drive", **ram).rule == "onlywar.reach"

import pytest

from tests.engine.systems.onlywar.movement.test_moving import shoot_kara


def test_one_who_flees_gives_each_enemy_a_free_round(melee):
    melee.give("kara", "pinned")
    melee.fight()
    melee.do("flee", seat="ann", actor="kara")
    assert melee.cannot_shoot(seat="ann").code == "illegal"
    free = shoot_kara(melee)
    assert (
        free.check("attack")["value"],
        free.modifiers("attack")["onlywar.flee"],
        free.events("rule_overridden"),
    ) == (20, -20, [])
    assert melee.cannot_shoot(actor="ork", target="kara", weapon="shoota", free=True).code == "illegal"
    assert melee.do("end_turn").rolled("pinning") == 0
    own = melee.hit(95, actor="ork", target="kara")
    assert (own.check("attack")["value"], own.events("rule_overridden")) == (70, [])


def test_it_stays_pinned_until_the_gm_says_it_has_regrouped(table):
    table.give("kara", "pinned")
    table.do("flee", seat="ann", actor="kara")
    assert table.refused("rally", actor="kara").code == "illegal"
    assert table.refused("regroup", seat="ann", actor="kara").code == "forbidden"
    table.do("regroup", actor="kara")
    assert not table.has("kara", "pinned")


def test_only_the_pinned_flee_with_a_whole_turn_and_the_house_rule(table):
    assert table.refused("flee", actor="kara").rule == "onlywar.flee"
    table.give("kara", "pinned")
    table.fight()
    table.do("aim", actor="kara")
    assert table.refused("flee", seat="ann", actor="kara").rule == "onlywar.flee"
    table.option("onlywar.flee", False)
    assert table.refused("flee", actor="kara").rule == "onlywar.pinned"


def test_a_free_round_has_room_to_aim_and_the_usual_reach(melee):
    melee.do("edit_piece", id="kara", at=[0, 0])
    melee.do("edit_piece", id="ork", at=[30, 0])
    melee.give("ork", "pinned")
    melee.fight("ork", "kara")
    melee.do("flee", actor="ork")
    assert melee.cannot_shoot(seat="ann", weapon="sword").rule == "onlywar.engaged"
    melee.do("aim", seat="ann", actor="kara")
    assert melee.cannot_shoot(seat="ann", location="head").rule == "onlywar.actions"
    assert melee.shoot(95, seat="ann").check("attack")["value"] == 40
    assert melee.refused("aim", seat="ann", actor="kara").rule == "core.turn-order"


@pytest.fixture
def pinned(melee):
    """Bob's ork, 10 m to the east, has pinned Kara, and it is her turn."""
    melee.do("edit_piece", id="kara", at=[0, 0])
    melee.do("edit_piece", id="ork", at=[10, 0], owner="bob")
    melee.fight("ork", "kara")
    melee.do(
        "suppress", actor="ork", weapon="shoota", mode="semi", targets=["kara"], dice={"pinning": [90], "attack": [90]}
    )
    melee.do("end_turn")
    return melee


@pytest.mark.parametrize("to", [[9, 0], [18, 0], [12, 12], [-3, 0], [0, 0]])
def test_it_cannot_run_at_the_gun_or_past_it_or_stop_short(pinned, to):
    assert pinned.refused("flee", seat="ann", actor="kara", to=to).rule == "onlywar.flee"
    assert pinned.do("flee", actor="kara", to=to).events("rule_overridden")


@pytest.mark.parametrize(("to", "end"), [([-18, 0], (-18, 0)), ([-12, 12], (-12, 12)), (None, (-18, 0))])
def test_it_runs_away_at_full_speed(pinned, to, end):
    pinned.do("flee", seat="ann", actor="kara", to=to)
    assert pinned.state.pieces["kara"].at == end


def test_any_direction_is_allowed_if_pinned_by_a_hidden_shooter_or_the_gm(pinned):
    pinned.do("edit_piece", id="ork", hidden=True)
    pinned.do("flee", seat="ann", actor="kara", to=[18, 0])
    pinned.do("undo", seq=-1)
    pinned.do("edit_piece", id="ork", hidden=False)
    pinned.give("kara", "pinned")
    assert not pinned.do("flee", seat="ann", actor="kara", to=[18, 0]).events("rule_overridden")


@pytest.mark.parametrize("free", [{"type": "fall_prone"}, {"type": "drop_weapon", "weapon": "lasgun"}])
def test_it_takes_no_free_action_before_or_after(pinned, free):
    kind, fields = free["type"], {"seat": "ann", "actor": "kara"} | {key: free[key] for key in free.keys() - {"type"}}
    pinned.do(kind, **fields)
    assert pinned.refused("flee", seat="ann", actor="kara").rule == "onlywar.flee"
    pinned.do("undo", seq=-1)
    pinned.do("flee", seat="ann", actor="kara")
    assert pinned.refused(kind, **fields).rule == "onlywar.flee"


def test_the_free_round_has_a_move_and_an_attack_and_leaves_the_enemys_turn_whole(pinned):
    pinned.do("flee", seat="ann", actor="kara")
    pinned.do("move", seat="bob", actor="ork", to=[6, 0])
    assert shoot_kara(pinned, seat="bob", distance=None).modifiers("attack")["onlywar.flee"] == -20
    assert pinned.refused("guard", seat="bob", actor="ork").rule == "core.turn-order"
    pinned.do("end_turn", seat="ann")
    pinned.do("move", seat="bob", actor="ork", pace="full", to=[0, 0])


def test_the_free_round_is_for_enemies_and_against_the_one_who_flees(pinned):
    pinned.do("add_piece", id="dorn", owner="bob", sheet="guardsman", at=[1, 1], dice={"initiative": [1]})
    pinned.do("flee", seat="ann", actor="kara")
    assert pinned.refused("move", seat="bob", actor="dorn").rule == "core.turn-order"
    assert pinned.cannot_shoot(seat="bob", actor="ork", target="dorn", weapon="shoota").rule == "core.turn-order"
    pinned.do("suppress", seat="bob", actor="ork", weapon="shoota", mode="semi", targets=["kara"])

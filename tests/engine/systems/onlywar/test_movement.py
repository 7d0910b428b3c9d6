import pytest


def shoot_kara(table, **fields):
    return table.shoot(95, actor="ork", target="kara", weapon="shoota", **fields)


@pytest.mark.parametrize(("pace", "metres"), [("half", 3), ("full", 6), ("run", 18), ("disengage", 3)])
def test_how_far_each_pace_goes(table, pace, metres):
    table.do("edit_piece", id="kara", at=[0, 0])
    table.fight()
    assert table.refused("move", seat="ann", actor="kara", pace=pace, to=[metres, 1]).rule == "onlywar.movement"
    table.do("move", seat="ann", actor="kara", pace=pace, to=[metres, 0])
    assert shoot_kara(table).check("attack")["value"] == (20 if pace == "run" else 40)


def test_moving_leaves_cover_and_unbraces_a_heavy_weapon(table):
    table.arm(category="heavy")
    table.do("add_piece", id="wall", sheet="sandbags")
    table.do("take_cover", actor="kara", cover="wall")
    table.do("move", actor="kara")
    assert (table.shoot(95).modifiers("attack")["onlywar.brace"], "cover" in table.state.pieces["kara"].facts) == (
        -30,
        False,
    )
    table.do("brace", actor="kara")
    assert "onlywar.brace" not in table.shoot(95).modifiers("attack")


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
    assert melee.cannot_shoot(seat="ann", location="head").rule == "core.turn-order"
    assert melee.shoot(95, seat="ann").check("attack")["value"] == 40
    assert melee.refused("aim", seat="ann", actor="kara").rule == "core.turn-order"


def test_the_pinned_may_leave_cover_that_is_gone(table):
    table.do("add_piece", id="wall", sheet="sandbags")
    table.do("take_cover", actor="kara", cover="wall")
    table.give("kara", "pinned")
    table.do("damage", piece="wall", amount=8)
    assert "moved" in table.do("move", seat="ann", actor="kara").outcomes()

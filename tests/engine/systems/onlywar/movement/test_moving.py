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


def test_the_pinned_may_leave_cover_that_is_gone(table):
    table.do("add_piece", id="wall", sheet="sandbags")
    table.do("take_cover", actor="kara", cover="wall")
    table.give("kara", "pinned")
    table.do("damage", piece="wall", amount=8)
    assert "moved" in table.do("move", seat="ann", actor="kara").outcomes()

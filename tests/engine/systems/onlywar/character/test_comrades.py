import pytest


@pytest.fixture
def table(table):
    table.do("add_piece", id="jens", sheet="comrade")
    table.do("link_comrade", actor="jens", leader="kara")
    return table


def test_a_comrade_is_its_leaders_players_and_shares_the_turn(table):
    assert table.do("start_combat", dice={"initiative": [10, 1]}).rolled("initiative") == 2
    assert table.view()["combat"]["acting"] == ["kara", "jens"]
    table.do("assist", seat="ann", actor="jens", target="kara")
    assert [table.shoot(90).modifiers("attack").get("onlywar.comrade") for _ in range(2)] == [5, None]
    assert table.refused("link_comrade", actor="ork", leader="jens").code == "illegal"


def test_two_helpers_give_plus_20_to_one_task(table):
    for helper in ("jens", "ork"):
        table.do("assist", actor=helper, target="kara")
    assert table.refused("assist", actor="jens", target="kara").rule == "onlywar.assistance"
    assert table.do("fear", actor="kara", rating=1).check("fear")["value"] == 35
    assert [table.do("test", actor="kara", characteristic="s").check("test")["value"] for _ in range(2)] == [50, 30]

import pytest


def take(table, **fields):
    return table.do("test", **{"actor": "kara", "characteristic": "agility", "dice": {"test": [50]}} | fields)


@pytest.mark.parametrize(("modifier", "cap", "value"), [(60, None, 95), (80, -20, 95), (-61, 1, -25)])
def test_modifiers_stop_at_60_and_the_cap_is_listed(table, modifier, cap, value):
    done = take(table, modifier=modifier)
    assert (done.modifiers("test").get("onlywar.modifier-cap"), done.check("test")["value"]) == (cap, value)


def test_a_skill_adds_its_bonus_or_minus_20(table):
    table.edit("kara", skills={"Sleight of Hand": 10})
    assert take(table, skill="sleight of hand").check("test")["value"] == 45
    assert take(table, skill="stealth").check("test")["value"] == 15
    assert "did you mean 'dodge'" in table.refused("test", actor="kara", characteristic="agility", skill="doge").message


def test_fatigue_is_a_flat_minus_10(table):
    table.do("set_track", piece="kara", track="fatigue", value=2)
    assert take(table).modifiers("test") == {"onlywar.fatigue": -10}


def test_players_learn_only_whether_the_gms_piece_passed(table):
    done = take(table, actor="ork")
    assert [(event["type"], event["outcome"]) for event in done.events(seat="ann")] == [("outcome_told", "failed")]


def test_a_test_needs_no_turn(table):
    table.fight("ork", "kara")
    assert take(table, seat="ann").check("test")["piece"] == "kara"

import pytest

from tests.bench import ORK


@pytest.fixture
def table(table):
    table.do("add_piece", id="boy", name="Boy", sheet=ORK, count=3, groups=["ambush"], reactions="never")
    return table


def volley(table, *rolls):
    return table.do(
        "attack", actor="boy", target="kara", weapon="shoota", dice={"attack": list(rolls), "damage": [9] * 3}
    )


def test_copies_take_the_next_free_numbers(table):
    table.do("remove_piece", id="boy2")
    added = table.do("add_piece", id="boy", name="Boy", sheet=ORK, count=2).events("piece_added", "ann")
    assert [(each["piece"], each["name"]) for each in added] == [("boy2", "Boy 2"), ("boy4", "Boy 4")]


def test_one_condition_for_a_group(table):
    assert (
        len(table.do("set_condition", piece="ambush", condition="prone", active=True).events("condition_gained")) == 3
    )


def test_one_attack_for_a_group_leaves_out_those_who_cannot(table):
    table.give("boy2", "jammed:shoota")
    done = volley(table, 30, 90)
    assert [(check["piece"], check["success"]) for check in done.events("check_resolved")] == [
        ("boy1", True),
        ("boy3", False),
    ]
    assert ("left_out" in done.outcomes(), "left_out" in done.outcomes("ann")) == (True, False)
    table.give("boy", "dead")
    assert table.refused("aim", actor="boy").rule == "onlywar.death"


def test_a_player_picks_one_of_a_groups_hits_to_dodge_and_the_rest_land(table):
    table.do("edit_piece", id="kara", reactions="ask")
    table.fight("boy", "kara")
    volley(table, 30, 30, 30)
    prompts = sorted(table.view("ann")["prompts"])
    assert len(prompts) == 3
    table.do("answer", seat="ann", prompt=prompts[1], choice="dodge", dice={"evade": [10], "damage": [9, 9]})
    assert (table.view()["prompts"], table.track("kara", "damage")) == ({}, 10)


def test_copies_share_a_turn_that_skips_the_dead(table):
    assert table.fight("boy", "kara").rolled("initiative") == 2
    table.give("boy1", "dead")
    table.next_round()
    assert table.view()["combat"]["acting"] == ["boy2", "boy3"]
    assert not volley(table, 90, 90).events("rule_overridden")


def test_an_option_makes_each_copy_roll_its_own_initiative(table):
    table.option("onlywar.initiative.copies", False)
    assert table.do("start_combat", pieces=["boy"]).rolled("initiative") == 3


def test_an_encounter_is_prepared_hidden_and_revealed_in_mid_fight(table):
    pieces = [{"id": "grot", "count": 2, "sheet": "gretchin"}, {"id": "nob", "sheet": "ork_nob"}]
    table.do("load", pieces=[piece | {"hidden": True, "groups": ["wave"]} for piece in pieces])
    table.fight()
    assert (b"grot" in table.text("ann"), table.cannot_shoot(seat="ann", target="wave").code) == (False, "invalid")
    table.do("edit_piece", id="wave", hidden=False, dice={"initiative": [9, 1]})
    assert table.view("ann")["combat"]["order"] == ["kara", "nob", "ork", "grot1", "grot2"]
    assert b"wave" not in table.text("ann")


def test_players_may_name_copies_but_not_the_gms_own_groups(table):
    fire = {"seat": "ann", "actor": "kara", "weapon": "lasgun", "mode": "semi"}
    assert table.refused("suppress", targets=["ambush"], **fire).code == "invalid"
    assert table.do("suppress", targets=["boy"], **fire).rolled("pinning") == 3
    assert table.refused("aim", seat="ann", actor="boy").code == "forbidden"


def test_the_turn_order_is_logged_once_however_many_pieces_join(table):
    table.fight()
    table.do("add_piece", id="grot", sheet="gretchin", count=50, hidden=True)
    assert len(table.do("edit_piece", id="grot", hidden=False).events("order_set", "ann")) == 1


def test_hidden_reserves_hold_their_fire(table):
    table.do("add_piece", id="boy", sheet=ORK, count=1, hidden=True)
    assert volley(table, 90, 90, 90, 90).rolled("attack") == 3


def test_a_groups_hits_are_answered_oldest_first_or_all_at_once(table):
    table.do("edit_piece", id="kara", reactions="Ask")
    first = volley(table, 30, 30, 30).events("prompt_opened")[0]
    done = table.do("answer", seat="ann", choice="Dodge", dice={"evade": [10]})
    assert (done.events("prompt_closed")[0]["prompt"], first["question"]) == (
        first["prompt"],
        "Dodge the hit from Boy 1?",
    )
    table.do("answer", seat="ann", choice="decline", all=True, dice={"damage": [9, 9]})
    assert (table.view()["prompts"], table.track("kara", "damage")) == ({}, 10)

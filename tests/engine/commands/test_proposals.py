import pytest

from rollwright.engine.base.refusal import Code
from rollwright.replays import verify

HEAL = {"type": "set_track", "piece": "kara", "track": "damage", "value": 3}


@pytest.fixture
def equals(table):
    table.option("core.no-gm", True)
    return table


def test_with_a_gm_only_the_gm_grants_a_proposal(table):
    seq = table.do("propose", seat="ann", command=HEAL).entry.seq
    table.do("agree", seat="bob")
    assert (table.track("kara", "damage"), table.refused("reject", seat="bob").code) == (0, Code.FORBIDDEN)
    table.do("agree", proposal=seq)
    assert (table.track("kara", "damage"), table.view("bob")["facts"]) == (3, {})


def test_and_proposing_tells_nothing_of_the_gms_secrets(table):
    table.do("propose", seat="ann", command=HEAL | {"piece": "lurker"})
    assert table.refused("agree").code is Code.INVALID
    assert "did you mean" in table.refused("propose", seat="ann", command={"type": "set_trak"}).message


def test_with_no_gm_all_is_open(equals):
    assert equals.view("bob")["pieces"]["ork"]["tracks"]
    assert equals.refused("add_piece", id="x", sheet={}, hidden=True, seat="ann").rule == "core.no-gm"
    assert equals.refused("roll", expr="d6", audience="gm", seat="ann").rule == "core.no-gm"


def test_and_a_gms_command_waits_for_every_player(equals):
    equals.do("edit_piece", id="ork", name="Grok", seat="ann")
    assert (equals.state.pieces["ork"].name, equals.refused("agree", seat="ann").rule) == ("Ork", "core.proposal")
    equals.do("agree", seat="bob")
    assert equals.state.pieces["ork"].name == "Grok"


def test_its_dice_are_drawn_only_then_in_the_lane_of_who_agrees(equals):
    assert not equals.do("start_combat", seat="ann").events("dice_rolled")
    draws = [each["draw"] for each in equals.do("agree", seat="bob", cut="ab").events("dice_rolled")]
    assert ({(each["lane"], each["cut"]) for each in draws}, verify(equals.log()).first_bad) == ({("bob", "ab")}, None)


def test_what_could_not_be_done_is_refused_at_once_and_either_may_reject(equals):
    assert equals.refused("end_combat", seat="ann").rule == "core.turn-order"
    equals.do("rest", seat="ann")
    equals.do("reject", seat="bob")
    assert equals.refused("agree", seat="bob").code is Code.INVALID


def test_a_seat_has_only_so_many_open(table):
    for value in range(10, 20):
        table.do("propose", seat="ann", command=HEAL | {"value": value})
    assert table.refused("propose", seat="ann", command=HEAL).code is Code.TOO_LARGE
    assert "say which" in table.refused("agree").message


def test_the_last_to_agree_cannot_change_the_pieces_first(equals):
    equals.do("start_combat", seat="ann")
    equals.do("aim", actor="kara", seat="ann")
    equals.do("start_combat", seat="bob")
    assert equals.state.combat is None
    equals.do("agree", seat="ann")
    assert equals.state.combat


def test_a_one_off_modifier_needs_agreement_and_a_proposal_takes_no_dice(equals):
    test = {"actor": "kara", "characteristic": "agility", "seat": "ann", "modifiers": [{"value": 50, "label": "x"}]}
    assert "agree" in equals.refused("test", dice={"test": [1]}, **test).message
    assert not equals.do("test", **test).events("check_resolved")


def test_the_players_cannot_lock_themselves_out(equals):
    assert equals.refused("set_option", option="core.no-gm", value=False, seat="ann").rule == "core.no-gm"
    assert equals.refused("add_seat", player="cat", seat="ann").rule == "core.no-gm"

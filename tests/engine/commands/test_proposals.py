import pytest

from rollwright.engine.base.refusal import Code
from rollwright.replays import verify

HEAL = {"type": "set_track", "piece": "kara", "track": "damage", "value": 3}


@pytest.fixture
def no_gm_table(table):
    table.option("core.no-gm", True)
    return table


def test_with_a_gm_only_the_gm_grants_a_proposal(table):
    seq = table.do("propose", seat="ann", command=HEAL).entry.seq
    table.do("agree", seat="bob")
    assert (table.track("kara", "damage"), table.refused("reject", seat="bob").code) == (0, Code.FORBIDDEN)
    table.do("agree", proposal=seq)
    assert (table.track("kara", "damage"), table.view("bob")["facts"]) == (3, {})


def test_proposing_reveals_none_of_the_gms_secrets(table):
    table.do("propose", seat="ann", command=HEAL | {"piece": "lurker"})
    assert table.refused("agree").code is Code.INVALID
    assert "did you mean" in table.refused("propose", seat="ann", command={"type": "set_trak"}).message


def test_with_no_gm_nothing_is_secret(no_gm_table):
    assert no_gm_table.view("bob")["pieces"]["ork"]["tracks"]
    assert no_gm_table.refused("add_piece", id="x", sheet={}, hidden=True, seat="ann").rule == "core.no-gm"
    assert no_gm_table.refused("roll", expr="d6", audience="gm", seat="ann").rule == "core.no-gm"


def test_with_no_gm_a_gm_command_waits_for_every_player(no_gm_table):
    no_gm_table.do("edit_piece", id="ork", name="Grok", seat="ann")
    assert (no_gm_table.state.pieces["ork"].name, no_gm_table.refused("agree", seat="ann").rule) == (
        "Ork",
        "core.proposal",
    )
    no_gm_table.do("agree", seat="bob")
    assert no_gm_table.state.pieces["ork"].name == "Grok"


def test_a_proposals_dice_are_rolled_in_the_lane_of_the_last_player_to_agree(no_gm_table):
    assert not no_gm_table.do("start_combat", seat="ann").events("dice_rolled")
    draws = [each["draw"] for each in no_gm_table.do("agree", seat="bob", cut="ab").events("dice_rolled")]
    assert ({(each["lane"], each["cut"]) for each in draws}, verify(no_gm_table.log()).first_bad) == (
        {("bob", "ab")},
        None,
    )


def test_an_illegal_proposal_is_refused_at_once_and_any_player_may_reject_one(no_gm_table):
    assert no_gm_table.refused("end_combat", seat="ann").rule == "core.turn-order"
    no_gm_table.do("rest", seat="ann")
    no_gm_table.do("reject", seat="bob")
    assert no_gm_table.refused("agree", seat="bob").code is Code.INVALID


def test_a_seat_has_a_limit_on_open_proposals(table):
    for value in range(10, 20):
        table.do("propose", seat="ann", command=HEAL | {"value": value})
    assert table.refused("propose", seat="ann", command=HEAL).code is Code.TOO_LARGE
    assert "say which" in table.refused("agree").message


def test_the_last_to_agree_cannot_change_the_pieces_first(no_gm_table):
    no_gm_table.do("start_combat", seat="ann")
    no_gm_table.do("aim", actor="kara", seat="ann")
    no_gm_table.do("start_combat", seat="bob")
    assert no_gm_table.state.combat is None
    no_gm_table.do("agree", seat="ann")
    assert no_gm_table.state.combat


def test_a_one_off_modifier_needs_agreement_and_a_proposal_takes_no_dice(no_gm_table):
    test = {"actor": "kara", "characteristic": "agility", "seat": "ann", "modifiers": [{"value": 50, "label": "x"}]}
    assert "agree" in no_gm_table.refused("test", dice={"test": [1]}, **test).message
    assert not no_gm_table.do("test", **test).events("check_resolved")


def test_the_players_cannot_lock_themselves_out(no_gm_table):
    assert no_gm_table.refused("set_option", option="core.no-gm", value=False, seat="ann").rule == "core.no-gm"
    assert no_gm_table.refused("add_seat", player="cat", seat="ann").rule == "core.no-gm"

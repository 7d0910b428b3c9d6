"""A player gets the same numbers and ids whether or not a hidden piece is there."""

import pytest

from rollwright.engine.registry import load_system
from rollwright.replays import verify
from tests.bench import ORK, Bench


def launch(hidden_at, dice):
    table = Bench(load_system("skirmish"))
    table.do("add_piece", id="gunner", owner="ann", at=[20, 20], sheet="warden_gunner")
    table.do("add_piece", id="a_reaver", hidden=True, at=hidden_at, sheet="reaver")
    table.do("add_piece", id="b_reaver", at=[22, 40], sheet="reaver")
    shot = table.do(
        "shoot", seat="ann", actor="gunner", weapon="launcher", point=[20, 40], dice={"drift": [6, 6]} | dice
    )
    roll = table.do("roll", seat="ann", expr="2d6+1", audience="gm")
    return shot.events(seat="ann"), roll.events(seat="ann")


@pytest.mark.parametrize("dice", [{}, {"power": [1, 2, 3, 4]}])
def test_rolls_against_a_hidden_piece_use_none_of_the_players_roll_numbers_or_faces(dice):
    assert launch([18, 40], dice) == launch([90, 90], dice)


@pytest.mark.parametrize("seat", ["ann", "gm"])
@pytest.mark.parametrize("hidden", ["ann_shadow", "ann_captain", "ann_warden2"])
def test_a_hidden_piece_does_not_change_the_ids_of_a_mustered_army(hidden, seat):
    plain, table = Bench(load_system("skirmish")), Bench(load_system("skirmish"))
    table.do("add_piece", id=hidden, name="Shadow", hidden=True, at=[9, 9], sheet="reaver")
    table.give(hidden, "lightly_damaged")
    done = [each.do("muster", seat=seat, force="wardens", owner="ann").events(seat="bob") for each in (plain, table)]
    assert (done[0], "ann_captain" in table.view("ann")["pieces"]) == (done[1], True)
    (shadow,) = [each for each in table.state.pieces.values() if each.hidden]
    assert (shadow.name, shadow.at, list(shadow.conditions)) == ("Shadow", (90, 90), ["lightly_damaged"])
    assert (shadow.id == hidden) == (hidden not in plain.state.pieces)
    assert verify(table.log()).verdicts["rules"] == "ok"


def test_the_gm_alone_is_warned_when_open_copies_skip_hidden_ones(table):
    assert not table.do("add_piece", id="boy", sheet="ork_boy", count=3, hidden=True).events("table_told")
    added = table.do("add_piece", id="boy", sheet="ork_boy", count=2)
    assert [each["piece"] for each in added.events("piece_added")] == ["boy4", "boy5"]
    assert ("players can tell" in table.lines()[-1], added.events("table_told", "ann")) == (True, [])


@pytest.fixture
def blast(table):
    """Bob's grenade hits the ork. The blast also reaches Kara and a hidden ghoul, who each get a prompt."""
    table.do("edit_piece", id="kara", at=[20, 2], reactions="ask")
    table.do("edit_piece", id="ork", at=[20, 0])
    table.do("add_piece", id="dorn", owner="bob", at=[12, 0], sheet="guardsman")
    table.do("add_piece", id="ghoul", hidden=True, at=[21, 0], reactions="ask", sheet=ORK)
    table.fight("dorn", "kara", "ork")
    table.do("attack", seat="bob", actor="dorn", target="ork", weapon="frag_grenade", dice={"attack": [20]})
    return table


def test_a_hidden_pieces_prompts_are_numbered_separately(blast):
    seq = blast.state.tip.seq
    assert (list(blast.view("ann")["prompts"]), sorted(blast.state.prompts)) == (
        [f"p{seq}"],
        [f"p{seq}", f"p{seq}.gm.1"],
    )


def test_a_hidden_pieces_prompt_blocks_the_gm_but_not_players(blast):
    blast.do("answer", seat="ann", choice="decline", dice={"effect": [1]})
    assert blast.refused("end_turn").rule == "core.prompt"
    blast.do("guard", seat="bob", actor="dorn")
    blast.do("end_turn", seat="bob")
    assert blast.do("answer", choice="decline").events("damage_stepped")
    blast.do("undo", seq=-1)
    assert verify(blast.log()).verdicts["rules"] == "ok"

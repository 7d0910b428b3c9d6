import pytest

from rollwright.adapters.kit import Contract
from rollwright.engine.registry import load_system
from rollwright.replays import verify
from tests.bench import Bench

SHEET = {"tracks": {"hp": 10}, "rolls": {"axe": "2d20kh1+5"}}


class TestFreeform(Contract):
    system = load_system("freeform")
    sheets = (SHEET,)

    def command(self, rng, actor, guess):
        known = {"track": "hp", "condition": "hexed", "roll": "axe"}
        return guess | {field: word for field, word in known.items() if field in guess}


@pytest.fixture
def party():
    table = Bench(load_system("freeform"))
    table.do("add_piece", id="hero", owner="ann", sheet=SHEET)
    table.do("add_piece", id="troll", sheet=SHEET | {"initiative": 12})
    return table


def test_an_owner_can_change_their_own_piece_and_it_can_be_undone(party):
    seq = party.do("adjust", seat="ann", actor="hero", track="hp", by=-3).entry.seq
    party.do("adjust", seat="ann", actor="hero", track="hp", by=-2)
    party.do("mark", seat="ann", actor="hero", condition="hexed")
    assert party.refused("adjust", seat="ann", actor="troll", track="hp", by=-1).code == "forbidden"
    party.do("undo", seq=seq)
    assert (party.track("hero", "hp"), list(party.state.pieces["hero"].conditions)) == (8, ["hexed"])


def test_at_the_limit_of_conditions_only_a_new_one_is_refused(party):
    for number in [*range(200), 0]:
        party.do("mark", actor="hero", condition=f"c{number}")
    assert "200 conditions" in party.refused("mark", actor="hero", condition="more").message


def test_a_named_roll_is_for_those_who_see_the_sheet(party):
    done = party.do("roll_for", actor="troll", roll="axe", dice={"roll": [3, 11]})
    assert (done.events("roll_totalled")[0]["total"], done.events("roll_totalled", "ann")) == (16, [])
    assert verify(party.log()).ok


@pytest.mark.parametrize(
    ("option", "order"), [("highest_first", ("hero", "troll")), ("lowest_first", ("troll", "hero"))]
)
def test_initiative_is_rolled_and_can_be_set_for_the_next_round(party, option, order):
    party.do("set_option", option="freeform.initiative", value=option)
    party.do("start_combat", dice={"initiative": [15]})
    party.do("set_initiative", seat="ann", actor="hero", value=1)
    assert party.state.combat.order == order
    party.do("end_turn")
    party.do("end_turn")
    assert party.state.combat.order == order[::-1]


def test_an_initiative_that_needs_a_dialect_is_refused_with_the_sheet(party):
    assert "initiative" in party.refused("add_piece", id="x", sheet={"initiative": "1d6!"}).message

"""The plugin interface, with a small game whose sides take turns and whose rules are faulty."""

import pytest

from rollwright.engine import Action, Check, Command, Modifier, Refusal, Rule, Sheet, System, Turn, Turns
from rollwright.engine.registry import load_system
from tests.bench import Bench

POOL = Rule("toy.pool", "Pool", "Fives and sixes are hits.")


class Unit(Sheet, frozen=True, tag="unit"):
    side: str
    skill: int = 2


class Strike(Action, frozen=True, kw_only=True, tag="strike"):
    checks = ("strike",)

    def act(self, table, actor):
        check = Check("strike", actor, actor.sheet.skill, modifiers=[Modifier(POOL, 1)])
        hits = sum(face >= 5 for face in check.roll(check.value, 6))
        check.resolve(hits, hits > 0, POOL)


class RaiseError(Command, frozen=True, tag="throw"):
    def decide(self, table):
        table.piece("a").set_track("x", 1, POOL)
        raise ZeroDivisionError("a secret")


class CiteUnlistedRule(Command, frozen=True, tag="invent"):
    def decide(self, table):
        table.piece("a").gain("odd", Rule("toy.unlisted", "Unlisted", ""))


class StoreFloat(Command, frozen=True, tag="halve"):
    def decide(self, table):
        table.piece("a").set_track("x", 15 / 2, POOL)


class Sides(Turns):
    def next(self, table, order, last):
        side = {None: "red", "red": "blue"}.get(last and last.phase)
        return side and Turn(tuple(piece.id for piece in order if piece.sheet.side == side), side)


TOY = System(
    "toy",
    "Toy",
    1,
    [Unit],
    [Strike, RaiseError, CiteUnlistedRule, StoreFloat],
    rules=[POOL],
    purposes=["strike"],
    turns=Sides(),
    scale=10,
)


@pytest.fixture
def toy():
    bench = Bench(TOY)
    for piece, owner, side in (("a", "ann", "red"), ("b", "ann", "red"), ("c", "bob", "blue")):
        bench.do("add_piece", id=piece, owner=owner, sheet={"side": side}, at=[1.5, 2])
    return bench


def test_a_dice_pool(toy):
    check = toy.do("strike", actor="a", dice={"strike": [5, 1, 6]}).check("strike")
    assert (check["base"], check["value"], check["score"]) == (2, 3, 2)


def test_whole_sides_take_turns(toy):
    toy.do("start_combat")
    assert toy.do("strike", seat="ann", actor="b").check("strike")
    assert toy.refused("strike", seat="bob", actor="c").code == "illegal"
    toy.do("end_turn", seat="ann")
    assert toy.view()["combat"] == {"round": 1, "phase": "blue", "order": ["a", "b", "c"], "acting": ["c"]}


def test_positions_are_stored_as_whole_numbers_at_the_games_scale(toy):
    assert toy.view()["pieces"]["a"]["at"] == [15, 20]
    assert "steps of 0.1" in toy.refused("edit_piece", id="a", at=[0.25, 0]).message


@pytest.mark.parametrize("command", ["throw", "invent", "halve"])
def test_a_bug_in_the_rules_refuses_the_command_and_changes_nothing(toy, command):
    before = toy.view()
    assert "secret" not in toy.refused(command).message
    assert toy.view() == before


def test_an_unknown_game_names_the_nearest():
    with pytest.raises(Refusal, match="did you mean 'onlywar'"):
        load_system("only war")


def test_a_game_with_no_rules_for_harm_has_one_track(toy):
    toy.do("damage", piece="a", amount="1d6+2", dice={"damage": [3]})
    toy.do("heal", piece="a", amount=1)
    assert toy.track("a", "damage") == 4


def test_a_house_rule_works_in_any_game(toy):
    toy.do(
        "add_rule",
        id="fury",
        text="The angry roll two more dice.",
        check="strike",
        value=2,
        when={"conditions": "angry"},
    )
    toy.give("a", "angry")
    assert [toy.do("strike", actor=piece).rolled("strike") for piece in "ab"] == [5, 3]

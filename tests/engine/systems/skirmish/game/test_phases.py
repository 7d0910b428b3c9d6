import pytest

from rollwright.engine.registry import load_system
from rollwright.engine.table import read_only_referee
from tests.engine.systems.skirmish.conftest import ROLLS, Field


def act(field, actor="trooper"):
    return field.do("move", actor=actor, to=[each / 10 for each in field.at(actor)], seat="ann")


@pytest.mark.parametrize(("points", "actions"), [(0, 2), (149, 2), (150, 3), (260, 5)])
def test_an_action_for_each_50_points_and_at_least_two(field, points, actions):
    field.edit("trooper", points=points)
    field.begin()
    assert field.view("bob")["facts"]["actions"] == actions


def test_a_side_runs_out_of_actions_and_waits_its_turn(field):
    field.do("add_piece", id="second", owner="ann", at=[20, 10], sheet={"side": "blue"})
    field.begin()
    act(field)
    act(field, "second")
    assert field.no("move", to=[10, 10], seat="ann") == "skirmish.game"
    assert field.no("move", actor="raider", to=[10, 31], seat="bob") == "core.turn-order"


def test_a_second_action_leaves_only_one_in_the_next_turn(field):
    field.edit("trooper", points=500)
    field.begin()
    for allowed in (2, 1, 2):
        for _ in range(allowed):
            act(field)
        assert field.no("move", to=[10, 10], seat="ann") == "skirmish.game"
        field.next_round()


def test_all_36_worsening_rolls_come_in_the_opponents_organization_phase(field):
    field.unit("second", "blue", 20, 10)
    field.give("trooper", "severely_damaged")
    assert field.begin().rolled("worsening") == 0
    start = field.table
    for faces in ROLLS:
        field.table = start
        field.do("end_turn", dice={"worsening": faces})
        assert field.marker("trooper") == ("severely_damaged" if sum(faces) + 5 >= 12 else "out_of_combat")


def test_the_last_side_standing_wins_at_once(field):
    field.begin()
    field.shoot([6, 6], [6, 6], seat="ann")
    assert (field.view("bob")["facts"], field.state.combat) == ({"winner": "blue"}, None)


def test_a_worsening_roll_can_end_the_game(field):
    field.begin()
    field.give("trooper", "severely_damaged")
    field.do("end_turn", dice={"worsening": [1, 1]})
    assert (field.view()["facts"]["winner"], field.state.combat) == ("red", None)


@pytest.mark.parametrize(("fallen", "hurt", "winner"), [(1, 1, "blue"), (0, 1, "red"), (0, 0, None)])
def test_after_six_rounds_points_decide_and_then_damage(field, fallen, hurt, winner):
    field.unit("second", "red", 50, 50, points=10)
    field.begin()
    for piece, condition in [("second", "out_of_combat")] * fallen + [("trooper", "lightly_damaged")] * hurt:
        field.give(piece, condition)
    for _ in range(12):
        field.do("end_turn")
    assert (field.view()["facts"]["winner"], field.state.combat) == (winner, None)
    (told,) = field.table.system.controls.table_status(read_only_referee(field.table.system, field.state))
    assert told == (f"{winner.capitalize()} has won the game" if winner else "The game was a draw")


@pytest.mark.parametrize(("face", "side"), [(3, "red"), (4, "blue")])
def test_a_die_says_who_starts(field, face, side):
    field.do("start_combat", dice={"initiative": [face]})
    assert field.state.combat.phase == f"combat phase for {side}"


def test_a_game_needs_two_sides_and_all_or_none_deployed(field):
    assert field.refused("start_combat", pieces=["trooper"]).rule == "skirmish.game"
    field.put("raider")
    assert "raider is not deployed" in field.refused("start_combat").message


def test_players_muster_and_deploy_at_opposite_edges():
    field = Field(load_system("skirmish"), options={"core.no-gm": True})
    field.do("muster", seat="ann", force="Reavers")
    field.do("muster", seat="ann", force="wardens")
    field.do("muster", seat="bob", units=[{"id": "ogre", "count": 2, "sheet": {"like": "reaver_brute", "side": "ann"}}])
    assert (len(field.units()), field.lines()[-1]) == (7, "bob musters an army of 100 points for the bob side")
    assert field.refused("muster", seat="bob", force="wardens", side="ann").rule == "skirmish.game"
    assert field.no("deploy", actor="ann_captain", to=[60, 18.8], seat="ann") == "skirmish.game"
    field.do("deploy", actor="ann_captain", to=[60, 18.7], seat="ann")
    assert field.no("deploy", actor="bob_ogre1", to=[20, 10], seat="bob") == "skirmish.game"
    assert field.no("deploy", actor="ann_gunner", to=[20, 110], seat="ann") == "skirmish.game"


@pytest.mark.parametrize("force", load_system("skirmish").starter["forces"])
def test_the_starter_forces_are_even(field, force):
    field.do("muster", seat="ann", force=force)
    assert field.lines()[-1].endswith("200 points for the ann side")


def test_a_side_that_never_shows_itself_neither_plays_nor_wins(field):
    field.do("add_piece", id="spy", hidden=True, at=[90, 90], sheet={"side": "cult", "points": 350})
    field.begin()
    field.next_round()
    assert field.no("give", item="rifle", to="raider", seat="ann") == "skirmish.actions"
    field.do("remove_piece", id="raider")
    assert (field.view()["facts"]["winner"], b"cult" in field.text("ann")) == ("blue", False)


def test_a_group_stops_when_the_game_is_won(field):
    field.do("add_piece", id="squad", count=2, at=[20, 10], sheet={"side": "blue", "weapons": ["launcher"]})
    field.begin()
    assert (
        field.shoot([6, 6], [6, 6], {"drift": [6] * 4}, actor="squad", weapon="launcher", point=[10, 30]).rolled(
            "drift"
        )
        == 2
    )

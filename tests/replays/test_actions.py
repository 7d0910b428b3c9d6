"""What the `actions` and `status` queries offer, in each game."""

from random import Random

import pytest

from rollwright.adapters.kit.offers import offered_commands
from rollwright.engine.base.fields import Length
from rollwright.engine.registry import load_system
from rollwright.engine.table import Request
from rollwright.replays import verify
from rollwright.replays.controls.actions import actions
from rollwright.replays.controls.status import status
from rollwright.replays.explain.preview import preview
from tests.bench import Bench


def listed(table, piece, seat="ann", target=None, **spots):
    spots = {name: [Length(each) for each in at] for name, at in spots.items()}
    return actions(table.table.system, table.state, seat, piece, target, **spots)


def labels(*args, **fields):
    return [each.label for each in listed(*args, **fields) if not each.refused]


def send(table, action, seat="ann", dice=None, **more):
    return table.submit(Request(seat, f"a{len(table.entries)}", action.command | more, dice or {}))


def standing(table, piece, seat="ann"):
    return status(table.table.system, table.state, seat)["pieces"][piece]


@pytest.fixture
def field():
    """Kara, a fresh guardsman who moves 3 m, faces an ork. There are sandbags 3 m away, and the GM's Chimera."""
    bench = Bench()
    bench.do(
        "add_piece",
        id="kara",
        name="Kara",
        owner="ann",
        at=[0, 0],
        sheet={"like": "guardsman", "fate": 2},
        reactions="never",
    )
    bench.do("add_piece", id="dorn", name="Dorn", owner="bob", at=[-2, -2], sheet="guardsman")
    bench.do("add_piece", id="ork", name="Ork", at=[0, 8], sheet="ork_boy", reactions="never")
    bench.do("add_piece", id="bags", name="Sandbags", at=[3, 0], sheet={"kind": "cover"})
    bench.do("add_piece", id="chimera", name="the Chimera", at=[-3, 0], sheet="chimera")
    return bench


def test_a_fresh_guardsman_reaches_for_his_lasgun_and_it_has_three_modes(field):
    offered = listed(field, "kara", target="ork")
    assert offered[0].command == {
        "type": "attack",
        "actor": "kara",
        "weapon": "lasgun",
        "mode": "standard",
        "target": "ork",
    }
    modes = {each.mode: each for each in offered if each.item == "lasgun"}
    assert list(modes) == ["Single shot", "Semi-auto", "Called shot"]
    assert (modes["Called shot"].needs, modes["Called shot"].choices["location"][0].label) == (["location"], "Head")


def test_the_preview_of_a_blast_names_who_it_catches(field):
    field.do("edit_piece", id="dorn", at=[1, 8])
    field.do("add_piece", id="spy", name="Spy", at=[0, 9], hidden=True, sheet={})
    (grenade,) = (each for each in listed(field, "kara", target="ork") if each.item == "frag_grenade")
    assert preview(field.table.system, field.state, "ann", grenade.command).area["text"].endswith("catches Ork, Dorn.")


def test_dropping_a_token_offers_the_cheapest_pace_and_what_is_there(field):
    field.fight()
    assert [labels(field, "kara", to=at)[0] for at in ([0, -3], [0, -6], [0, -12], [3, 0], [0, 8])] == [
        "Half move", "Full move", "Run", "Half move into cover behind Sandbags", "Charge Ork",
    ]  # fmt: skip
    assert "can go only 18 m" in listed(field, "kara", to=[0, -40])[0].refused.message
    assert "can go only 18 m" in listed(field, "kara", "gm", to=[0, -40])[0].overrides[0]


@pytest.mark.parametrize("steps", [[{"to": [3, 0]}], [{"to": [2, 0]}, {"type": "take_cover", "cover": "bags"}]])
def test_a_move_onto_or_up_to_cover_can_end_behind_it(field, steps):
    field.fight()
    for step in steps:
        field.do(step.pop("type", "move"), seat="ann", actor="kara", **step)
    assert (standing(field, "kara")["where"], standing(field, "kara")["left"]) == (["behind Sandbags"], "1 half action")


def test_leaving_melee_warns_and_gives_the_enemy_a_banner(field):
    field.fight()
    send(field, listed(field, "kara", to=[0, 8])[0], dice={"attack": [99]})
    assert standing(field, "kara")["where"] == ["in melee with Ork"]
    field.next_round()
    disengage, move = listed(field, "kara", to=[0, 4])[:2]
    assert (disengage.warning, move.warning) == ("", "Leaving melee like this gives Ork a free attack.")
    send(field, move)
    (chance,) = (each for each in listed(field, None, "gm") if each.banner)
    assert chance.banner == "Ork has a free attack on Kara."
    assert "free_attack" in send(field, chance, "gm").outcomes()


def test_a_failed_test_offers_fate_and_the_gm_sees_that_it_may_be_spent(field):
    field.do("test", actor="kara", characteristic="agility", dice={"test": [1]})
    assert [each.label for each in listed(field, None) if each.banner] == []
    field.do("test", actor="kara", characteristic="agility", dice={"test": [99]})
    assert [each.label for each in listed(field, None) if each.banner] == ["Spend Fate to reroll"]
    assert standing(field, "kara", "gm")["may_spend"] == "Fate"


def test_a_crew_sees_its_vehicle_goes_along_and_leaves_it_standing(field):
    field.do("board", seat="ann", actor="kara", vehicle="chimera", role="gunner")
    field.do("board", seat="bob", actor="dorn", vehicle="chimera", role="driver")
    shot = listed(field, "kara", target="ork")[0]
    assert shot.item in field.view("ann")["pieces"]["chimera"]["sheet"]["weapons"]
    assert preview(field.table.system, field.state, "ann", shot.command).checks
    send(field, listed(field, "dorn", "bob", to=[-3, -14])[0], "bob")
    assert [field.state.pieces[each].at for each in ("kara", "dorn")] == [(-3, -14)] * 2
    assert standing(field, "dorn")["where"] == ["driving the Chimera"]
    field.do("edit_piece", id="chimera", at=[9, 9])
    assert field.state.pieces["kara"].at == (9, 9)
    field.do("disembark", seat="bob", actor="dorn")
    assert (field.has("chimera", "moving"), "sheet" in field.view("ann")["pieces"]["chimera"]) == (False, True)
    field.do("disembark", seat="ann", actor="kara")
    assert "sheet" not in field.view("ann")["pieces"]["chimera"]
    assert [verify(field.log(seat)).ok for seat in ("gm", "ann")] == [True, True]


def test_one_of_a_crew_ends_only_their_own_turn(field):
    field.do("board", actor="kara", vehicle="chimera", role="gunner")
    field.do("board", actor="dorn", vehicle="chimera", role="driver")
    field.do("start_combat", pieces=["kara", "dorn", "ork"], dice={"initiative": [10, 1]})
    assert labels(field, None)[0] == "End Kara's turn"
    field.do("end_turn", seat="ann")
    assert field.state.combat.acting == ("dorn",)


def test_a_secret_changes_nothing_that_a_player_is_offered(field):
    def everything():
        found = [listed(field, "kara", target="ork"), listed(field, "kara", to=[1, 3]), listed(field, None)]
        return found, status(field.table.system, field.state, "ann")

    before = everything()
    field.do("add_piece", id="spy", at=[1, 3], hidden=True, sheet="ork_boy")
    field.do("add_piece", id="pit", at=[1, 3], hidden=True, sheet={"kind": "cover"})
    field.edit("ork", toughness=99, wounds=70)
    assert everything() == before
    assert listed(field, "ork") == []


def test_a_skirmish_unit_is_only_deployed_before_the_game_and_a_tape_is_read_for_each_shot():
    table = Bench(load_system("skirmish"))
    table.do("add_piece", id="a", owner="ann", sheet="warden")
    table.do("add_piece", id="b", owner="bob", sheet="reaver")
    assert (labels(table, "a", to=[20, 5]), labels(table, "a", to=[20, 60])) == (["Deploy"], [])
    shot = listed(table, "a", target="b")[0]
    assert (shot.needs, shot.command["target"]) == (["distance"], "b")


def test_damage_at_a_freeform_table_comes_off_hit_points():
    table = Bench(load_system("freeform"))
    table.do("add_piece", id="a", sheet={"tracks": {"mana": 5, "hp": 20}})
    table.do("damage", piece="a", amount=7)
    assert dict(table.state.pieces["a"].tracks) == {"hp": 13, "mana": 5}
    table.do("heal", piece="a", amount=50)
    assert table.track("a", "hp") == 20


@pytest.mark.slow
@pytest.mark.parametrize("game", ["onlywar", "sr5", "skirmish"])
def test_a_fight_can_be_played_from_the_offers_alone(game):
    table, rng, kinds = Bench.demo(game), Random(1), set()
    if not table.state.combat:
        table.do("start_combat")
    for number in range(120):
        if table.state.prompts:
            table.do("answer", all=True)
        offers = list(offered_commands(table.table.system, table.state, rng))
        offers = [each for each in offers if each[1]["type"] != "end_combat"]
        seat, command = rng.choice(offers or [("gm", {"type": "roll", "expr": "1d6"})])
        table.submit(Request(seat, f"o{number}", command, {}))
        kinds.add(command["type"])
        if (
            number % 3 == 2
            and table.state.combat
            and not table.state.prompts
            and "template_adrift" not in table.state.facts
        ):
            table.do("end_turn")
    assert (len(kinds) >= 4, verify(table.log()).ok) == (True, True)

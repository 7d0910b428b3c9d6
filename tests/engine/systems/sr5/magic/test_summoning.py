import pytest

from rollwright.replays import verify


def summon(run, hits=4, opposed=2, drain=9, **fields):
    rolls = {"summon": hits, "opposition": opposed, "drain": drain}
    return run.roll("summon", rolls, **{"seat": "bob", "actor": "mia", "spirit": "fire", "force": 6} | fields)


def test_a_spirit_owes_the_net_hits_and_the_drain_is_twice_its_own(magic):
    summon(magic, drain=0)
    spirit = magic.view()["pieces"]["mia_spirit"]
    assert (magic.track("mia", "services"), magic.boxes("mia"), spirit["owner"]) == (2, (4, 0), "bob")
    assert [spirit["sheet"][each] for each in ("body", "agility", "reaction", "strength", "edge")] == [7, 8, 9, 4, 3]
    magic.do("start_combat", pieces=["mia_spirit"], dice={"initiative": [1, 1]})
    assert magic.track("mia_spirit", "initiative") == 2 * 6 + 3 + 2


@pytest.mark.parametrize(("damage", "ap", "dice", "boxes"), [(13, -2, 17, 4), (9, -1, 0, 0), (10, -1, 0, 0)])
def test_a_spirit_is_immune_to_weak_normal_weapons(magic, damage, ap, dice, boxes):
    summon(magic)
    magic.edit("sam", weapons={"pistol": {"damage": damage, "ap": ap}})
    magic.do("edit_piece", id="mia_spirit", reactions="never")
    done = magic.fire(1, 0, 5, target="mia_spirit")
    assert (done.rolled("soak"), magic.track("mia_spirit", "physical")) == (dice, boxes)


def test_a_spell_ignores_the_immunity(magic):
    summon(magic)
    assert magic.cast("flamethrower", 3, target="mia_spirit").check("soak")["value"] == 7


def test_without_net_hits_there_is_drain_but_no_spirit_until_edge_brings_one(magic):
    summon(magic, hits=2, drain=0, force=5)
    assert ("mia_spirit" in magic.state.pieces, magic.boxes("mia")) == (False, (0, 4))
    magic.roll("spend_edge", {"summon": 1}, actor="mia")
    assert ("mia_spirit" in magic.state.pieces, magic.boxes("mia"), verify(magic.log()).ok) == (True, (0, 4), True)


def test_edge_adds_services_without_a_second_spirit(magic):
    summon(magic)
    magic.roll("spend_edge", {"summon": 1}, actor="mia")
    assert (magic.track("mia", "services"), len(magic.state.pieces)) == (3, 4)


def test_services_run_out_and_one_spirit_must_go_before_the_next_comes(magic):
    summon(magic, hits=3)
    magic.do("command_spirit", seat="bob", actor="mia", service="guard the door")
    assert magic.refused("command_spirit", actor="mia").rule == "sr5.magic.services"
    assert magic.refused("summon", actor="mia", spirit="air", force=2).rule == "sr5.magic.summoning"
    magic.do("dismiss_spirit", seat="bob", actor="mia")
    summon(magic, spirit="Spirit of Air")
    assert magic.state.pieces["mia_spirit"].name == "Spirit of Air"


def test_a_spirit_joins_a_fight_that_is_under_way(magic):
    magic.do("start_combat", pieces=["mia"])
    summon(magic)
    magic.next_round()
    assert magic.turn[2] == "mia_spirit"


def test_a_hidden_summoners_spirit_is_hidden(magic):
    magic.do("edit_piece", id="mia", owner=None, hidden=True)
    summon(magic, seat="gm")
    assert (magic.state.pieces["fire_spirit"].hidden, b"spirit" in magic.text("ann")) == (True, False)

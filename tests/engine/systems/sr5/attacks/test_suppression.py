import pytest


def spray(run, avoid=0, hits=3, **fields):
    fields = {"actor": "sam", "weapon": "rifle", "targets": ["guard"]} | fields
    return run.roll("suppress", {"attack": hits, "avoid": avoid, "soak": 8}, **fields)


@pytest.mark.parametrize(("avoid", "boxes"), [(2, 2), (3, 0)])
def test_an_exposed_target_must_match_the_hits_or_take_the_base_damage(run, avoid, boxes):
    done = spray(run, avoid)
    assert (done.check("avoid")["value"], run.track("guard", "physical"), run.track("sam", "ammo:rifle")) == (
        6,
        boxes,
        22,
    )
    assert "recoil" not in run.state.pieces["sam"].tracks


def test_those_inside_lose_dice_until_the_shooter_acts(run):
    run.do("take_cover", actor="guard")
    assert spray(run).rolled("avoid") == 0
    assert run.slash(0, actor="guard", target="sam", weapon="unarmed").modifiers("attack")["sr5.suppressive-fire"] == -3
    run.do("aim", actor="sam")
    assert run.conditions("guard") == {"in_cover"}


def test_the_zone_ends_with_the_combat_turn(run):
    run.start()
    spray(run, 3)
    run.next_round()
    assert run.conditions("guard") | run.conditions("sam") == set()


def test_hitting_the_dirt_costs_five_and_standing_up_risks_a_hit(run):
    run.do("edit_piece", id="guard", owner="bob")
    run.start()
    spray(run)
    assert run.do("answer", choice="hit_the_dirt", seat="bob").rolled("avoid") == 0
    run.do("end_turn")
    assert (run.track("guard", "initiative"), run.roll("stand", {"avoid": 3}, actor="guard").outcomes()) == (
        4,
        ["avoided"],
    )
    run.roll("move", {"avoid": 3}, actor="guard", distance=5, leave_zone=True)
    assert run.conditions("guard") == set()


def test_entering_the_zone_later_risks_a_hit(run):
    assert run.refused("enter_zone", actor="guard", shooter="sam").rule == "sr5.suppressive-fire"
    spray(run, targets=[])
    assert run.roll("enter_zone", {"avoid": 3}, actor="guard", shooter="sam").check("avoid")["needs"] == 3


def test_suppressive_fire_needs_full_auto(run):
    assert run.refused("suppress", actor="sam", weapon="pistol", targets=["guard"]).rule == "sr5.fire-mode"


def test_edge_on_the_shooters_roll_resolves_the_zone_again(run):
    spray(run, 3)
    run.roll("spend_edge", {"attack": 1, "soak": 9}, actor="sam")
    assert run.track("guard", "physical") == 1


def test_a_player_needs_the_twenty_rounds(run):
    run.set("sam", **{"ammo:rifle": 19})
    assert run.refused("suppress", actor="sam", weapon="rifle", seat="ann").rule == "sr5.suppressive-fire"


@pytest.mark.parametrize(
    "command",
    [
        {"type": "remove_piece", "id": "sam"},
        {"type": "set_condition", "piece": "sam", "condition": "dead", "active": True},
    ],
)
def test_the_zone_ends_when_its_shooter_dies_or_is_removed(run, command):
    spray(run, 3)
    run.do(command["type"], **{key: value for key, value in command.items() if key != "type"})
    assert run.conditions("guard") == set()


def test_leaving_cover_risks_a_hit(run):
    run.do("take_cover", actor="guard")
    spray(run)
    assert run.roll("take_cover", {"avoid": 3}, actor="guard", cover=25).outcomes() == ["avoided"]

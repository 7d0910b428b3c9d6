import pytest

from rollwright.engine.base.refusal import Code


@pytest.mark.parametrize(
    ("fields", "pool", "limit"),
    [
        ({"skill": "pistols"}, 12, 6),
        ({"skill": "Pistols", "specialised": True, "limit": 3}, 14, 3),
        ({"skill": "perception", "specialised": True}, 2, 4),
        ({"skill": "con"}, 2, 4),
        ({"skill": "street lore", "attribute": "LOG", "limit": "none", "modifier": 2}, 4, None),
        ({"attribute": ["body", "willpower"]}, 7, None),
        ({"attribute": "str, str"}, 10, None),
    ],
)
def test_pools_and_limits(run, fields, pool, limit):
    run.edit("sam", essence=2.5)
    check = run.do("test", actor="sam", **fields).check("test")
    assert (check["value"], check.get("limit")) == (pool, limit)


@pytest.mark.parametrize(
    "fields", [{}, {"skill": "street lore"}, {"skill": "percepton"}, {"attribute": "str, bod, wil"}]
)
def test_a_test_must_say_what_it_rolls(run, fields):
    assert run.refused("test", actor="sam", **fields).code is Code.INVALID


def test_a_threshold_and_bought_hits(run):
    assert [
        run.roll("test", {"test": hits}, actor="sam", skill="blades", threshold=3).outcomes() for hits in (2, 3)
    ] == [
        ["failed"],
        ["passed"],
    ]
    done = run.do("test", actor="sam", skill="blades", modifier=-1, buy=True)
    assert (done.check("test")["score"], done.rolled("test")) == (2, 0)


@pytest.mark.parametrize(("theirs", "outcome"), [(1, "won"), (2, "tied"), (3, "lost")])
def test_an_opposed_test_shows_a_player_only_their_own_roll(run, theirs, outcome):
    fields = {"skill": "sneaking", "opponent": "guard", "opponent_skill": "perception"}
    done = run.roll("opposed_test", {"test": 2, "resist": theirs}, actor="sam", seat="ann", **fields)
    assert (done.outcomes("ann"), [each["check"] for each in done.events("check_resolved", "ann")]) == (
        [outcome],
        ["test"],
    )


def test_heavy_accessories_encumber_and_protect_only_up_to_strength(run):
    run.edit("guard", armour=["vest", "jacket", "helmet", "shield"])
    done = run.fire(3, 0)
    assert (done.modifiers("defence"), done.check("soak")["value"]) == ({"sr5.encumbrance": -2}, 4 + 12 + 3 - 1)


def test_the_surprised_lose_ten_and_their_defence_until_they_act(run):
    done = run.roll("surprise", {"surprise": 2}, actor="guard", warned=True)
    run.edit("guard", initiative_dice=2)
    run.do("start_combat", pieces=["sam", "guard"], dice={"initiative": [3, 2, 2]})
    assert (done.check("surprise")["value"], run.track("guard", "initiative")) == (11, 2)
    assert run.fire(1, soak=9).rolled("defence") == 0
    run.do("end_turn")
    run.do("end_turn")
    assert not run.has("guard", "surprised")


def test_surprise_outlasts_a_combat_turn_with_no_phase_and_costs_once(run):
    run.do("start_combat", pieces=["sam", "guard"], surprised=["guard"], dice={"initiative": [4, 1]})
    run.do("end_turn", dice={"initiative": [4, 1]})
    assert (run.turn[0], run.track("guard", "initiative"), run.fire(0).rolled("defence")) == (2, 9, 0)


def test_surprise_after_the_roll_takes_the_lead_away_and_edge_wins_it_back(run):
    run.start(4, 1)
    run.roll("surprise", {"surprise": 2}, actor="sam")
    assert run.turn[2] == "guard"
    run.roll("spend_edge", {"surprise": 1}, actor="sam")
    assert [run.turn[2], run.do("end_turn") and run.turn[2]] == ["sam", "guard"]


def test_a_player_can_neither_shed_surprise_nor_set_the_opponents_pool(run):
    fields = {"actor": "sam", "seat": "ann"}
    assert (
        run.refused("opposed_test", attribute="body", opponent="guard", opponent_limit=0, **fields).rule
        == "sr5.opposed"
    )
    run.give("sam", "surprised")
    assert run.refused("take_cover", cover=0, **fields).rule == "sr5.surprise"

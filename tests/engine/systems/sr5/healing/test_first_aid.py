import pytest


@pytest.fixture
def run(run):
    sheet = {"logic": 4, "intuition": 4, "skills": {"first_aid": 4}, "gear": ["Medkit (Rating 3)"]}
    run.do("add_piece", id="doc", owner="bob", sheet=sheet)
    run.edit("sam", essence=3.5)
    run.set("sam", physical=6)
    return run


def treat(run, hits, faces=None, **fields):
    return run.roll(
        "first_aid", {"first_aid": hits}, faces, **{"actor": "doc", "target": "sam", "place": "street"} | fields
    )


@pytest.mark.parametrize(
    ("hits", "situation", "healed"), [(2, [], 0), (5, [], 3), (5, ["full_body_armour"], 2), (7, [], 4)]
)
def test_hits_beyond_2_heal_up_to_the_skill(run, hits, situation, healed):
    check = treat(run, hits, situation=situation).check("first_aid")
    assert (check["value"], check["limit"], run.track("sam", "physical")) == (8, 8, 6 - healed)
    assert "first aid on Sam" in run.lines()[0]


@pytest.mark.parametrize(
    ("fields", "dice"),
    [
        ({"place": "sterile"}, 10), ({"place": None}, 9), ({"place": "bad weather"}, 7), ({"place": "storm"}, 6),
        ({"situation": ["remote", "uncooperative"]}, 4), ({"medkit": "offline"}, 5), ({"medkit": "unattended"}, 3),
    ],
)  # fmt: skip
def test_modifiers(run, fields, dice):
    assert treat(run, 0, **fields).check("first_aid")["value"] == dice


def test_wounds_are_treated_only_once(run):
    treat(run, 3)
    assert run.refused("first_aid", actor="doc", target="sam").rule == "sr5.first-aid"
    run.do("damage", piece="sam", amount=2, soak=False)
    treat(run, 7)
    assert run.track("sam", "physical") == 5


def test_a_critical_glitch_hurts_and_a_close_call_takes_that_back(run):
    treat(run, 0, {"first_aid": [1] * 8, "mishap": [2]})
    assert run.track("sam", "physical") == 8
    run.do("spend_edge", actor="doc", use="close_call")
    assert run.track("sam", "physical") == 6


def test_in_combat_one_box_is_healed_in_each_turn(run):
    run.do("start_combat", pieces=["doc"])
    treat(run, 4)
    assert run.track("sam", "physical") == 5
    run.next_round()
    assert (treat(run, 0).rolled("first_aid"), run.track("sam", "physical")) == (0, 4)


def test_a_player_needs_supplies(run):
    run.edit("doc", gear=[])
    assert "needs a medkit" in run.refused("first_aid", seat="bob", actor="doc", target="sam").message
    assert treat(run, 0, seat="bob", situation=["improvised"]).check("first_aid")["value"] == 4


def test_stabilising_needs_3_hits_and_gets_harder(run):
    assert run.refused("first_aid", actor="doc", target="sam", stabilise=True).rule == "sr5.first-aid.stabilise"
    run.do("damage", piece="sam", amount=5, soak=False)
    assert (treat(run, 2, stabilise=True).check("first_aid")["value"], run.has("sam", "dying")) == (8, True)
    assert (treat(run, 3, stabilise=True).check("first_aid")["value"], run.has("sam", "dying")) == (6, False)
    run.do("pass_time", minutes=60)
    assert run.track("sam", "overflow") == 1

import pytest


@pytest.fixture
def run(run):
    run.edit("sam", agility=4, skills={"locksmith": 3})
    run.do("add_piece", id="pal", count=3, owner="bob", sheet={"agility": 2, "skills": {"locksmith": 1}})
    return run


def lead(run, assists, **fields):
    """Each assistant has 3 dice."""
    usual = {"actor": "sam", "skill": "locksmith", "limit": 5, "assistants": ["pal"]}
    return run.roll("test", {"test": 8}, {"assist": assists}, **usual | fields).check("test")


def test_assistants_add_dice_up_to_the_skill_and_raise_the_limit(run):
    check = lead(run, [5, 5, 2, 5, 5, 5, 2, 2, 2])
    assert (check["value"], check["limit"], check["score"]) == (10, 7, 7)


@pytest.mark.parametrize(("last", "dice", "limit"), [([5, 1, 1], 9, 6), ([1, 1, 2], 8, 5)])
def test_a_glitch_loses_one_bonus_to_the_limit_and_a_critical_glitch_all(run, last, dice, limit):
    check = lead(run, [5, 2, 2, 2, 2, 2, *last])
    assert (check["value"], check["limit"]) == (dice, limit)


def test_an_assistant_can_spend_edge_and_the_leader_gets_the_dice(run):
    lead(run, [2] * 3, assistants=["pal1"])
    assert run.roll("spend_edge", {"assist": 2}, actor="pal1").check("test")["value"] == 9


def test_who_cannot_assist(run):
    run.give("pal1", "unconscious")
    for name, message in (("sam", "their own assistant"), ("guard", "Only the GM"), ("pal1", "unconscious")):
        assert message in run.refused("test", seat="ann", actor="sam", skill="locksmith", assistants=[name]).message

import pytest


@pytest.mark.parametrize(
    ("skill", "choice", "dice"),
    [("Blades (Parrying)", "parry", 13), ("Blades (Swords)", "parry", 11), ("Unarmed Combat (Blocking)", "block", 13)],
)
def test_parrying_and_blocking_add_to_that_defence(run, skill, choice, dice):
    run.edit("guard", skills={skill: 3}, weapons={"sword": "katana"})
    run.do("edit_piece", id="guard", reactions="ask")
    run.slash()
    assert run.do("answer", choice=choice).check("defence")["value"] == dice


@pytest.mark.parametrize(("distance", "bonus"), [(300, None), (700, 2), (900, None)])
def test_long_range_shots(run, distance, bonus):
    run.edit(
        "sam",
        skills={"Longarms (Long-Range Shots)": 3},
        weapons={"rifle": {"category": "sniper_rifle", "skill": "longarms"}},
    )
    assert run.fire(weapon="rifle", distance=distance).modifiers("attack").get("sr5.specialisation") == bonus

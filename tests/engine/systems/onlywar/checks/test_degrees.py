import pytest

FACES = range(1, 101)


def score(table, target, roll, **fields):
    table.edit("kara", strength=max(target, 0))
    done = table.do(
        "test", actor="kara", characteristic="strength", modifier=min(target, 0), dice={"test": [roll]}, **fields
    )
    check = done.check("test")
    assert (check["value"], check["success"]) == (target, check["score"] > 0)
    return check["score"]


def test_every_face_against_41_by_tens_digit(table):
    wanted = [1] * 5 + [5] * 4 + [4] * 10 + [3] * 10 + [2] * 10 + [1] * 2
    wanted += [-1] * 8 + [-2] * 10 + [-3] * 10 + [-4] * 10 + [-5] * 10 + [-6] * 6 + [-1] * 5
    assert [score(table, 41, roll) for roll in FACES] == wanted


def test_every_face_against_41_as_published(table):
    table.option("onlywar.degrees", False)
    table.option("onlywar.auto-result", False)
    wanted = [5] + [4] * 10 + [3] * 10 + [2] * 10 + [1] * 10
    wanted += [-1] * 9 + [-2] * 10 + [-3] * 10 + [-4] * 10 + [-5] * 10 + [-6] * 10
    assert [score(table, 41, roll) for roll in FACES] == wanted


@pytest.mark.parametrize(
    ("target", "roll", "wanted"), [(-20, 5, 1), (-20, 6, -1), (-20, 25, -3), (100, 95, 2), (120, 96, -1)]
)
def test_target_numbers_outside_1_to_100(table, target, roll, wanted):
    assert score(table, target, roll) == wanted


@pytest.mark.parametrize(("target", "roll", "wanted"), [(55, 3, 6), (2, 4, 1), (55, 97, -5), (99, 97, -1)])
def test_the_computed_option_keeps_the_degrees_of_a_roll_that_would_go_the_same_way(table, target, roll, wanted):
    table.option("onlywar.auto-result.degrees", "computed")
    assert score(table, target, roll) == wanted


@pytest.mark.parametrize(("target", "roll", "wanted"), [(0, 1, 1), (0, 2, -1), (120, 99, 4), (120, 100, -1)])
def test_as_published_only_1_and_100_are_automatic(table, target, roll, wanted):
    table.option("onlywar.auto-result", False)
    assert score(table, target, roll) == wanted


def test_only_the_gm_sets_an_automatic_result_aside(table):
    assert score(table, 0, 3, auto_result=False) == -1
    assert "The GM overrides Automatic pass and fail" in table.lines("ann")[0]
    refusal = table.refused("test", seat="ann", actor="kara", characteristic="strength", auto_result=False)
    assert refusal.rule == "onlywar.auto-result"


def test_an_unnatural_characteristic_adds_half_its_rating_to_a_pass(table):
    table.edit("kara", unnatural={"strength": 3})
    assert [score(table, 40, roll) for roll in (35, 45, 2)] == [4, -1, 1]

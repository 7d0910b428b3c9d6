import pytest


def faces(*rolls):
    return [face for pool, hits in rolls for face in [5] * hits + [2] * (pool - hits)]


def extended(run, dice, **fields):
    run.edit("sam", skills={"locksmith": 3})
    usual = {"actor": "sam", "skill": "locksmith", "limit": 4, "threshold": 12, "extended": True}
    return run.do("test", dice={"test": dice, "setback": [6]}, **usual | fields)


def test_hits_add_up_as_the_pool_shrinks(run):
    done = extended(run, faces((9, 5), (8, 3), (7, 2), (6, 3)))
    assert [(each["value"], each["score"]) for each in done.events("check_resolved")] == [
        (9, 4),
        (8, 3),
        (7, 2),
        (6, 3),
    ]
    assert run.lines()[-1] == "Sam passes the extended test, with 12 of 12 hits after 4 intervals"


@pytest.mark.parametrize(
    ("dice", "fields", "ending"),
    [
        ([2] * 45, {}, "runs out of dice for the extended test, with 0 of 12 hits after 9 intervals"),
        (faces((9, 1), (8, 1)), {"intervals": 2}, "runs out of time for the extended test, with 2 of 12 hits"),
        (faces((9, 4)) + [1] * 8, {}, "botches the extended test, with 4 of 12 hits"),
        ([5] + [1] * 8, {"setbacks": True}, "botches the extended test, with 0 of 12 hits"),
    ],
)
def test_ways_to_fail(run, dice, fields, ending):
    extended(run, dice, **fields)
    assert ending in run.lines()[-1]


def test_edge_changes_the_last_roll(run):
    extended(run, faces((9, 4), (8, 0)), threshold=6, intervals=2)
    assert run.roll("spend_edge", {"test": 2}, actor="sam").outcomes()[-1] == "passed"

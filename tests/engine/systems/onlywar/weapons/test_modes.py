import pytest


@pytest.mark.parametrize(
    ("mode", "target", "hits"),
    [("standard", 90, [1] * 8), ("semi", 80, [1, 1, 2, 2, 3, 3, 3, 3]), ("full", 70, [1, 2, 3, 4, 5, 6, 7, 8])],
)
def test_hits_for_one_to_eight_degrees(table, mode, target, hits):
    table.edit("kara", ballistic_skill=80, weapons={"autogun": {"clip": 0}})
    rolls = [max(6, target - 10 * step) for step in range(8)]
    done = [table.shoot(roll, *[1] * 10, weapon="autogun", mode=mode) for roll in rolls]
    assert [each.check("attack")["value"] for each in done] == [target] * 8
    assert [each.rolled("damage") for each in done] == hits


def test_a_weapon_fires_only_in_its_own_modes(table):
    assert table.cannot_shoot(mode="full").rule == "onlywar.full-auto"
    table.edit("kara", weapons={"lasgun": {"single": False}})
    assert table.cannot_shoot().rule == "onlywar.standard-attack"

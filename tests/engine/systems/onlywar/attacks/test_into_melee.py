import pytest

from tests.bench import ORK


@pytest.fixture
def table(table):
    for piece in ("one", "two"):
        table.do("add_piece", id=piece, sheet=ORK, reactions="never")
    return table


def hits(table, roll, stray=(), **fields):
    done = table.shoot(
        roll, *[9] * 8, weapon="autogun", melee_with=["one", "two"], more={"stray": list(stray)}, **fields
    )
    struck = [step["piece"] for step in done.events("damage_stepped") if step["step"] == 0]
    return [struck.count(piece) for piece in ("ork", "one", "two")]


@pytest.mark.parametrize(
    ("mode", "roll", "stray", "wanted"),
    [
        ("standard", 30, [], [1, 0, 0]),
        ("standard", 31, [2], [0, 0, 1]),
        ("standard", 50, [1], [0, 1, 0]),
        ("standard", 51, [], [0, 0, 0]),
        ("semi", 15, [1], [2, 0, 0]),
        ("full", 9, [3, 2], [2, 1, 1]),
        ("full", 11, [1, 1, 3], [1, 1, 1]),
    ],
)
def test_the_hits_that_the_penalty_cost_go_astray(table, mode, roll, stray, wanted):
    assert hits(table, roll, stray, mode=mode) == wanted


@pytest.mark.parametrize(("mode", "roll"), [("semi", 94), ("standard", 96)])
def test_nothing_strays_on_a_jam_or_96(table, mode, roll):
    table.edit("kara", ballistic_skill=99)
    table.arm(*["reliable"] * (roll == 96), weapon="autogun")
    assert hits(table, roll, mode=mode) == [0, 0, 0]


def test_as_published_there_is_only_the_penalty(table):
    table.option("onlywar.into-melee", False)
    assert (hits(table, 31), hits(table, 30)) == ([0, 0, 0], [1, 0, 0])


@pytest.mark.parametrize(
    "waiver",
    [lambda table: table.give("one", "stunned"), lambda table: table.edit("kara", talents=["target_selection"])],
)
def test_the_penalty_can_be_waived(table, waiver):
    waiver(table)
    assert (hits(table, 50), hits(table, 51)) == ([1, 0, 0], [0, 0, 0])


def test_in_combat_the_table_knows_who_is_in_melee(table):
    table.fight()
    table.hit(95, actor="one", weapon="unarmed")
    assert table.shoot(95).modifiers("attack")["onlywar.into-melee"] == -20


def test_a_blinded_shooter_hits_nobody(table):
    table.give("kara", "blinded")
    assert hits(table, 10) == [0, 0, 0]

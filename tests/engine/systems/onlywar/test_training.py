import pytest


@pytest.mark.parametrize(
    ("category", "training", "wanted"),
    [
        ("basic", ["las"], None),
        ("basic", ["bolt"], -20),
        ("heavy", ["las", "heavy"], None),
        ("heavy", ["las"], -20),
        ("heavy", ["heavy"], -20),
        ("heavy", [], -20),
    ],
)
def test_a_weapon_needs_its_group_and_a_heavy_one_heavy_too(table, category, training, wanted):
    table.edit("kara", training=training, weapons={"lasgun": {"category": category}})
    assert table.shoot(95).modifiers("attack").get("onlywar.training") == wanted

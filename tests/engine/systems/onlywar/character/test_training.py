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


@pytest.mark.parametrize(
    ("house", "training", "operate", "value"),
    [
        (True, ["las", "heavy"], 0, 30),
        (True, ["las"], 0, 20),
        (True, ["heavy"], None, 20),
        (True, [], 0, 10),
        (False, [], 0, 30),
        (False, ["las"], None, 10),
    ],
)
def test_a_mounted_weapon(truck, house, training, operate, value):
    truck.option("onlywar.vehicle-training", house)
    truck.edit("kara", training=training, skills={"operate": operate})
    assert truck.shoot(90, weapon="multilaser", mode="full", distance=100).check("attack")["value"] == value
    assert truck.track("truck", "ammo:multilaser") == 95

import pytest


def shoot(table, roll, damage, **fields):
    table.edit("ork", weapons={"shoota": {"damage": damage}})
    return table.shoot(roll, actor="ork", target="truck", weapon="shoota", **fields)


@pytest.mark.parametrize(
    ("roll", "facing", "taken"), [(33, "front", 6), (33, "side", 8), (33, "rear", 10), (39, "rear", 6)]
)
def test_the_facings_armour_counts_and_a_turret_is_all_front(truck, roll, facing, taken):
    shoot(truck, roll, 20, facing=facing)
    assert truck.track("truck", "damage") == taken


@pytest.mark.parametrize(
    ("roll", "level", "conditions"),
    [
        (31, 1, {"slowed"}),
        (31, 5, {"immobilised"}),
        (37, 4, {"jammed:multilaser"}),
        (37, 5, {"destroyed:multilaser"}),
        (33, 5, {"on_fire"}),
        (33, 10, {"dead"}),
    ],
)
def test_critical_damage(truck, roll, level, conditions):
    shoot(truck, roll, 14 + 20 + level, more={"effect": [5, 5]})
    assert (truck.conditions("truck"), truck.track("kara", "damage")) == (conditions, 3 * (level == 10))


def test_reinforced_armour_halves_it(truck):
    truck.edit("truck", reinforced=True)
    shoot(truck, 31, 14 + 20 + 5)
    assert truck.track("truck", "damage") == 23


def test_a_fire_hampers_the_crew_and_grows_more_dangerous(truck):
    truck.give("truck", "on_fire")
    assert truck.do("operate", actor="kara").check("operate")["value"] == 25
    truck.fight()
    damage = [truck.do("end_turn", dice={"effect": [9]}) and truck.track("truck", "damage") for _ in range(4)]
    assert damage == [0, 0, 0, 28]

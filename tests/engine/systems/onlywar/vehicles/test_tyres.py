import pytest

AT_A_TYRE = {"actor": "ork", "target": "truck", "weapon": "shoota", "location": "tyre"}


def test_a_tyre_has_armour_5_and_5_hit_points(truck):
    assert truck.shoot(40, 5, **AT_A_TYRE).check("attack")["value"] == 40
    assert (truck.track("truck", "tyre:1"), truck.track("truck", "speed"), truck.track("truck", "damage")) == (2, 18, 0)


def test_each_lost_tyre_costs_speed_and_handling(truck):
    results = []
    for _ in range(4):
        truck.shoot(40, 7, **AT_A_TYRE)
        results.append((truck.track("truck", "speed"), truck.do("operate", actor="kara").check("operate")["value"]))
    assert results == [(14, 35), (9, 25), (5, 15), (0, 5)]
    assert (truck.cannot_shoot(**AT_A_TYRE).rule, truck.refused("drive", actor="kara").code) == (
        "onlywar.tyres",
        "illegal",
    )
    truck.do("set_track", piece="truck", track="tyre:1", value=5)
    assert truck.track("truck", "speed") == 5


@pytest.mark.parametrize(("roll", "lost"), [(25, False), (26, True)])
def test_a_blow_out_on_the_move_tests_the_driver_at_once(truck, roll, lost):
    truck.fight()
    truck.do("drive", seat="ann", actor="kara")
    truck.do("end_turn")
    assert truck.shoot(40, 7, more={"operate": [roll]}, **AT_A_TYRE).check("operate")["value"] == 25
    assert ("veered" in truck.do("end_turn").outcomes()) == lost
    if lost:
        assert truck.refused("drive", seat="ann", actor="kara").rule == "onlywar.actions"


def test_without_the_house_rule_tyres_are_no_target(truck):
    truck.option("onlywar.tyres", False)
    assert truck.cannot_shoot(**AT_A_TYRE).rule == "onlywar.tyres"
    assert truck.shoot(95, **AT_A_TYRE | {"location": "motive"}).check("attack")

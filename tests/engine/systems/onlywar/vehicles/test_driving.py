import pytest


@pytest.mark.parametrize(("pace", "metres", "penalty"), [("half", 18, -10), ("full", 36, -20)])
def test_speed_spoils_shooting_until_the_driver_idles(truck, pace, metres, penalty):
    truck.do("edit_piece", id="truck", at=[0, 0])
    truck.fight()
    assert truck.refused("drive", seat="ann", actor="kara", pace=pace, to=[metres + 1, 0]).code == "illegal"
    truck.do("drive", seat="ann", actor="kara", pace=pace, to=[metres, 0])
    truck.next_round()
    assert truck.shoot(95).modifiers("attack")["onlywar.vehicle.moving"] == penalty
    truck.do("end_turn")
    assert not truck.has("truck", "moving")


def test_evasive_driving_spoils_attacks_both_ways(truck):
    truck.do("drive", actor="kara", pace="evasive", dice={"operate": [35]})
    shots = [truck.shoot(95), truck.shoot(95, actor="ork", target="truck", weapon="shoota")]
    assert [done.modifiers("attack")["onlywar.vehicle.evasive"] for done in shots] == [-20, -20]


def test_a_ram_and_a_bad_failure(truck):
    truck.do("drive", actor="kara", pace="ram", target="ork", dice={"operate": [45], "damage": [2]})
    assert truck.track("ork", "damage") == 10
    assert truck.do("drive", actor="kara", pace="floor_it", dice={"operate": [70]}).check("operate")["value"] == 35
    assert (
        truck.do("drive", actor="kara", dice={"effect": [3]}).events("outcome_told")[0]["text"].startswith("veers 21 m")
    )


def test_the_driver_of_a_moving_vehicle_jinks(truck):
    truck.do("edit_piece", id="kara", reactions="ask")
    truck.edit("truck", size=5, manoeuvrability=5)
    truck.do("drive", actor="kara")
    truck.shoot(33, actor="ork", target="truck", weapon="shoota", mode="full")
    done = truck.do("answer", seat="ann", choice="jink", dice={"evade": [30], "damage": [1] * 4})
    assert (done.check("evade")["value"], done.rolled("damage")) == (40, 2)


def test_stopping_does_not_avoid_the_speed_penalty_or_a_loss_of_control(truck):
    truck.fight()
    truck.do("drive", seat="ann", actor="kara", pace="floor_it", dice={"operate": [90]})
    assert truck.refused("drive", seat="ann", actor="kara", pace="stop").code == "illegal"
    truck.do("end_turn")
    assert "veered" in truck.do("end_turn").outcomes()


def test_driving_off_ends_a_melee(truck):
    truck.fight("ork", "kara")
    truck.hit(95, actor="ork", target="truck", weapon="unarmed")
    truck.do("end_turn")
    assert "opening" in truck.do("drive", actor="kara").outcomes()
    assert "onlywar.into-melee" not in truck.shoot(95).modifiers("attack")

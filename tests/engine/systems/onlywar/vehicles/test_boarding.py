def at_kara(**fields):
    return {"actor": "ork", "target": "kara", "weapon": "shoota"} | fields


def test_a_vehicle_has_limited_room(truck):
    assert truck.refused("board", actor="ork", vehicle="truck", role="driver").rule == "onlywar.vehicle.occupants"
    truck.do("board", actor="ork", vehicle="truck")
    assert truck.cannot_shoot(actor="ork", target="kara", weapon="multilaser").code == "invalid"


def test_a_crew_shares_one_turn(truck):
    truck.do("board", actor="ork", vehicle="truck", role="gunner")
    assert truck.do("start_combat").rolled("initiative") == 1
    assert truck.view()["combat"]["acting"] == ["kara", "ork"]


def test_those_inside_are_safe_until_an_unlocked_hatch_is_breached(truck):
    assert truck.cannot_shoot(**at_kara(location="head")).rule == "onlywar.vehicle.occupants"
    truck.do("breach", actor="ork", vehicle="truck")
    assert truck.shoot(95, **at_kara()).check("attack")


def test_locked_hatches_keep_enemies_out_and_the_crew_in_even_in_a_fire(truck):
    truck.fight()
    truck.do("hatch", seat="ann", actor="kara", action="lock")
    truck.next_round()
    truck.give("truck", "on_fire")
    refusals = [truck.refused("breach", actor="ork", vehicle="truck"), truck.refused("disembark", actor="kara")]
    assert [refusal.rule for refusal in refusals] == ["onlywar.hatches"] * 2
    truck.do("hatch", seat="ann", actor="kara", action="unlock")
    assert "disembarked" in truck.do("disembark", seat="ann", actor="kara").outcomes()


def test_without_the_house_rule_there_are_no_locks_and_no_breaching(truck):
    truck.do("hatch", actor="kara", action="lock")
    truck.option("onlywar.hatches", False)
    assert truck.refused("breach", actor="ork", vehicle="truck").code == "illegal"
    assert truck.refused("hatch", actor="kara", action="unlock").code == "illegal"
    assert "disembarked" in truck.do("disembark", actor="kara").outcomes()


def test_in_an_open_vehicle_only_a_called_shot_reaches_them(truck):
    truck.edit("truck", enclosed=False)
    assert truck.cannot_shoot(**at_kara()).code == "illegal"
    assert truck.shoot(95, **at_kara(location="head")).check("attack")["value"] == 40


def test_nothing_reaches_through_a_closed_hull_either_way(truck):
    truck.edit("ork", weapons=["frag_grenade"])
    refusals = [truck.refused("knock_down", actor="ork", target="kara"), truck.cannot_shoot(weapon="unarmed")]
    assert [refusal.rule for refusal in refusals] == ["onlywar.vehicle.occupants"] * 2
    truck.shoot(30, 9, 9, actor="ork", target="truck", weapon="frag_grenade", distance=5, area=["kara"])
    assert truck.track("kara", "damage") == 0


def test_a_hidden_vehicle_is_not_given_away_by_one_in_sight(table):
    table.do("add_piece", id="tank", sheet="chimera", hidden=True, at=[50, 0])
    table.do("edit_piece", id="kara", at=[0, 0])
    table.do("board", actor="ork", vehicle="tank")
    table.shoot(95, seat="ann", distance=None)
    assert ("no distance given" in table.lines("ann")[1], b"tank" in table.text("ann")) == (True, False)

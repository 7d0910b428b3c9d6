"""Whole situations, each worked out by hand from the rules."""

import pytest


def test_size_changes_stealth_and_movement(table):
    table.edit("kara", agility=35, size=5, skills={"stealth": 10})
    check = table.do("test", actor="kara", skill="stealth", dice={"test": [47]}).check("test")
    assert (check["value"], check["score"]) == (35, -2)
    table.do("edit_piece", id="kara", at=[0, 0])
    table.fight()
    for pace, most in (("half", 4), ("full", 8), ("run", 24)):
        assert f"only {most} m" in table.refused("move", seat="ann", actor="kara", pace=pace, to=[most + 1, 0]).message
    charge = {"actor": "kara", "target": "ork", "weapon": "unarmed", "mode": "charge", "distance": 13}
    assert "from 4 to 12 m" in table.refused("attack", **charge).message


def test_a_charge_with_a_shocking_maul(table):
    talents = ["Berserk Charge", "Crushing Blow"]
    table.edit("kara", weapon_skill=52, talents=talents, training=["power"], weapons={"maul": "power_maul"})
    table.edit("ork", toughness=34, armour=4)
    done = table.hit(71, 6, weapon="maul", mode="charge", more={"endure": [58]})
    assert (done.check("attack")["value"], table.track("ork", "damage")) == (82, 7)
    assert table.state.pieces["ork"].conditions["stunned"].rounds == 3


def test_an_overloaded_burst_with_a_ranged_volley(table):
    table.edit("kara", ballistic_skill=35)
    table.edit("ork", toughness=30, armour=4)
    table.do("add_piece", id="jenk", sheet={"kind": "comrade"})
    table.do("link_comrade", actor="jenk", leader="kara")
    table.do("order", actor="kara", order="ranged_volley")
    done = table.shoot(20, 6, 3, mode="semi", setting="overload")
    assert (done.check("attack")["value"], done.check("attack")["score"]) == (40, 3)
    assert (table.track("ork", "damage"), table.track("kara", "ammo:lasgun")) == (6 + 3, 48)


@pytest.mark.parametrize(("roll", "stopped", "overloaded"), [(7, True, True), (30, True, False), (31, False, False)])
def test_a_common_refractor_field(table, roll, stopped, overloaded):
    table.edit("ork", gear=["Refractor Field"])
    table.shoot(23, *([] if stopped else [7]), more={"field": [roll]})
    assert (table.track("ork", "damage") == 0, table.has("ork", "field_overloaded")) == (stopped, overloaded)


@pytest.mark.parametrize(("metres", "hits"), [(3, 2), (6, 3)])
def test_a_double_hits_a_comrade_in_cohesion(table, metres, hits):
    table.edit("ork", ballistic_skill=55)
    table.do("edit_piece", id="kara", at=[0, 0])
    table.do("add_piece", id="jenk", at=[0, metres], sheet={"kind": "comrade"})
    table.do("link_comrade", actor="jenk", leader="kara")
    done = table.shoot(22, *[7] * hits, actor="ork", target="kara", weapon="shoota", mode="full")
    assert (done.check("attack")["value"], done.rolled("damage")) == (45, hits)
    assert table.has("jenk", "wounded") == (hits == 2)


@pytest.fixture
def psyker(table):
    table.edit("kara", willpower=45, psy_rating=3, powers=["Smite"])
    return lambda **fields: table.do("manifest", actor="kara", power="smite", target="ork", **fields)


def test_a_fettered_smite(table, psyker):
    done = psyker(level="fettered", dice={"focus": [11], "damage": [7, 8]})
    assert (done.check("focus")["value"], done.check("focus")["score"]) == (55, 5)
    assert [value for rule, value in done.steps() if rule == "damage"] == [7, 2, 8, 2]
    assert done.rolled("phenomena") == 0


def test_a_pushed_smite_that_ends_in_perils(table, psyker):
    table.fight()
    done = psyker(level="push", push=2, dice={"focus": [77], "phenomena": [68], "perils": [7], "effect": [2, 4, 3]})
    assert (done.check("focus")["value"], done.check("focus")["success"]) == (70, False)
    assert (table.track("kara", "fatigue"), table.track("kara", "damage")) == (1, 6)
    assert table.state.pieces["kara"].conditions["stunned"].rounds == 3


def test_damage_in_a_grapple(table):
    table.edit("kara", strength=42)
    table.edit("ork", strength=35, toughness=30, armour=0)
    table.hit(5, weapon="unarmed", mode="grapple")
    table.do("grapple", actor="kara", option="damage", dice={"test": [21], "resist": [33], "damage": [8]})
    assert (table.track("ork", "damage"), table.track("ork", "fatigue")) == (2, 1)


def test_a_grenade_that_misses_its_point(table):
    table.edit("kara", ballistic_skill=35, weapons={"frag": "frag_grenade"})
    table.edit("ork", toughness=30, armour=0)
    table.do("edit_piece", id="kara", at=[0, 0])
    table.do("edit_piece", id="ork", at=[8, 0])
    table.do("add_piece", id="far", at=[13, 0], sheet={}, reactions="never")
    table.do("add_piece", id="near", at=[6, 0], sheet={}, reactions="never")
    dice = {"attack": [62], "scatter": [2, 8], "damage": [5, 6]}
    assert table.do("attack", actor="kara", weapon="frag", point=[8, 0], dice=dice).check("attack")["value"] == 45
    assert [table.track(each, "damage") for each in ("near", "ork", "far")] == [0, 8, 8]


def test_a_day_in_bed_and_then_an_active_day(table):
    table.do("set_track", piece="kara", track="damage", value=6)
    table.do("recover", actor="kara", days=1, rest=True)
    assert table.track("kara", "damage") == 3
    table.do("recover", actor="kara", days=1)
    assert table.track("kara", "damage") == 2

import pytest


def rolled(table, **fields):
    check = table.do("test", actor="kara", **fields).check("test")
    return check["base"], check["value"]


def test_a_skill_uses_its_usual_characteristic_unless_given_another(table):
    table.edit("kara", Int=44, skills={"Tech\u2013Use": "Trained"})
    assert [rolled(table, skill="tech use"), rolled(table, skill="Tech-Use", characteristic="Ag")] == [
        (44, 54),
        (35, 45),
    ]


@pytest.mark.parametrize("name", ["Common Lore (War)", "common lore: war", "common_lore_war", "Common Lore (Tech)"])
def test_each_specialism_in_the_brackets_counts(table, name):
    table.edit("kara", skills=["Common Lore (War, Tech) +10"])
    assert rolled(table, skill=name) == (30, 40)


def test_a_specialism_must_be_named_and_trained(table):
    table.edit("kara", skills=["Common Lore (War, Tech)", "Trade (Cook) +20"])
    assert rolled(table, skill="Trade") == (30, 50)
    assert "tech, war" in table.refused("test", actor="kara", skill="Common Lore").message
    assert "untrained" in table.refused("test", seat="ann", actor="kara", skill="Trade (Armourer)").message


def test_a_skill_of_ones_own_needs_a_characteristic(table):
    table.edit("kara", skills={"Gambling": 10})
    assert "give its characteristic" in table.refused("test", actor="kara", skill="Gambling").message
    assert rolled(table, skill="Gambling", characteristic="Fel") == (30, 40)


def test_each_side_of_an_opposed_test_uses_its_own_usual_characteristic(table):
    table.edit("ork", Per=22)
    done = table.do("opposed_test", actor="kara", skill="Stealth", opponent="ork", opponent_skill="Awareness")
    assert (done.check("test")["base"], done.check("resist")["base"]) == (35, 22)


@pytest.mark.parametrize(("specialism", "bonus"), [("Surface", 10), ("Aeronautica", -20)])
def test_a_vehicle_is_driven_with_its_own_specialism(table, specialism, bonus):
    table.edit("kara", skills={f"Operate ({specialism})": 10})
    table.do("add_piece", id="truck", sheet="cargo_truck")
    table.do("board", actor="kara", vehicle="truck", role="driver")
    assert table.do("operate", actor="kara").modifiers("operate")["onlywar.skill"] == bonus


def test_sp_is_solid_projectile(table):
    table.edit("kara", training=[], talents=["WT - SP"])
    assert table.shoot(90, weapon="autogun").check("attack")["value"] == 50

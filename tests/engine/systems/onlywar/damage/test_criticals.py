import pytest


def critical(table, damage_type, location, level, **dice):
    table.do("set_track", piece="kara", track="damage", value=50)
    return table.do(
        "damage", piece="kara", amount=level, damage_type=damage_type, location=location, soak=False, dice=dice
    )


@pytest.mark.parametrize("damage_type", ["energy", "explosive", "impact", "rending"])
@pytest.mark.parametrize("location", ["head", "body", "left_arm", "right_leg"])
def test_every_level_does_something_to_one_who_fails_every_test(table, damage_type, location):
    sheet = table.state.pieces["kara"].sheet | {"armour": 0, "toughness": 90}
    for level in range(1, 11):
        table.do("remove_piece", id="kara")
        table.do("add_piece", id="kara", sheet=sheet)
        done = critical(table, damage_type, location, level, endure=[100] * 3)
        rules = {event.get("rule") for event in done.events() if event["type"] in ("condition_gained", "track_changed")}
        assert rules - {"onlywar.wounds"}, level
    assert table.has("kara", "dead")


def test_a_forced_drop_fouls_the_weapon_last_used(table):
    table.shoot(90)
    critical(table, "impact", "right_arm", 1)
    assert table.conditions("kara") == {"dropped:lasgun", "fouled:lasgun"}


def test_a_passed_test_avoids_its_part_of_the_effect(table):
    critical(table, "rending", "body", 3, endure=[30])
    assert table.conditions("kara") == {"stunned"}
    assert table.cannot_shoot().rule == "onlywar.stunned"
    table.do("wait", actor="kara")
    assert table.conditions("kara") == set()


def test_lost_points_lower_later_tests(table):
    critical(table, "explosive", "left_leg", 3, effect=[4, 5])
    assert table.do("test", actor="kara", characteristic="agility").check("test")["base"] == 26


@pytest.mark.parametrize(
    ("condition", "value"), [("numb:right_arm", 20), ("useless:right_arm", 30), ("dazed", 40), ("numb:left_arm", 50)]
)
def test_injuries_spoil_a_shot(table, condition, value):
    table.give("kara", condition)
    assert table.shoot(90).check("attack")["value"] == value


def test_a_blinded_shooter_misses(table):
    table.give("kara", "blinded")
    assert not table.shoot(10).check("attack")["success"]


def test_a_character_who_has_not_attacked_drops_its_gun(table):
    table.do("remove_piece", id="kara")
    table.do("add_piece", id="kara", sheet={"like": "guardsman", "wounds": 50})
    critical(table, "impact", "right_arm", 1)
    assert table.has("kara", "dropped:lasgun")

import pytest


@pytest.mark.parametrize(
    ("fields", "taken"), [({}, 4), ({"penetration": 1}, 5), ({"location": "Head"}, 6), ({"soak": False}, 10)]
)
def test_damage_goes_through_the_games_rules(table, fields, taken):
    table.edit("ork", armour={"head": 0})
    table.do("damage", piece="ork", amount="1d10+3", dice={"damage": [7]}, **fields)
    assert table.track("ork", "damage") == taken


def test_damage_can_kill_and_healing_stops_at_zero(table):
    table.do("damage", piece="kara", amount=20)
    table.do("heal", piece="kara", amount=99)
    table.do("damage", piece="ork", amount=99, damage_type="E")
    assert (table.track("kara", "damage"), table.has("kara", "damaged"), table.has("ork", "dead")) == (0, False, True)


def test_vehicles_and_cover_take_damage_too(truck):
    truck.do("add_piece", id="wall", sheet="sandbags")
    truck.do("damage", piece="truck", amount=15, location="rear")
    truck.do("damage", piece="wall", amount=3)
    truck.do("heal", piece="wall", amount=1)
    assert (truck.track("truck", "damage"), truck.track("wall", "armour")) == (5, 6)


def test_a_given_item_keeps_its_ammunition_and_conditions(table):
    table.shoot(99, actor="ork", target="kara", weapon="shoota")
    table.give("ork", "dead")
    table.do("give", actor="ork", item="shoota", to="kara", rename="loot")
    assert (table.track("kara", "ammo:loot"), table.conditions("kara")) == (29, {"jammed:loot"})
    assert (table.state.pieces["ork"].sheet["weapons"], table.conditions("ork")) == ({}, {"dead"})
    assert table.refused("give", seat="ann", actor="kara", item="lasgun", to="kara").code == "illegal"
    assert table.refused("give", seat="ann", actor="ork", item="lasgun", to="kara").code == "forbidden"


def test_a_rest_restores_ammunition_and_fate_but_not_wounds(table):
    table.edit("kara", fate=2)
    for piece, track, value in (
        ("kara", "fate", 0),
        ("kara", "fatigue", 2),
        ("kara", "damage", 3),
        ("ork", "ammo:shoota", 0),
    ):
        table.do("set_track", piece=piece, track=track, value=value)
    table.shoot(90)
    table.give("kara", "pinned")
    table.do("rest")
    assert table.state.pieces["kara"].tracks == {
        "fate": 2,
        "fatigue": 0,
        "damage": 3,
        "ammo:lasgun": 60,
        "ammo:autogun": 30,
    }
    assert (table.conditions("kara"), table.track("ork", "ammo:shoota")) == (set(), 0)
    table.fight()
    assert table.refused("rest").code == "illegal"


def test_the_games_own_names_may_be_typed_freely_and_others_stay_as_typed(table):
    for name in ("On Fire", "Jammed: lasgun", "Very Cross"):
        table.give("kara", name)
    table.do("set_track", piece="kara", track="Damage", value=3)
    assert (table.conditions("kara"), table.track("kara", "damage")) == ({"on_fire", "jammed:lasgun", "Very Cross"}, 3)


def test_given_grenades_stack_and_other_duplicate_items_get_a_number(table):
    for piece in ("kara", "ork"):
        table.edit(piece, weapons=["frag_grenade", "knife"])
    for item in ("frag_grenade", "knife"):
        table.do("give", seat="ann", actor="kara", item=item, to="ork")
    assert [table.track(piece, "ammo:frag_grenade") for piece in ("kara", "ork")] == [0, 2]
    assert sorted(table.state.pieces["ork"].sheet["weapons"]) == ["frag_grenade", "knife", "knife_2", "shoota"]

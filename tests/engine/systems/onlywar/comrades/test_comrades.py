import pytest


@pytest.fixture
def squad(table):
    table.do("edit_piece", id="kara", at=[0, 0])
    table.do("add_piece", id="jenk", name="Jenk", at=[0, 3], sheet={"kind": "comrade"})
    table.do("link_comrade", actor="jenk", leader="kara")
    return table


def order(table, name, **fields):
    return table.do("order", seat="ann", actor="kara", order=name, **fields)


def shoot_at(table, target, roll, *damage):
    return table.shoot(roll, *damage, actor="ork", target=target, weapon="shoota")


def suppress(table, roll):
    dice = {"pinning": [roll], "attack": [90]}
    table.do("suppress", actor="ork", weapon="shoota", mode="semi", targets=["kara", "jenk"], distance=60, dice=dice)


def test_one_hit_wounds_and_a_second_kills(squad):
    assert shoot_at(squad, "jenk", 5).rolled("damage") == 0
    assert squad.conditions("jenk") == {"wounded"}
    assert "cannot run" in squad.refused("move", seat="ann", actor="jenk", pace="run").message
    shoot_at(squad, "kara", 11)
    assert (squad.has("jenk", "dead"), squad.track("kara", "damage")) == (True, 0)


def test_a_comrade_with_a_full_sheet_takes_only_its_own_hits(table):
    table.do("add_piece", id="jenk", sheet="comrade")
    table.do("link_comrade", actor="jenk", leader="kara")
    shoot_at(table, "kara", 11, 9)
    assert (table.track("kara", "damage"), table.track("jenk", "damage")) == (5, 0)
    order(table, "ranged_volley")
    assert table.shoot(90).check("attack")["value"] == 55


def test_a_wound_heals_in_a_week_less_the_medics_degrees(squad):
    shoot_at(squad, "jenk", 5)
    squad.edit("kara", intelligence=50, skills={"medicae": 0})
    assert squad.do("first_aid", actor="kara", target="jenk", dice={"first_aid": [21]}).check("first_aid")["score"] == 3
    squad.do("recover", actor="jenk", days=3)
    assert squad.has("jenk", "wounded")
    squad.do("recover", actor="jenk", days=1)
    assert not squad.has("jenk", "wounded")


def test_pinning_and_recovery_are_shared(squad):
    suppress(squad, 90)
    assert squad.has("jenk", "pinned")
    assert "pinned" in squad.refused("order", actor="kara", order="ranged_volley").message
    squad.do("rally", actor="kara", dice={"pinning": [5]})
    assert not squad.has("jenk", "pinned")


@pytest.mark.parametrize(
    ("talent", "roll", "pinned"),
    [("Iron Discipline", 90, False), ("Iron Discipline", 88, True), ("Into the Jaws of Hell", 88, False)],
)
def test_talents_that_steady_a_comrade(squad, talent, roll, pinned):
    squad.edit("kara", talents=[talent])
    suppress(squad, roll)
    assert (squad.has("kara", "pinned"), squad.has("jenk", "pinned")) == (True, pinned)


def test_an_afraid_comrade_flees_until_the_sergeant_calls_it_back(squad):
    squad.edit("kara", special_abilities=["Snap Out of It!"], skills={"command": 10})
    squad.do("start_combat", dice={"initiative": [10, 1]})
    squad.do("fear", actor="kara", rating=1, dice={"fear": [36], "shock": [1]})
    assert squad.has("jenk", "routed")
    assert order(squad, "Snap Out of It!", dice={"test": [40]}).check("test")["value"] == 40
    assert not squad.has("jenk", "routed")


def test_orders_cost_the_comrades_actions_and_last_a_turn(squad):
    squad.do("start_combat", dice={"initiative": [10, 1]})
    order(squad, "ranged_volley")
    order(squad, "keep_up")
    assert (
        "Jenk does not have enough" in squad.refused("order", seat="ann", actor="kara", order="close_quarters").message
    )
    squad.do("move", seat="ann", actor="kara", to=[3, 0])
    assert tuple(squad.state.pieces["jenk"].at) == (3, 3)
    assert squad.shoot(90, seat="ann").check("attack")["value"] == 55
    squad.next_round()
    squad.do("move", seat="ann", actor="kara", to=[3, -3])
    assert squad.shoot(90, seat="ann").check("attack")["value"] == 50
    assert "out of cohesion" in squad.refused("order", seat="ann", actor="kara", order="ranged_volley").message


def test_outside_combat_an_order_lasts_for_one_action_and_the_comrade_follows(squad):
    order(squad, "close_quarters")
    squad.do("test", actor="kara", characteristic="WP")
    assert [squad.hit(99, weapon="unarmed").check("attack")["value"] for _ in range(2)] == [50, 40]
    squad.do("move", actor="kara", to=[50, 0])
    assert tuple(squad.state.pieces["jenk"].at) == (50, 3)


def test_a_comrade_in_cover_is_not_hit_on_a_double(squad):
    order(squad, "take_cover")
    shoot_at(squad, "kara", 11, 9)
    assert not squad.has("jenk", "wounded")


def test_sweeping_orders_last_to_the_end_of_the_next_round(squad):
    squad.edit("kara", special_abilities=["Get Them!", "Covering Fire"])
    squad.do("edit_piece", id="kara", reactions="auto")
    squad.do("start_combat", dice={"initiative": [10, 1]})
    order(squad, "get_them", dice={"test": [5]})
    assert "this turn" in squad.refused("order", seat="ann", actor="kara", order="covering_fire").message
    for total in (8, 12):
        squad.next_round()
        order(squad, "ranged_volley")
        squad.shoot(43, 7)
        assert squad.track("ork", "damage") == total
    order(squad, "covering_fire")
    squad.do("end_turn")
    assert squad.shoot(5, actor="ork", target="kara", weapon="shoota", evade=[1]).check("evade")["value"] == 45


def test_a_specialists_orders_must_be_bought(squad):
    assert "needs the Stabilise" in squad.refused("order", seat="ann", actor="kara", order="stabilise").message
    squad.edit("kara", special_abilities=["Stabilise", "Loader", "Pinning Fire", "Field Treatment"])
    order(squad, "stabilise")
    assert squad.shoot(90, weapon="autogun", mode="full").check("attack")["value"] == 50
    order(squad, "loader", weapon="autogun")
    assert squad.track("kara", "ammo:autogun") == 30
    order(squad, "pinning_fire")
    squad.shoot(43, 7, more={"pinning": [90]})
    assert squad.has("ork", "pinned")
    order(squad, "field_treatment")
    assert squad.do("first_aid", actor="kara", target="ork").modifiers("first_aid")["onlywar.comrade.orders"] == -10

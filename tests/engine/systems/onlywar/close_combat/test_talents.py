import pytest


def test_disarm(melee):
    assert "needs the Disarm" in melee.refused("disarm", actor="kara", target="ork").message
    melee.edit("kara", talents=["Disarm"])
    done = melee.do("disarm", actor="kara", target="ork", dice={"test": [15], "resist": [90]})
    assert melee.has("ork", "dropped:shoota")
    assert "disarmed" in done.outcomes()


@pytest.mark.parametrize(("die", "conditions"), [(3, set()), (4, {"stunned", "prone"})])
def test_a_takedown_stuns_if_it_would_have_wounded(melee, die, conditions):
    melee.edit("kara", talents=["Takedown"])
    melee.hit(49, die, mode="takedown", more={"endure": [90] if conditions else []})
    assert (melee.conditions("ork"), melee.track("ork", "damage")) == (conditions, 0)


def test_frenzy(melee):
    melee.edit("kara", talents=["Frenzy"])
    melee.do("frenzy", actor="kara")
    assert melee.shoot(90).check("attack")["value"] == 30
    assert melee.hit(59, 5).check("attack")["value"] == 60
    assert melee.track("ork", "damage") == 5 + 4 - 6
    assert melee.do("fear", actor="kara", rating=4).rolled("fear") == 0
    melee.do("edit_piece", id="kara", reactions="auto")
    assert melee.hit(5, actor="ork", target="kara", evade=[1]).outcomes()[-1] == "dodged"
    melee.do("frenzy", actor="kara", dice={"test": [45]})
    assert not melee.has("kara", "frenzied")


def test_counter_attack_after_a_parry(melee):
    melee.edit("kara", talents=["Counter Attack"])
    melee.do("edit_piece", id="kara", reactions="auto")
    melee.fight()
    melee.do("end_turn")
    melee.hit(49, actor="ork", target="kara", mode="all_out", evade=[1])
    assert melee.hit(90, seat="ann").check("attack")["value"] == 30
    assert melee.cannot_shoot(seat="ann", weapon="sword").message.count("turn")


def test_furious_assault_buys_one_more_attack(melee):
    melee.edit("kara", talents=["Furious Assault"])
    melee.fight()
    for _ in range(2):
        melee.hit(69, 1, seat="ann", mode="all_out")
    assert melee.cannot_shoot(seat="ann", weapon="sword", mode="all_out").code == "illegal"


def test_hip_shooting_gives_one_shot_on_a_full_move(table):
    table.edit("kara", talents=["Hip Shooting"])
    table.fight()
    table.do("move", seat="ann", actor="kara", pace="full")
    assert table.cannot_shoot(seat="ann", mode="semi").code == "illegal"
    table.shoot(90, seat="ann")
    assert table.cannot_shoot(seat="ann").code == "illegal"


def test_whirlwind_of_death_attacks_each_enemy_once(melee):
    melee.edit("kara", talents=["Whirlwind of Death"])
    melee.do("add_piece", id="nob", sheet={})
    melee.fight()
    melee.hit(99, actor="nob", target="kara", weapon="unarmed")
    melee.hit(99, seat="ann")
    melee.hit(99, seat="ann", target="nob")
    assert melee.cannot_shoot(seat="ann", weapon="sword").code == "illegal"


def test_assassin_strike_springs_away_with_no_free_attack(melee):
    melee.do("edit_piece", id="kara", at=[0, 0], sheet={"talents": ["Assassin Strike"]})
    melee.fight()
    assert "must follow" in melee.refused("assassin_strike", actor="kara").message
    melee.hit(99, seat="ann")
    done = melee.do("assassin_strike", seat="ann", actor="kara", to=[3, 0], dice={"test": [5]})
    assert (tuple(melee.state.pieces["kara"].at), done.outcomes()) == ((3, 0), ["moved"])


def test_a_delayed_half_action_is_taken_out_of_turn(table):
    table.fight()
    table.do("delay", seat="ann", actor="kara")
    table.do("end_turn")
    assert "only a half action" in table.refused("aim", seat="ann", actor="kara", length="full").message
    table.shoot(90, seat="ann")
    assert not table.has("kara", "delaying")
    assert table.cannot_shoot(seat="ann")

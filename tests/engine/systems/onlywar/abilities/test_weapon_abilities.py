import pytest

from rollwright.engine.registry import load_system


def target(done, check="attack"):
    return done.check(check)["value"]


@pytest.mark.parametrize(
    ("upgrade", "aim", "shot", "value"),
    [
        ("Red-Dot Laser Sight", None, {}, 60),
        ("Red-Dot Laser Sight", None, {"mode": "semi"}, 40),
        ("Telescopic Sight", "full", {"distance": 350}, 70),
        ("Telescopic Sight", "half", {"distance": 350}, 30),
        ("Photo Sight", None, {"visibility": "darkness"}, 50),
        ("Omni-Scope", "full", {"visibility": "darkness", "distance": 250}, 80),
        ("Motion Predictor", None, {"mode": "semi"}, 50),
        ("Modified Stock", "half", {}, 62),
        ("Modified Stock", "full", {}, 74),
        ("Custom Grip", None, {}, 55),
        ("Custom Grip (Kara)", None, {}, 55),
        ("Custom Grip (Dorn)", None, {}, 45),
        ("Pistol Grip", None, {"distance": 101}, 40),
    ],
)
def test_upgrades_to_hit(table, upgrade, aim, shot, value):
    table.arm(upgrades=[upgrade])
    if aim:
        table.do("aim", actor="kara", length=aim)
    assert target(table.shoot(90, **shot)) == value


def test_a_gun_takes_one_sight(table):
    sheet = {"weapons": {"lasgun": {"upgrades": ["Photo Sight", "Red-Dot"]}}}
    assert "one sight" in table.refused("edit_piece", id="kara", sheet=sheet).message


def test_a_silencer_counts_when_called_on(table):
    table.arm(upgrades=["Silencer"])
    fields = {"actor": "kara", "skill": "stealth", "opponent": "ork", "opponent_skill": "awareness"}
    assert target(table.do("opposed_test", **fields), "resist") == 10
    assert target(table.do("opposed_test", **fields, using_abilities=["Silencer"]), "resist") == -10


@pytest.mark.parametrize(
    ("profile", "clip", "taken"),
    [
        ({"upgrades": ["Compact"]}, 30, 3),
        ({"upgrades": ["Overcharge Pack"]}, 30, 5),
        ({"upgrades": ["Backpack Ammo Supply"]}, 300, 4),
        ({"ammunition": ["Amputator Shells"]}, 60, 6),
        ({"ammunition": ["Dumdum Bullets"]}, 60, 4),
        ({"ammunition": ["Expander Rounds"]}, 60, 6),
        ({"ammunition": ["Man-Stopper Bullets"]}, 60, 6),
        ({"ammunition": ["Hot-Shot Charge"]}, 1, 7),
    ],
)
def test_clips_and_damage(table, profile, clip, taken):
    table.edit("kara", weapons={"gun": {"like": "lasgun"} | profile})
    assert table.track("kara", "ammo:gun") == clip
    table.shoot(43, *([7, 1] if clip == 1 else [7]), weapon="gun")
    assert table.track("ork", "damage") == taken
    table.do("reload", actor="kara", weapon="gun")
    assert table.track("kara", "ammo:gun") == clip


def test_changing_ammunition_takes_a_reload_or_a_fire_selector(table):
    table.arm(weapon="autogun", ammunition=["Man-Stopper Bullets"])
    assert "Reload it" in table.cannot_shoot(weapon="autogun", ammunition="standard").message
    table.do("reload", actor="kara", weapon="autogun", ammunition="standard")
    table.shoot(43, 7, weapon="autogun")
    table.arm(weapon="autogun", upgrades=["Fire Selector"])
    table.shoot(43, 7, weapon="autogun", ammunition="Man-Stopper Bullets")
    assert table.track("ork", "damage") == 4 + 6


def test_spare_clips_run_out_and_a_rest_refills_them(table):
    table.arm(spare_clips=1)
    table.do("reload", actor="kara", weapon="lasgun")
    assert "no spare clip" in table.refused("reload", actor="kara", weapon="lasgun").message
    table.do("rest", piece="kara")
    assert table.track("kara", "clips:lasgun") == 1


@pytest.mark.parametrize(
    ("qualities", "made", "roll", "jams"),
    [
        ([], "poor", 91, True),
        ([], "poor", 90, False),
        (["Unreliable"], "poor", 51, True),
        ([], "good", 99, False),
        (["Unreliable"], "good", 95, False),
        (["Unreliable"], "good", 96, True),
        (["Unreliable"], "best", 100, False),
    ],
)
def test_craftsmanship_and_jams(table, qualities, made, roll, jams):
    table.arm(*qualities, craftsmanship=made)
    table.shoot(roll)
    assert table.has("kara", "jammed:lasgun") == jams


def test_overload_is_unreliable_and_needs_four_charges(table):
    assert "no overload setting" in table.cannot_shoot(weapon="autogun", setting="overload").message
    table.do("set_track", piece="kara", track="ammo:lasgun", value=9)
    assert table.shoot(6, 1, 1, mode="semi", setting="overload").rolled("damage") == 2
    assert "needs 4 rounds" in table.cannot_shoot(setting="overload").message
    table.do("reload", actor="kara", weapon="lasgun")
    table.shoot(91, setting="overload")
    assert table.has("kara", "jammed:lasgun")


def test_maximal(table):
    table.edit("kara", weapons={"plasma": "plasma_gun"}, training=["plasma"])
    table.fight()
    done = table.shoot(43, 3, 4, weapon="plasma", setting="maximal", distance=200)
    assert (target(done), table.track("ork", "damage"), table.track("kara", "ammo:plasma")) == (50, 10, 37)
    assert table.has("kara", "recharging:plasma")


def test_lance(table):
    table.edit("ork", armour=10)
    table.arm("Lance", penetration=2)
    table.shoot(34, 7)
    assert table.track("ork", "damage") == 10 - (10 - 8) - 4


def test_corrosive_eats_armour_and_then_flesh(table):
    table.arm("Corrosive")
    table.shoot(44, 7, more={"effect": [5]})
    assert (table.track("ork", "corroded:body"), table.track("ork", "damage")) == (2, 4 + 3)
    table.arm()
    table.shoot(44, 7)
    assert table.track("ork", "damage") == 7 + 6


def test_crippling_hurts_after_a_full_turn_until_healed(table):
    table.arm("Crippling (2)")
    table.fight()
    table.shoot(43, 7)
    for length, damage in (("half", 4), ("full", 6)):
        table.do("end_turn")
        table.do("aim", actor="ork", length=length)
        table.do("end_turn")
        assert table.track("ork", "damage") == damage
    table.do("heal", piece="ork", amount=6)
    assert not table.has("ork", "crippled")


def test_a_snare_holds_until_its_victim_breaks_free(table):
    table.arm("Snare (1)")
    assert target(table.shoot(43, 1, more={"endure": [31]}), "endure") == 30
    assert table.shoot(90).modifiers("attack")["onlywar.unaware"] == 30
    assert "break free" in table.refused("aim", actor="ork").message
    assert target(table.do("break_free", actor="ork", dice={"test": [30]}), "test") == 30
    assert not table.has("ork", "snared")


def test_bleeder_and_inferno(table):
    table.arm(upgrades=["Bleeder Rounds", "Inferno Shells"])
    table.shoot(43, 7, more={"endure": [90], "effect": [3]})
    assert table.conditions("ork") == {"on_fire", "blood_loss"}


def throw(table, grenade, roll=5, **dice):
    table.edit("kara", weapons={"g": grenade})
    return table.do("attack", actor="kara", target="ork", weapon="g", distance=8, dice={"attack": [roll]} | dice)


def test_grenades_that_do_no_damage(table):
    throw(table, "photon_flash_grenade", endure=[71])
    assert (table.state.pieces["ork"].conditions["blinded"].rounds, table.track("ork", "damage")) == (3, 0)


def test_a_hallucinogen_and_a_respirator(table):
    table.edit("ork", gear=["Respirator"])
    assert target(throw(table, "hallucinogen_grenade", endure=[51], effect=[7]), "endure") == 40
    assert table.state.pieces["ork"].conditions["helpless"].rounds == 3


def test_smoke_hides_until_the_target_moves(table):
    throw(table, "smoke_grenade", effect=[4])
    assert target(table.shoot(90)) == 30
    table.do("move", actor="ork")
    assert target(table.shoot(90)) == 50


def test_a_haywire_field_weakens_each_round(table):
    table.edit("ork", weapons={"lasgun": "lasgun"}, training=["las"])
    table.do("edit_piece", id="ork", owner="bob")
    table.fight("ork")
    throw(table, {"category": "thrown", "damage": "-", "qualities": ["Haywire (2)"]}, effect=[7])
    shot = {"actor": "ork", "target": "kara"}
    assert "haywire" in table.cannot_shoot(seat="bob", **shot).message
    for value in (20, 30, 40):
        table.next_round()
        assert target(table.shoot(90, **shot)) == value


def test_a_launcher_fires_what_it_is_loaded_with(table):
    table.edit("kara", weapons={"tube": "missile_launcher"}, training=["launcher", "heavy"])
    assert "caught" in table.shoot(60, 2, 3, weapon="tube").outcomes()
    table.do("reload", actor="kara", weapon="tube", ammunition="krak")
    table.shoot(60, 2, 3, 4, weapon="tube", more={"endure": [1]})
    assert table.track("ork", "damage") == (7 - 4) + (17 - 4)


@pytest.mark.parametrize(("roll", "scatter", "hurt"), [(5, [4], True), (5, [10, 8], False), (90, [2, 3, 8], True)])
def test_a_mortar_drifts_even_on_a_hit(table, roll, scatter, hurt):
    table.edit("kara", weapons={"mortar": "mortar"}, training=["launcher", "heavy"])
    table.shoot(roll, 8, 8, weapon="mortar", distance=200, more={"scatter": scatter})
    assert bool(table.track("ork", "damage")) == hurt


def test_flak_helps_against_splash_only(table):
    table.do("edit_piece", id="ork", at=[0, 0], sheet={"armour": "Guard Flak"})
    table.do("add_piece", id="other", at=[1, 0], sheet={"armour": "Guard Flak", "toughness": 40}, reactions="never")
    throw(table, "frag_grenade", roll=44, damage=[6, 6])
    assert (table.track("ork", "damage"), table.track("other", "damage")) == (4, 3)


def test_a_point_needs_a_blast_and_no_target(table):
    assert "no blast" in table.refused("attack", actor="kara", weapon="lasgun", point=[1, 1]).message
    assert "not both" in table.refused("attack", actor="kara", weapon="lasgun").message


def test_a_bayonet_and_a_power_fist(melee):
    melee.arm(upgrades=["Melee Attachment"])
    melee.edit("kara", weapons={"fist": "power_fist"}, training=["low_tech", "power"])
    melee.hit(49, 9, weapon="bayonet")
    melee.hit(49, 2, 3, weapon="fist")
    assert melee.track("ork", "damage") == (8 + 3 - 6) + (5 + 6 - 4)


def test_a_burst_is_spread_over_neighbours(table):
    table.do("edit_piece", id="ork", at=[0, 0])
    table.do("add_piece", id="other", at=[4, 0], sheet={"toughness": 40, "armour": 2}, reactions="never")
    burst = {"seat": "ann", "weapon": "autogun", "mode": "full", "spread": ["other"]}
    assert "only 2 m" in table.cannot_shoot(**burst).message
    table.edit("kara", talents=["Storm of Iron"])
    table.shoot(14, 7, 7, 7, **burst)
    assert (table.track("ork", "damage"), table.track("other", "damage")) == (8, 4)


@pytest.mark.parametrize(("facing", "taken"), [("left", 8), ("right", 4), ("side", 8)])
def test_a_vehicles_left_and_right_armour(table, facing, taken):
    table.do("add_piece", id="tank", sheet={"kind": "vehicle", "size": 4, "armour": {"side": 6, "left": 2}})
    table.shoot(44, 7, target="tank", facing=facing)
    assert table.track("tank", "damage") == taken


@pytest.mark.parametrize(
    ("field", "weapon", "roll", "rolled", "stopped"),
    [
        ("Power Field", "lasgun", 80, 1, True),
        ("Power Field", "sword", 80, 0, False),
        ("Displacer Field", "sword", 55, 1, True),
    ],
)
def test_force_fields(melee, field, weapon, roll, rolled, stopped):
    melee.edit("ork", gear=[field])
    done = melee.shoot(43, *([] if stopped else [7]), weapon=weapon, more={"field": [roll] * rolled})
    assert (done.rolled("field"), melee.track("ork", "damage") == 0) == (rolled, stopped)


def test_a_good_field_overloads_less_and_can_be_repaired(table):
    table.edit("ork", gear=["Refractor Field (Good)"], skills={"tech_use": 10})
    table.shoot(43, more={"field": [6]})
    table.shoot(43, more={"field": [5]})
    assert table.shoot(43, 7).rolled("field") == 0
    assert target(table.do("repair_field", actor="ork", dice={"test": [10]}), "test") == 10
    assert not table.has("ork", "field_overloaded")


def test_a_conversion_field_flashes_at_a_strong_hit(table):
    table.do("edit_piece", id="ork", at=[0, 0], sheet={"gear": ["Conversion Field"]})
    table.do("edit_piece", id="kara", at=[9, 0])
    table.shoot(43, 9, more={"field": [50]})
    table.shoot(43, 10, more={"field": [50], "endure": [90]})
    assert (table.has("kara", "blinded"), table.has("ork", "blinded")) == (True, False)


def test_every_name_in_the_catalogue_is_applied(table):
    catalogue = load_system("onlywar").starter
    table.edit("kara", weapons=dict(zip(catalogue["armoury"], catalogue["armoury"], strict=True)))
    for name in catalogue["roster"]:
        table.do("add_piece", id=f"a_{name}", sheet=name)
    assert not [piece["unapplied"] for piece in table.view()["pieces"].values() if piece.get("unapplied")]

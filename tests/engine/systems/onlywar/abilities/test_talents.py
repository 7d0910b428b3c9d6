import pytest

from rollwright.replays.explain.preview import preview


def target(done, check="attack"):
    return done.check(check)["value"]


def place(table, **positions):
    for piece, at in positions.items():
        table.do("edit_piece", id=piece, at=at)


@pytest.mark.parametrize(
    ("talent", "shot", "gain"),
    [
        ("Marksman", {"distance": 250}, 10),
        ("Marksman", {"distance": 350}, 30),
        ("Marksman", {"distance": 20}, 0),
        ("Ambidextrous", {"off_hand": True}, 20),
        ("Dark Sight", {"visibility": "darkness"}, 30),
        ("Dark Sight", {"visibility": "smoke"}, 0),
        ("Berserk Charge", {"weapon": "sword", "mode": "charge", "distance": 5}, 10),
        ("Blind Fighting", {"weapon": "sword", "visibility": "darkness"}, 10),
        ("Blind Fighting", {"visibility": "darkness"}, 0),
        ("Takedown", {"weapon": "sword", "mode": "stun"}, 20),
    ],
)
def test_a_talent_changes_the_number_to_hit(melee, talent, shot, gain):
    before = target(melee.shoot(90, **shot))
    melee.edit("kara", talents=[talent])
    assert target(melee.shoot(90, **shot)) - before == gain


@pytest.mark.parametrize(
    ("sheet", "taken"),
    [
        ({}, 4),
        ({"talents": ["Armour-Monger"]}, 3),
        ({"talents": ["Armour-Monger"], "armour": 0}, 6),
        ({"traits": ["Machine (2)", "Natural Armour (3)"]}, 1),
        ({"traits": ["Daemonic (3)"]}, 1),
        ({"armour_craftsmanship": "best"}, 3),
        ({"armour": "Light Carapace"}, 1),
    ],
)
def test_protection(table, sheet, taken):
    table.edit("ork", **sheet)
    table.shoot(43, 7)
    assert table.track("ork", "damage") == taken


def test_holy_damage_ignores_daemonic(table):
    table.edit("ork", traits=["Daemonic (3)"])
    table.arm("Sanctified")
    table.shoot(43, 7)
    assert table.track("ork", "damage") == 4


def test_good_armour_helps_only_against_a_rounds_first_hit(table):
    table.edit("ork", armour_craftsmanship="good")
    table.fight()
    table.shoot(43, 7)
    table.shoot(43, 7)
    assert table.track("ork", "damage") == 3 + 4
    table.next_round()
    table.shoot(43, 7)
    assert table.track("ork", "damage") == 3 + 4 + 3


def test_an_unknown_suit_is_refused_with_the_known_ones(table):
    assert "Guard Flak" in table.refused("edit_piece", id="ork", sheet={"armour": "Mithril"}).message


def test_arms_master_works_only_without_the_house_rule(table):
    table.edit("kara", talents=["Arms Master"], training=[])
    assert target(table.shoot(90)) == 30
    table.option("onlywar.talent-training", False)
    assert target(table.shoot(90)) == 40


def test_a_judgement_talent_counts_only_when_called_on(table):
    table.edit("kara", talents=["Heightened Senses (Sight)"])
    assert target(table.do("test", actor="kara", characteristic="Per"), "test") == 30
    called = table.do("test", actor="kara", characteristic="Per", using_abilities=["Heightened Senses"])
    assert target(called, "test") == 40


def test_blademaster_rerolls_one_miss_a_round(melee):
    melee.edit("kara", talents=["Blademaster"])
    melee.fight()
    attack = {"actor": "kara", "target": "ork", "weapon": "sword"}
    assert melee.do("attack", **attack, dice={"attack": [90, 91]}).rolled("attack") == 2
    assert melee.hit(90).rolled("attack") == 1
    melee.next_round()
    assert melee.do("attack", **attack, dice={"attack": [90, 91]}).rolled("attack") == 2


def test_unshakeable_faith_rerolls_fear_and_resistance_adds_to_it(table):
    table.edit("kara", talents=["Unshakeable Faith", "Resistance (Fear)"])
    done = table.do("fear", actor="kara", rating=1, dice={"fear": [90, 45]})
    assert done.outcomes()[-1] == "unafraid"


def test_fear_from_a_creatures_trait(table):
    table.edit("ork", traits=["Fear (3)"])
    assert target(table.do("fear", actor="kara", source="ork", dice={"fear": [5]}), "fear") == 15
    assert table.refused("fear", actor="ork", source="kara").code == "invalid"


def test_radiant_presence_helps_allies_nearby(table):
    table.do("add_piece", id="priest", owner="bob", at=[20, 0], sheet={"talents": ["Radiant Presence"]})
    place(table, kara=[0, 0], ork=[19, 0])
    assert target(table.do("fear", actor="kara", rating=1, dice={"fear": [5]}), "fear") == 45
    assert target(table.do("fear", actor="ork", rating=1, dice={"fear": [5]}), "fear") == 30
    place(table, kara=[-1, 0])
    assert target(table.do("fear", actor="kara", rating=1, dice={"fear": [5]}), "fear") == 35


def test_nerves_of_steel_resists_intimidation(table):
    table.edit("kara", talents=["NoS"])
    done = table.do("opposed_test", actor="ork", skill="intimidate", opponent="kara", opponent_characteristic="WP")
    assert target(done, "resist") == 45


def test_lasgun_barrage_adds_a_degree_unless_the_shooter_moved(table):
    table.edit("kara", talents=["Lasgun Barrage"])
    table.fight()
    assert table.shoot(31, 1, 1, mode="semi").check("attack")["score"] == 3
    table.next_round()
    table.do("move", actor="kara")
    assert table.shoot(31, 1, mode="semi").check("attack")["score"] == 2


def test_hard_target_after_a_charge(melee):
    melee.edit("kara", talents=["Hard Target"])
    melee.do("add_piece", id="sniper", sheet={"weapons": ["lasgun"], "training": ["las"]})
    melee.fight()
    melee.hit(90, mode="charge", distance=5)
    done = melee.shoot(90, actor="sniper", target="kara")
    assert done.modifiers("attack")["onlywar.talent.hard-target"] == -20


def test_double_team_and_combat_master(melee):
    melee.edit("kara", talents=["Double Team"])
    melee.do("add_piece", id="dorn", sheet={"talents": ["Double Team"]})
    melee.fight("kara", "dorn", "ork")
    melee.hit(99, actor="dorn", weapon="unarmed")
    assert target(melee.hit(99)) == 50 + 10 + 20
    melee.edit("ork", talents=["Combat Master"])
    assert target(melee.hit(99)) == 50


def test_hammer_blow(melee):
    melee.edit("kara", strength=45, talents=["Hammer Blow"])
    done = melee.hit(68, 5, mode="all_out", more={"endure": [1]})
    assert (melee.track("ork", "damage"), target(done, "endure")) == (5 + 4 - 4, 20)


@pytest.mark.parametrize(
    ("talent", "weapons"),
    [
        ("Gunslinger", ["laspistol", "laspistol"]),
        ("Side Arm", ["laspistol", "knife"]),
        ("Blade Dancer", ["sword", "sword"]),
    ],
)
def test_two_weapons_that_go_together(melee, talent, weapons):
    melee.edit("kara", ballistic_skill=40, weapons=dict(zip("ab", weapons, strict=True)), talents=["TWW", talent])
    assert target(melee.shoot(90, weapon="a", other_weapon="b", two_weapons=True, distance=20)) == 40
    assert target(melee.shoot(90, weapon="a", other_weapon="lasgun", two_weapons=True, distance=20)) == 30


def test_two_weapon_wielder_is_bought_for_one_kind(melee):
    melee.edit("kara", talents=["Two-Weapon Wielder (Melee)"])
    assert "(Ballistic)" in melee.cannot_shoot(two_weapons=True).message
    assert target(melee.hit(90, two_weapons=True)) == 30


@pytest.mark.parametrize(("names", "taken"), [(["Unarmed Warrior"], 7 + 3 - 6), (["Unarmed Master"], 9 + 3 - 6)])
def test_natural_weapons(melee, names, taken):
    melee.edit("kara", talents=names)
    assert target(melee.hit(49, 9, weapon="unarmed")) == 50
    assert melee.track("ork", "damage") == taken


@pytest.mark.parametrize(
    ("sheet", "pace", "metres"),
    [
        ({"traits": ["Quadruped"]}, "half", 6),
        ({"traits": ["Crawler"]}, "half", 2),
        ({"traits": ["Flyer (10)"], "size": 5}, "half", 11),
        ({"agility": 10, "size": 1}, "half", 1),
        ({"talents": ["Sprint"]}, "full", 9),
        ({"talents": ["Sprint"]}, "run", 36),
    ],
)
def test_movement(table, sheet, pace, metres):
    table.edit("kara", **sheet)
    place(table, kara=[0, 0])
    table.fight()
    assert f"only {metres} m" in table.refused("move", seat="ann", actor="kara", pace=pace, to=[99, 0]).message


def test_sprinting_two_rounds_running_tires(table):
    table.edit("kara", talents=["Sprint"])
    place(table, kara=[0, 0])
    table.fight()
    for x, fatigue in ((30, 0), (60, 1), (70, 1), (100, 1)):
        table.do("move", seat="ann", actor="kara", pace="run", to=[x, 0])
        assert table.track("kara", "fatigue") == fatigue
        table.next_round()


def test_preternatural_speed_doubles_a_charge(melee):
    melee.edit("kara", talents=["Preternatural Speed"])
    assert "4 to 18 m" in melee.cannot_shoot(weapon="sword", mode="charge", distance=19).message


@pytest.mark.parametrize(
    ("sheet", "dice", "total"),
    [
        ({"talents": ["Paranoia"]}, [4], 9),
        ({"talents": ["Lightning Reflexes"]}, [2, 8], 11),
        ({"talents": ["Combat Sense"], "perception": 55}, [4], 9),
        ({"talents": ["Combat Formation"], "intelligence": 55}, [4], 10),
    ],
)
def test_initiative(table, sheet, dice, total):
    table.edit("kara", **sheet)
    table.do("start_combat", pieces=["kara", "ork"], dice={"initiative": [*dice, 1]})
    assert [table.state.pieces[each].facts["initiative"].value for each in ("kara", "ork")] == [total, 5]


def test_rapid_reaction_cancels_surprise(table):
    table.edit("kara", talents=["Rapid Reaction"])
    table.do("start_combat", surprised=["kara"], dice={"endure": [35]})
    assert not table.has("kara", "surprised")


def test_leap_up_and_quick_draw_are_free(table):
    table.edit("kara", talents=["Leap Up", "Quick Draw"])
    table.fight()
    for command, fields in (("fall_prone", {}), ("stand", {}), ("drop_weapon", {"weapon": "lasgun"})):
        table.do(command, seat="ann", actor="kara", **fields)
    table.do("pick_up", seat="ann", actor="kara", weapon="lasgun")
    table.do("aim", seat="ann", actor="kara", length="full")
    assert table.has("kara", "aiming")


def test_iron_jaw_shakes_off_a_stun(table):
    table.edit("ork", talents=["Iron Jaw"])
    table.arm("Shocking")
    table.shoot(43, 7, more={"endure": [90, 10]})
    assert not table.has("ork", "stunned")


@pytest.mark.parametrize(("rolls", "dead"), [([5, 50], False), ([5, 10], True)])
def test_die_hard(table, rolls, dead):
    table.edit("kara", talents=["Die Hard"])
    table.give("kara", "blood_loss")
    table.do("wait", actor="kara", dice={"effect": rolls})
    assert table.has("kara", "dead") == dead


def test_regeneration(table):
    table.edit("ork", traits=["Regeneration (3)"])
    table.shoot(43, 7)
    table.do("wait", actor="ork", dice={"endure": [40]})
    assert table.track("ork", "damage") == 1


def test_catfall_shortens_a_fall(table):
    table.do("fall", actor="kara", metres=5, dice={"effect": [4]})
    table.edit("kara", talents=["Catfall"])
    table.do("fall", actor="kara", metres=5, dice={"effect": [4]})
    table.do("fall", actor="kara", metres=3)
    assert table.track("kara", "damage") == 6 + 3


def test_infused_knowledge_knows_every_lore(table):
    table.edit("kara", talents=["Infused Knowledge"])
    check = table.do("test", seat="ann", actor="kara", skill="Common Lore (War)", dice={"test": [30]}).check("test")
    assert (check["value"], check["score"]) == (30, 2)


def test_a_clumsy_character_needs_an_ogryn_proof_gun(table):
    table.edit("kara", traits=["Clumsy"])
    assert "clumsy" in table.cannot_shoot(seat="ann").message
    table.arm("Ogryn-Proof")
    assert target(table.shoot(90, seat="ann")) == 50


def test_eye_of_vengeance(table):
    table.edit("kara", fate=1, talents=["EoV"])
    table.do("spend_fate", actor="kara", use="eye_of_vengeance")
    table.shoot(33, 7)
    table.shoot(34, 7)
    assert table.track("ork", "damage") == (10 + 3 - 4) + 4


def test_killing_strike_cannot_be_evaded(melee):
    melee.edit("kara", fate=2, talents=["Killing Strike"])
    melee.do("edit_piece", id="ork", reactions="auto")
    assert "only in combat" in melee.refused("spend_fate", actor="kara", use="killing_strike").message
    assert "needs the Never Die" in melee.refused("spend_fate", actor="kara", use="never_die").message
    melee.fight()
    melee.do("spend_fate", actor="kara", use="killing_strike")
    assert melee.hit(49, 9).rolled("evade") == 0


def test_never_die_ignores_injuries_but_not_death(table):
    table.edit("kara", fate=1, talents=["Never Die"])
    table.fight()
    table.do("spend_fate", actor="kara", use="never_die")
    table.give("kara", "stunned")
    table.do("damage", piece="kara", amount=54, soak=False)
    assert table.conditions("kara") == {"undying", "stunned"}
    assert target(table.shoot(90, seat="ann")) == 50
    table.do("damage", piece="kara", amount=10, soak=False)
    assert table.has("kara", "dead")


def test_a_fearless_character_must_pass_a_test_to_retreat(melee):
    melee.edit("kara", talents=["Fearless"])
    place(melee, kara=[0, 0], ork=[1, 0])
    melee.fight()
    melee.hit(90)
    retreat = {"seat": "ann", "actor": "kara", "pace": "disengage"}
    for roll, at in ((90, (0, 0)), (5, (-3, 0))):
        melee.next_round()
        assert "only 3 m" in melee.refused("move", **retreat, to=[-9, 0]).message
        melee.do("move", **retreat, to=[-3, 0], dice={"fear": [roll]})
        assert tuple(melee.state.pieces["kara"].at) == at


def test_a_preview_offers_the_judgement_talents_that_could_apply(table):
    table.edit("kara", talents=["Heightened Senses (Sight)", "Peer (Officers)", "Weapon-Tech", "Marksman"])
    test = {"type": "test", "actor": "kara", "skill": "awareness"}
    assert preview(table.table.system, table.state, "ann", test).abilities == ["Heightened Senses", "Peer"]
    aim = {"type": "aim", "actor": "kara"}
    assert preview(table.table.system, table.state, "ann", aim).abilities == []

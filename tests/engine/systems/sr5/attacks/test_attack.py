import pytest

from rollwright.engine.base.refusal import Code


def test_the_worked_example(run):
    run.set("sam", physical=4)
    run.start()
    done = run.fire(6, 2, 5, distance=15, environment={"light": "partial"}, cover=30, seat="ann")
    attack, defence, soak = map(done.check, ("attack", "defence", "soak"))
    assert (attack["value"], attack["score"], defence["value"], soak["value"]) == (8, 5, 10, 15)
    assert done.steps() == [("damage-value", 8), ("net-hits", 3), ("physical-or-stun", 0), ("soak", -5)]
    assert (run.track("guard", "physical"), run.track("guard", "initiative"), run.has("guard", "prone")) == (6, 7, True)
    assert done.outcomes("ann") == ["limited", "hit", "hurt"]
    assert (done.steps("ann"), len(done.events("check_resolved", "ann"))) == ([("damage-value", 8)], 1)


@pytest.mark.parametrize(
    ("mode", "rounds", "complex"),
    [("single", 1, 0), ("semi_auto", 1, 0), ("semi_burst", 3, 1), ("burst", 3, 0), ("long_burst", 6, 1),
     ("full_short", 6, 0), ("full_long", 10, 1)],
)  # fmt: skip
def test_each_fire_mode(run, mode, rounds, complex):
    run.start()
    done = run.fire(weapon="rifle", mode=mode, seat="ann")
    assert (run.track("sam", "ammo:rifle"), done.check("defence")["value"]) == (42 - rounds, 9 - rounds)
    assert run.state.pieces["sam"].tracks.get("recoil", 0) == rounds * (mode != "single")
    assert bool(run.do("aim", actor="sam").events("rule_overridden")) == complex


def test_a_burst_short_of_rounds(run):
    run.set("sam", **{"ammo:rifle": 7})
    done = run.fire(weapon="rifle", mode="full_long")
    assert (done.check("attack")["value"], done.check("defence")["value"]) == (10, 2)
    assert run.no_shot(weapon="rifle").rule == "sr5.ammunition"


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"mode": "burst"}, "sr5.fire-mode"),
        ({"weapon": "katana", "mode": "burst"}, "sr5.fire-mode"),
        ({"distance": 60.01}, "sr5.range"),
        ({"target": "sam"}, "sr5.attack"),
        ({"choke": "wide"}, "sr5.defence.choke"),
        ({"intercept": True}, "sr5.intercept"),
        ({"target_situation": ["unaware"], "seat": "ann"}, "sr5.defence"),
        ({"weapon": "katana", "distance": 4, "seat": "ann"}, "sr5.melee.range"),
    ],
)
def test_an_impossible_attack_is_refused_with_its_rule(run, fields, rule):
    refusal = run.no_shot(**fields)
    assert (refusal.code, refusal.rule) == (Code.ILLEGAL, rule)


@pytest.mark.parametrize(
    ("category", "bounds"),
    [("taser", (5, 10, 15, 20)), ("hold out", (5, 15, 30, 50)), ("SMG", (10, 40, 80, 150)),
     ("sniper_rifle", (50, 350, 800, 1500)), ("bow", (5, 50, 150, 300)), ("thrown_knife", (5, 10, 15, 25))],
)  # fmt: skip
def test_range_bands_include_their_bounds(run, category, bounds):
    run.edit("sam", weapons={"x": {"category": category}})
    for band, further, metres in zip(("short", "medium", "long"), ("medium", "long", "extreme"), bounds, strict=False):
        assert f"sr5.environment.range.{band}" in run.fire(0, weapon="x", distance=metres).modifiers("attack")
        assert f"sr5.environment.range.{further}" in run.fire(0, weapon="x", distance=metres + 1).modifiers("attack")
    assert run.no_shot(weapon="x", distance=bounds[3] + 1).rule == "sr5.range"


def test_a_launcher_has_a_minimum_range_and_is_an_area_attack(run):
    run.edit("sam", weapons={"x": {"category": "grenade_launcher"}})
    assert run.no_shot(weapon="x", distance=4).rule == "sr5.range"
    assert run.fire(weapon="x").modifiers("defence") == {"sr5.defence.area": -2}


@pytest.mark.parametrize(
    ("attack", "defence", "touch", "outcome"),
    [
        (0, 0, False, "missed"),
        (0, 0, True, "missed"),
        (2, 3, False, "missed"),
        (2, 2, False, "grazed"),
        (2, 2, True, "hit"),
    ],
)
def test_ties(run, attack, defence, touch, outcome):
    done = run.slash(attack, defence, situation=["touch_only"] * touch)
    assert (done.outcomes()[0], done.check("defence")["success"]) == (outcome, outcome != "hit")


def test_a_touch_gains_nothing_from_net_hits_and_vitals_add_two(run):
    assert run.slash(5, 1, 9, situation=["touch_only", "vitals"]).steps()[:4] == [
        ("damage-value", 3), ("damage-value", 5), ("called-shot", 2), ("net-hits", 0),
    ]  # fmt: skip


def test_unarmed_is_stun_under_the_physical_limit_and_defaults(run):
    done = run.slash(5, 0, weapon="unarmed")
    assert (done.check("attack")["value"], done.check("attack")["limit"], run.track("guard", "stun")) == (5, 6, 10)


def test_a_specialisation_names_a_weapon_or_its_category(run):
    run.edit("sam", specialisations=["Heavy Pistol", "katana"])
    assert [each.check("attack")["value"] for each in (run.fire(), run.slash(), run.fire(weapon="rifle"))] == [
        14,
        14,
        12,
    ]


def test_a_spell_is_a_ranged_attack_at_its_force(run):
    run.edit("sam", weapons={"bolt": "fire_bolt"})
    assert run.no_shot(weapon="bolt").rule == "sr5.defaulting"
    run.edit("sam", magic=4, skills={"spellcasting": 5})
    assert run.no_shot(weapon="bolt", force=9).rule == "sr5.spell"
    done = run.fire(
        8, 2, 4, weapon="bolt", force=6, distance=900, environment={"wind": "strong", "light": "partial"}, cover=60
    )
    assert [done.check(name)["value"] for name in ("attack", "defence", "soak")] == [8, 12, 10]
    assert run.track("guard", "physical") == 6


def test_aim_builds_to_half_of_willpower_and_any_other_action_loses_it(run):
    run.do("aim", actor="sam")
    run.do("aim", actor="sam", bonus="accuracy")
    assert run.refused("aim", actor="sam").rule == "sr5.aim"
    check = run.fire().check("attack")
    assert (check["value"], check["limit"], run.has("sam", "aiming")) == (13, 6, False)
    run.do("aim", actor="sam")
    run.do("act", actor="sam", label="talks")
    assert not run.has("sam", "aiming")


def test_a_shotgun_with_flechettes(run):
    run.edit("sam", weapons={"x": {"like": "defiance_t250", "ammunition": "flechette"}})
    done = run.fire(weapon="x", distance=15, choke="wide")
    assert (done.modifiers("attack")["sr5.environment.range.short"], done.check("defence")["value"]) == (0, 3)

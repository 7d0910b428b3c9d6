"""Each row of the situational, melee and defence tables."""

import pytest

RANGED, MELEE = "fire", "slash"
ROWS = [
    ("ranged.blind-fire", -6, RANGED, {"situation": ["blind_fire"]}),
    ("ranged.from-vehicle", -2, RANGED, {"situation": ["from_vehicle"]}),
    ("ranged.in-melee", -3, RANGED, {"situation": ["in_melee"]}),
    ("ranged.running", -2, RANGED, {"sam": "running"}),
    ("ranged.running", -2, RANGED, {"sam": "sprinting"}),
    ("ranged.offhand", -2, RANGED, {"situation": ["offhand"]}),
    ("ranged.imaging-from-cover", -3, RANGED, {"situation": ["imaging_from_cover"]}),
    ("ranged.wounded", -2, RANGED, {"sam": 6}),
    ("ranged.recoil", -5, RANGED, {"weapon": "rifle", "mode": "full_long"}),
    ("melee.charge", +2, MELEE, {"sam": "running"}),
    ("melee.superior-position", +2, MELEE, {"situation": ["superior_position"]}),
    ("melee.opponent-prone", +1, MELEE, {"guard": "prone"}),
    ("melee.touch-only", +2, MELEE, {"situation": ["touch_only"]}),
    ("melee.friends", +1, MELEE, {"situation": ["friends_in_melee"]}),
    ("melee.prone", -1, MELEE, {"sam": "prone"}),
    ("melee.offhand", -2, MELEE, {"situation": ["offhand", "offhand"]}),
    ("melee.wounded", -1, MELEE, {"sam": 5}),
    ("called-shot", -4, MELEE, {"situation": ["called_shot"]}),
    ("defence.in-vehicle", +3, RANGED, {"target_situation": ["in_vehicle"]}),
    ("defence.receiving-charge", +1, MELEE, {"target_situation": ["receiving_charge"], "weapon": "unarmed"}),
    ("defence.running", +2, RANGED, {"guard": "running"}),
    ("defence.sprinting", +4, RANGED, {"guard": "sprinting"}),
    ("defence.partial-cover", +2, RANGED, {"cover": 26}),
    ("defence.partial-cover", +2, RANGED, {"cover": 50}),
    ("defence.good-cover", +4, RANGED, {"cover": 51}),
    ("defence.prone", -2, RANGED, {"guard": "prone"}),
    ("defence.prone", -2, MELEE, {"guard": "prone", "weapon": "unarmed"}),
    ("defence.shorter-reach", -1, MELEE, {}),
    ("defence.in-melee", -3, RANGED, {"target_situation": ["in_melee"]}),
    ("defence.wounded", -1, RANGED, {"guard": 3}),
    ("defence.area", -2, RANGED, {"target_situation": ["in_area"]}),
]
SUPPRESSED_ROWS = [
    ("ranged.blind-fire", MELEE, {"situation": ["blind_fire"]}),
    ("ranged.running", MELEE, {"sam": "running"}),
    ("melee.touch-only", RANGED, {"situation": ["touch_only"]}),
    ("defence.partial-cover", RANGED, {"cover": 25}),
    ("defence.good-cover", MELEE, {"cover": 90}),
    ("defence.prone", RANGED, {"guard": "prone", "distance": 5.1}),
    ("defence.prone", RANGED, {"guard": "prone", "distance": None}),
    ("defence.in-melee", MELEE, {"target_situation": ["in_melee"]}),
    ("defence.receiving-charge", RANGED, {"target_situation": ["receiving_charge"]}),
]


def attack(run, how, fields):
    fields = dict(fields)
    for piece in ("sam", "guard"):
        if isinstance(state := fields.pop(piece, None), int):
            run.set(piece, physical=state)
        elif state:
            run.give(piece, state)
    return getattr(run, how)(**fields)


@pytest.mark.parametrize(("rule", "value", "how", "fields"), ROWS)
def test_a_row_applies_alone_under_its_own_id(run, rule, value, how, fields):
    done, name = attack(run, how, fields), "defence" if rule.startswith("defence") else "attack"
    check = done.check(name)
    assert (done.modifiers(name)[f"sr5.{rule}"], check["value"] - check["base"]) == (value, value)


@pytest.mark.parametrize(("rule", "how", "fields"), SUPPRESSED_ROWS)
def test_a_row_that_does_not_apply_says_why(run, rule, how, fields):
    done = attack(run, how, fields)
    assert isinstance((done.modifiers("attack") | done.modifiers("defence"))[f"sr5.{rule}"], str)


def test_the_defenders_reach_is_its_longest_weapon_plus_one_for_a_troll(run):
    run.edit("guard", metatype="troll", weapons={"staff": {"category": "melee", "reach": 2}, "knife": "combat_knife"})
    assert run.slash().modifiers("defence") == {"sr5.defence.longer-reach": 2}


def test_running_and_sprinting_never_both_count(run):
    run.give("guard", "running")
    run.give("guard", "sprinting")
    assert run.fire().check("defence")["value"] == 12


def test_cover_that_was_taken_counts_until_its_owner_moves(run):
    run.do("take_cover", actor="guard", cover=70)
    assert run.fire().modifiers("defence")["sr5.defence.good-cover"] == 4
    assert "sr5.defence.good-cover" not in run.fire(cover=0).modifiers("defence")
    run.do("move", actor="guard", distance=1)
    assert run.fire().modifiers("defence") == {}


def test_a_house_rule_sees_the_weapon_range_and_mode(run):
    when = {"weapon": ["assault_rifle"], "range": ["medium"], "using": ["burst"], "beyond": 25.5}
    for check in ("attack", "defence"):
        run.do("add_rule", id=check, text="So.", check=check, value=1, when=when)
    done = run.fire(weapon="rifle", mode="burst", distance=26)
    assert (done.modifiers("attack")["house.attack"], done.modifiers("defence")["house.defence"]) == (1, 1)
    assert "house.attack" not in run.fire(weapon="rifle", distance=26).modifiers("attack")


@pytest.mark.parametrize(
    ("environment", "pool"),
    [({"light": "dark"}, 6), ({"glare": "blinding"}, 6), ({"light": "dark", "wind": "moderate"}, 3), ({}, 6)],
)
def test_blind_fire_replaces_light_and_glare_and_adds_to_the_rest(run, environment, pool):
    shot = run.fire(situation=["blind_fire"], environment=environment)
    assert shot.check("attack")["value"] == pool
    assert ("blind fire counts instead" in shot.modifiers("attack").values()) == bool(environment)


def test_in_combat_the_positions_decide_what_is_in_reach(run):
    run.do("edit_piece", id="sam", at=[0, 0])
    run.do("edit_piece", id="guard", at=[40, 0])
    run.start()
    assert run.no_shot(seat="ann", weapon="katana", distance=1).rule == "sr5.melee.range"
    assert run.refused("give", seat="ann", actor="sam", item="katana", to="guard").rule == "sr5.melee.range"
    run.do("edit_piece", id="guard", at=[2, 0])
    run.do("give", seat="ann", actor="sam", item="katana", to="guard")

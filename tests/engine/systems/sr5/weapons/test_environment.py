from itertools import product

import pytest

from rollwright.engine.base.refusal import Code

WORDS = {
    "visibility": ["clear", "light", "moderate", "heavy"],
    "light": ["full", "partial", "dim", "dark"],
    "glare": ["none", "weak", "moderate", "blinding"],
    "wind": ["none", "light", "moderate", "strong"],
}
METRES = [5, 20, 40, 60]


def pool(done):
    return done.check("attack")["value"]


@pytest.mark.parametrize("reading", ["two", "three"])
def test_all_1024_combinations(run, reading):
    run.option("sr5.environment.worst", reading)
    start = run.table
    for rows in product(range(4), repeat=5):
        visibility, light, glare, wind, band = rows
        columns = sorted([visibility, max(light, glare), wind, band], reverse=True)
        tied = columns.count(columns[0])
        steps = columns[0] and tied >= (3 if columns[0] == 3 and reading == "three" else 2)
        environment = {name: words[row] for (name, words), row in zip(WORDS.items(), rows, strict=False)}
        run.table = start
        done = run.fire(0, environment=environment, distance=METRES[band])
        assert pool(done) == 12 + [0, -1, -3, -6, -10][columns[0] + steps], rows
        listed = {f"sr5.environment.{name}.{word}" for name, word in environment.items() if WORDS[name].index(word)}
        assert listed <= done.modifiers("attack").keys()


def test_the_lesser_columns_are_listed_and_do_not_count(run):
    done = run.fire(distance=20, environment={"light": "dim", "glare": "weak", "wind": "moderate"})
    assert done.modifiers("attack") == {
        "sr5.environment.light.dim": -3,
        "sr5.environment.glare.weak": "light is worse",
        "sr5.environment.wind.moderate": "light is as bad",
        "sr5.environment.range.medium": "light is worse",
        "sr5.environment.tie": -3,
        "sr5.ranged.recoil": 0,
    }


def test_the_scene_applies_automatically_and_an_attack_can_override_it(run):
    run.do("set_environment", light="dark")
    run.do("set_environment", wind="Light")
    assert run.view("ann")["facts"]["environment"] == {
        "visibility": "clear", "light": "dark", "glare": "none", "wind": "light",
    }  # fmt: skip
    assert (pool(run.fire()), pool(run.fire(environment={"light": "full"}))) == (6, 11)
    assert run.refused("set_environment", seat="ann", light="full").code is Code.FORBIDDEN


def test_range_is_measured_between_positions(run):
    run.do("edit_piece", id="sam", at=[0, 0])
    run.do("edit_piece", id="guard", at=[20, 1])
    assert run.fire(distance=None).modifiers("attack")["sr5.environment.range.long"] == -3


@pytest.mark.parametrize(
    ("vision", "environment", "distance", "modifier"),
    [
        ("low_light", {"light": "dim"}, 5, 0),
        ("low_light", {"light": "dark"}, 5, -6),
        ("low_light", {"glare": "moderate"}, 5, -3),
        ("thermographic", {"light": "dark", "visibility": "moderate"}, 5, -3),
        ("thermographic", {"glare": "weak"}, 5, -1),
        ("ultrasound", {"light": "dark", "visibility": "light"}, 25, 0),
        ("ultrasound", {"light": "dark"}, 51, -6),
        ("flare_compensation", {"glare": "blinding"}, 5, -1),
        ("sunglasses", {"glare": "blinding"}, 5, -3),
        ("sunglasses", {}, 5, -1),
        ("sunglasses, flare_compensation, low_light", {"glare": "blinding"}, 5, 0),
        ("low_light, thermographic", {"light": "dim", "visibility": "light"}, 5, -1),
        ("low_light, thermographic", {"light": "dark"}, 5, -3),
        ("image_magnification", {}, 200, -3),
    ],
)
def test_vision_shifts_the_columns(run, vision, environment, distance, modifier):
    run.edit("sam", vision=vision)
    assert pool(run.fire(weapon="rifle", environment=environment, distance=distance)) == 12 + modifier


def test_magnification_needs_an_aim(run):
    run.edit("sam", vision=["image_magnification"])
    assert run.fire(distance=40).modifiers("attack")["sr5.aid.magnification"] == "no aim was taken"
    run.do("aim", actor="sam", bonus="accuracy")
    assert pool(run.fire(distance=40)) == 11


@pytest.mark.parametrize(("link", "dice", "limit"), [("none", 9, 6), ("worn", 12, 7), ("implanted", 13, 7)])
def test_a_smartlink_with_a_smartgun(run, link, dice, limit):
    run.edit("sam", smartlink=link, weapons={"pistol": {"smartgun": True, "laser_sight": True}})
    check = run.fire(environment={"wind": "moderate"}).check("attack")
    assert (check["value"], check["limit"]) == (dice, limit)


@pytest.mark.parametrize(
    ("mode", "wind", "metres", "value"),
    [
        ("full_short", "strong", 5, 8),
        ("full_short", "light", 5, 10),
        ("full_short", "none", 30, 11),
        ("burst", "none", 30, 11),
    ],
)
def test_tracers_on_full_auto(run, mode, wind, metres, value):
    run.edit("sam", weapons={"rifle": {"ammunition": "tracer"}})
    assert pool(run.fire(weapon="rifle", mode=mode, environment={"wind": wind}, distance=metres)) == value


def test_in_melee_only_sight_counts_and_only_if_it_is_unequal(run):
    dim_and_windy = {"light": "dim", "wind": "strong"}
    assert run.slash(environment=dim_and_windy).modifiers("attack") == {
        "sr5.environment.light.dim": "it hinders the target as much",
        "sr5.environment.wind.strong": "only at range",
        "sr5.melee.environment": 0,
    }
    assert pool(run.slash(environment=dim_and_windy, target_environment={"light": "partial"})) == 9
    run.edit("guard", vision=["low_light"])
    assert pool(run.slash(environment=dim_and_windy)) == 9


def test_in_melee_better_eyes_are_never_a_handicap(run):
    run.edit("sam", vision=["thermographic"])
    assert pool(run.slash(environment={"light": "dark"})) == 12

import pytest


def power(field, **fields):
    return field.shoot(**fields).check("power")["value"]


@pytest.mark.parametrize(
    ("at", "sheet", "value"),
    [
        ((10, 26), {}, 2),
        ((10, 26), {"cover": "light"}, 3),
        ((10, 23.3), {}, 2),
        ((10, 23.2), {"depth": 1.1}, 5),
        ((10, 26), {"height": 1}, 2),
        ((10, 26), {"height": 0.9}, 5),
        ((15, 26), {}, 2),
        ((15, 26), {"height": 1.9}, 5),
        ((10, 26), {"width": 0.4, "depth": 0.4, "height": 5}, 5),
        ((10, 26), {"width": 0.6, "depth": 0.4, "height": 5}, 5),
        ((10, 26), {"width": 0.7, "depth": 0.4, "height": 5}, 2),
        ((15.1, 26), {}, 5),
        ((10, 33), {}, 5),
        ((10, 26, 3), {}, 5),
    ],
)
def test_cover_is_under_5_cm_away_crosses_the_line_and_hides_a_third(field, at, sheet, value):
    field.wall(*at, **sheet)
    assert power(field) == value


@pytest.mark.parametrize(("height", "value"), [(9.9, 2), (10, 3)])
def test_height_weakens_cover_from_10_cm(field, height, value):
    field.wall(10, 26)
    field.put("trooper", 10, 10, height)
    assert power(field) == value


def test_the_best_cover_counts_after_weapon_rules_and_height_alone_gives_nothing(field):
    field.wall(10, 27.5, id="hedge", cover="light")
    field.put("trooper", 10, 15, 10)
    assert field.shoot(weapon="shotgun").modifiers("power") == {
        "skirmish.cover": "the weapon has Reduce cover",
        "skirmish.reduce-cover": 0,
        "skirmish.height-advantage": "there is no cover to weaken",
    }
    field.wall(10, 26)
    assert (power(field), power(field, weapon="shotgun")) == (3, 3)
    assert power(field, weapon="launcher", more={"drift": [6, 6]}) == 5


def test_the_log_shows_the_measurement_and_only_the_gm_overrides_it(field):
    field.wall(10, 26)
    field.shoot()
    assert field.lines("ann")[0] == "Trooper measures 17.5 cm to Raider"
    assert "-3 Cover (heavy, wall, over 2.2 cm from the target)" in field.lines("ann")[1]
    assert field.no("shoot", target="raider", weapon="rifle", cover="none", seat="ann") == "skirmish.declared"
    assert power(field, cover="none") == 5


def test_hidden_terrain_counts_for_nothing(field):
    field.wall(10, 26, solid=True, height=9)
    field.do("edit_piece", id="wall", hidden=True)
    assert power(field, seat="ann") == 5

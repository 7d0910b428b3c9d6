import pytest


def test_a_hit_shows_its_steps_and_players_see_only_their_own(table):
    done = table.shoot(23, 7)
    assert done.steps() == [("damage", 7), ("damage", 3), ("armour", -2), ("toughness", -4)]
    assert done.steps("ann") == [("damage", 7), ("damage", 3)]
    assert (table.track("ork", "damage"), done.outcomes("ann")) == (4, ["hit", "wounded"])


@pytest.mark.parametrize(("penetration", "taken"), [(1, 5), (2, 6), (9, 6)])
def test_penetration_is_spent_on_armour_and_never_on_toughness(table, penetration, taken):
    table.edit("kara", weapons={"lasgun": {"penetration": penetration}})
    table.shoot(23, 7)
    assert table.track("ork", "damage") == taken


def test_armour_is_that_of_the_location_and_unnatural_toughness_counts(table):
    table.edit("ork", armour={"head": 0}, unnatural={"toughness": 2})
    table.shoot(30, 7)
    assert table.track("ork", "damage") == 4
    assert table.shoot(43, 5).outcomes() == ["hit", "unharmed"]


def test_degrees_replace_the_lowest_die_once(table):
    table.edit("ork", armour=0, toughness=0)
    done = table.shoot(10, 3, 1, mode="semi")
    assert [step for step in done.steps() if step[0] == "degrees-for-die"] == [("degrees-for-die", 3)]
    assert table.track("ork", "damage") == (3 + 3) + (4 + 3)


def test_degrees_that_would_not_help_replace_nothing(table):
    assert "degrees-for-die" not in dict(table.shoot(23, 4).steps())


def test_a_d5_is_a_d10_halved(table):
    table.edit("kara", weapons={"lasgun": {"damage": "1d5"}})
    assert table.shoot(50, 7).steps()[0] == ("damage", 4)


@pytest.mark.parametrize(
    ("qualities", "faces", "dealt"),
    [
        (["tearing"], [5, 8], 11),
        (["proven(6)"], [2], 9),
        (["primitive(6)"], [9], 9),
        (["scatter"], [7], 7),
        (["melta"], [7], 10),
        (["razor_sharp"], [7], 11),
        (["felling(1)"], [7], 11),
    ],
)
def test_qualities_that_change_the_sum(table, qualities, faces, dealt):
    table.edit("ork", unnatural={"toughness": 2}, toughness=0, armour=2)
    table.arm(*qualities, penetration=1)
    table.shoot(23, *faces)
    assert table.track("ork", "damage") == dealt - 3


def test_melta_and_scatter_are_better_up_close(table):
    table.arm("melta", "scatter", penetration=1)
    done = table.shoot(83, 7, distance=2)
    assert (done.check("attack")["value"], table.track("ork", "damage")) == (90, 9)


@pytest.mark.parametrize(("roll", "dice"), [(63, 1), (53, 2), (33, 3)])
def test_an_accurate_aimed_shot_adds_dice_that_bring_no_fury(table, roll, dice):
    table.arm("accurate")
    table.do("aim", actor="kara")
    done = table.shoot(roll, 7, 10, 10)
    assert (done.check("attack")["value"], done.rolled("damage"), done.rolled("fury")) == (70, dice, 0)


@pytest.mark.parametrize(("house", "penetration", "taken"), [(True, 2, 6), (False, 2, 4), (False, 5, 4)])
def test_mono_adds_two_or_as_published_makes_it_two(melee, house, penetration, taken):
    melee.option("onlywar.mono", house)
    melee.edit("ork", armour=6)
    melee.arm("primitive(7)", weapon="sword", penetration=penetration, upgrades=["Mono-edge"])
    melee.hit(43, 9)
    assert melee.track("ork", "damage") == taken


@pytest.mark.parametrize(("training", "bonus"), [(["las"], 2), ([], 0)])
def test_mighty_shot_needs_training(table, training, bonus):
    table.edit("kara", talents=["mighty_shot"], training=training)
    assert dict(table.shoot(23, 7).steps())["mighty-shot"] == bonus


@pytest.mark.parametrize(("weapon_skill", "half"), [(50, 2), (60, 3)])
def test_strength_and_crushing_blow_add_in_melee(melee, weapon_skill, half):
    melee.edit("kara", talents=["crushing_blow"], weapon_skill=weapon_skill)
    assert melee.hit(53, 7).steps()[:3] == [("damage", 7), ("damage", 3), ("crushing-blow", half)]


@pytest.mark.parametrize(
    ("house", "qualities", "location", "least"),
    [
        (True, [], "head", 9),
        (True, [], "body", 10),
        (False, [], "head", 10),
        (True, ["vengeful(9)"], "head", 8),
        (False, ["vengeful(9)"], "head", 9),
    ],
)
def test_righteous_fury_and_the_head_shot_on_every_face(table, house, qualities, location, least):
    table.option("onlywar.head-shot", house)
    table.edit("ork", wounds=500)
    table.arm(*qualities)
    furious = [
        face for face in range(1, 11) if table.shoot(13, face, location=location, more={"fury": [1]}).rolled("fury")
    ]
    assert furious == list(range(least, 11))


def test_fury_that_would_not_wound_does_one_damage(table):
    table.edit("ork", armour=20)
    assert (table.shoot(23, 10).rolled("fury"), table.track("ork", "damage")) == (0, 1)


def test_fury_has_an_effect_but_adds_no_critical_damage(table):
    table.shoot(23, 10, more={"fury": [1]})
    assert (table.conditions("ork"), table.track("ork", "damage")) == ({"hampered"}, 7)
    table.option("onlywar.righteous-fury.troops", True)
    table.shoot(23, 10)
    assert table.has("ork", "dead")

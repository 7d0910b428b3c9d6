import pytest


@pytest.fixture
def table(table):
    table.do("edit_piece", id="ork", reactions="dodge", sheet={"agility": 60})
    table.edit("kara", ballistic_skill=80, weapons={"autogun": {"semi": 4, "clip": 0}})
    return table


def hits_left(table, mode):
    """After a failed dodge, then after one to five degrees."""
    return [
        table.shoot(10, *[1] * 10, evade=[roll], weapon="autogun", mode=mode).rolled("damage")
        for roll in (61, 60, 50, 40, 30, 20)
    ]


@pytest.mark.parametrize(
    ("mode", "wanted"),
    [("standard", [1, 0, 0, 0, 0, 0]), ("semi", [4, 3, 3, 2, 2, 1]), ("full", [7, 6, 5, 4, 3, 2])],
)
def test_a_dodge_cancels_hits_at_the_rate_that_the_attack_scored_them(table, mode, wanted):
    assert hits_left(table, mode) == wanted


def test_as_published_each_degree_cancels_one(table):
    table.option("onlywar.evasion", False)
    assert hits_left(table, "semi") == [4, 3, 2, 1, 0, 0]


def test_the_last_hits_go_first(table):
    done = table.shoot(49, 9, 9, 9, 9, evade=[50], weapon="autogun", mode="full")
    assert [event["text"] for event in done.events("outcome_told")][-2:] == ["is wounded in the left leg"] * 2


def test_an_untrained_dodge_is_at_minus_20(table):
    table.edit("ork", skills={"dodge": None})
    assert table.shoot(30, 1, evade=[90]).check("evade")["value"] == 40


def test_one_reaction_a_round_and_none_in_ones_own_turn(table):
    table.fight()
    assert [table.shoot(30, 1, evade=[90]).rolled("evade") for _ in range(2)] == [1, 0]
    table.do("end_turn")
    table.do("end_turn")
    assert table.shoot(30, 1, evade=[90]).rolled("evade") == 1
    for _ in range(3):
        table.do("end_turn")
    assert table.view()["combat"]["acting"] == ["ork"]
    assert table.shoot(30, 1, evade=[90]).rolled("evade") == 0


def test_a_player_dodges_a_hidden_shooter_without_learning_of_it(table):
    table.do("edit_piece", id="ork", hidden=True)
    table.do("edit_piece", id="kara", reactions="ask")
    shot = table.shoot(30, actor="ork", target="kara", weapon="shoota")
    dodge = table.do("answer", seat="ann", dice={"evade": [90], "damage": [9]})
    assert dodge.events("check_resolved", "ann")[0]["value"] == 35
    assert "ork" not in str(shot.events(seat="ann") + dodge.events(seat="ann"))
    assert table.view("ann")["pieces"]["kara"]["tracks"]["damage"] == 5


@pytest.fixture
def duel(melee):
    melee.do("edit_piece", id="ork", reactions="parry")
    return melee


@pytest.mark.parametrize(
    ("option", "value", "least"),
    [
        ("onlywar.evasion.parry", "at least", 3),
        ("onlywar.evasion.parry", "more", 4),
        ("onlywar.evasion.parry", "any_pass", 1),
        ("onlywar.evasion", False, 1),
    ],
)
def test_the_degrees_that_parry_a_standard_attack_of_three(duel, option, value, least):
    duel.option(option, value)
    parried = [degrees for degrees in (1, 2, 3, 4) if not duel.hit(33, 1, evade=[50 - 10 * degrees]).rolled("damage")]
    assert parried == list(range(least, 5))


@pytest.mark.parametrize(
    ("qualities", "value"),
    [([], 40), (["balanced"], 50), (["defensive"], 55), (["unbalanced"], 30), (["unwieldy"], 60)],
)
def test_weapon_qualities_modify_a_parry_and_hatred_does_not(duel, qualities, value):
    duel.edit("kara", tags=["human"])
    duel.edit("ork", hatred=["human"], weapons={"sword": {"qualities": qualities}})
    assert duel.hit(33, 1, evade=[95]).check("evade")["value"] == value


def test_a_flexible_weapon_or_a_shot_can_only_be_dodged(duel):
    duel.do("edit_piece", id="ork", reactions="ask")
    assert duel.hit(33).events("prompt_opened")[0]["choices"] == ["dodge", "parry", "decline"]
    duel.do("cancel_prompt")
    duel.arm("flexible", weapon="sword")
    assert duel.hit(33).events("prompt_opened")[0]["choices"] == ["dodge", "decline"]


@pytest.mark.parametrize(("face", "destroyed"), [(25, False), (26, True)])
def test_a_power_field_breaks_what_it_parries(duel, face, destroyed):
    duel.edit("ork", weapons={"sword": {"qualities": ["power_field"]}})
    duel.hit(50, evade=[10], more={"effect": [face]})
    assert duel.has("kara", "destroyed:sword") == destroyed


def test_step_aside_and_a_defensive_stance_each_give_one_more(table):
    table.edit("ork", talents=["step_aside"])
    table.fight("ork", "kara")
    table.do("defensive_stance", actor="ork")
    table.do("end_turn")
    assert [table.shoot(30, 1, evade=[90]).rolled("evade") for _ in range(4)] == [1, 1, 1, 0]


def test_a_guarded_action_trades_attack_for_evasion(table):
    table.fight("ork", "kara")
    table.do("guard", actor="ork")
    assert table.shoot(95, actor="ork", target="kara", weapon="shoota").check("attack")["value"] == 30
    table.do("end_turn")
    assert table.shoot(30, 1, evade=[90]).check("evade")["value"] == 70


@pytest.mark.parametrize(("roll", "first"), [(50, "parry"), (10, "dodge")])
def test_the_default_allows_for_the_degrees_that_a_parry_needs(duel, roll, first):
    duel.do("edit_piece", id="ork", reactions="ask", sheet={"agility": 30})
    assert duel.hit(roll).events("prompt_opened")[0]["default"] == first

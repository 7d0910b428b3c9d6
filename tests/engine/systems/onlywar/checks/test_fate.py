import pytest

from rollwright.replays import verify


@pytest.fixture
def table(table):
    table.edit("kara", fate=3)
    return table


def spend(table, use="reroll", **dice):
    return table.do("spend_fate", seat="ann", actor="kara", use=use, dice=dice)


def cannot(table, use="reroll"):
    return table.refused("spend_fate", seat="ann", actor="kara", use=use).message


def shoot_kara(table, *damage, **fields):
    table.do("edit_piece", id="kara", reactions="dodge")
    return table.shoot(10, *damage, actor="ork", target="kara", weapon="shoota", **fields)


def test_nothing_is_asked_and_a_reroll_turns_a_jam_into_a_hit(table):
    assert not table.shoot(100, modifiers=[{"value": 5, "label": "luck"}]).events("prompt_opened")
    done = spend(table, attack=[53], damage=[7])
    assert (done.check("attack")["value"], table.conditions("kara"), table.track("ork", "damage")) == (55, set(), 4)
    assert (table.track("kara", "fate"), table.track("kara", "ammo:lasgun")) == (2, 59)
    assert "A reroll stands" in cannot(table)
    assert b"retake" not in table.text("ann")


def test_a_rerolled_dodge_takes_back_the_wound_the_worn_cover_and_the_death(table):
    table.edit("kara", wounds=1)
    table.edit("ork", weapons={"shoota": {"damage": "1d10+20"}})
    table.do("add_piece", id="wall", sheet={"kind": "cover", "armour": 2, "full_body": True})
    table.do("take_cover", actor="kara", cover="wall")
    shoot_kara(table, 9, evade=[90])
    assert table.has("kara", "dead")
    spend(table, evade=[20])
    assert (table.state.pieces["kara"].conditions, table.track("kara", "damage"), table.track("wall", "armour")) == (
        {},
        0,
        2,
    )
    assert [verify(table.log(seat)).ok for seat in ("gm", "ann")] == [True, True]


def test_a_reroll_that_fails_again_keeps_the_damage_dice(table):
    shoot_kara(table, 9, evade=[90])
    done = spend(table, evade=[91], damage=[1])
    assert (done.rolled("damage"), done.events("dice_kept")[0]["faces"], table.track("kara", "damage")) == (0, [9], 5)


def test_one_more_degree_can_be_one_more_hit(table):
    table.shoot(33, 7, mode="semi")
    assert spend(table, "degree", damage=[9]).check("attack")["score"] == 3
    assert table.track("ork", "damage") == 4 + 6
    table.shoot(90)
    assert "Only a passed test" in cannot(table, "degree")


def test_it_replaces_a_prompt_that_is_still_open_but_not_one_that_was_answered(table):
    table.do("edit_piece", id="ork", reactions="ask")
    table.shoot(33, mode="semi")
    spend(table, "degree")
    assert [prompt["question"] for prompt in table.view()["prompts"].values()] == ["Dodge the 2 hits from Kara?"]
    table.do("answer", choice="decline")
    assert "play has moved on" in cannot(table)


def test_it_is_too_late_to_reroll_after_another_action_or_wound(table):
    table.shoot(90)
    table.do("aim", actor="kara")
    assert "no fresh result" in cannot(table)
    table.shoot(23, 7)
    table.do("damage", piece="ork", amount=9)
    assert "play has moved on" in cannot(table)


def test_a_reroll_of_pinning_leaves_the_shooters_roll_alone(table):
    table.do(
        "suppress", actor="ork", weapon="shoota", mode="full", targets=["kara"], dice={"pinning": [90], "attack": [95]}
    )
    assert [check["check"] for check in spend(table, pinning=[10]).events("check_resolved")] == ["pinning"]
    assert (table.has("kara", "pinned"), table.has("ork", "jammed:shoota")) == (False, True)


def test_the_other_uses_and_running_out(table):
    table.edit("kara", fate=4)
    for track, value in (("fate", 4), ("damage", 6), ("fatigue", 2)):
        table.do("set_track", piece="kara", track=track, value=value)
    table.give("kara", "stunned")
    for use in ("stun", "fatigue", "heal", "bonus"):
        spend(table, use, healing=[4])
    assert (table.track("kara", "damage"), table.shoot(95).check("attack")["value"], table.conditions("kara")) == (
        2,
        60,
        set(),
    )
    assert "no Fate left" in cannot(table)


def test_a_use_that_would_do_nothing_is_refused(table):
    assert ("is unhurt" in cannot(table, "heal"), table.track("kara", "fate")) == (True, 3)
    assert table.refused("spend_fate", seat="bob", actor="kara", use="bonus").code == "forbidden"


@pytest.mark.parametrize("acted", [False, True])
def test_initiative_counts_as_a_ten_at_once_or_from_the_next_round(table, acted):
    table.do("start_combat", dice={"initiative": [1, 5]})
    if acted:
        table.do("aim", actor="ork")
    spend(table, "initiative")
    assert table.view()["combat"]["acting"] == ["ork" if acted else "kara"]
    table.next_round()
    assert table.view()["combat"]["order"] == ["kara", "ork"]


def test_a_burnt_point_cheats_death_and_never_comes_back(table):
    table.give("kara", "dead")
    table.do("burn_fate", seat="ann", actor="kara")
    assert table.conditions("kara") == {"unconscious"}
    table.do("rest")
    assert table.track("kara", "fate") == 2


@pytest.mark.parametrize(
    "since",
    [
        ("move", {"actor": "ork", "pace": "run"}),
        ("remove_piece", {"id": "ork"}),
        ("set_condition", {"piece": "kara", "condition": "dead", "active": True}),
        ("end_combat", {}),
        ("end_session", {}),
    ],
)
def test_a_miss_cannot_be_rerolled_once_its_pieces_or_scene_change(table, since):
    table.fight()
    table.shoot(90)
    table.do(since[0], **since[1])
    assert "play has moved on" in cannot(table)


def test_a_reroll_is_still_allowed_after_chat_or_the_end_of_a_turn(table):
    table.fight()
    table.shoot(90)
    table.do("roll", seat="bob", expr="1d6")
    table.do("end_turn")
    assert spend(table).check("attack")


def test_after_a_won_contest_it_is_the_missed_blow_that_is_rerolled(table, melee):
    dice = {"stealth": [1], "awareness": [90], "attack": [90]}
    table.do("sneak_attack", actor="kara", target="ork", weapon="sword", dice=dice)
    assert [check["check"] for check in spend(table, attack=[91]).events("check_resolved")] == ["attack"]


def test_seizing_the_initiative_does_not_burn_the_leader_twice(table):
    table.give("ork", "on_fire")
    table.do("start_combat", dice={"initiative": [1, 5]})
    spend(table, "initiative")
    table.do("end_turn")
    assert table.track("ork", "fatigue") == 1


def test_a_second_identical_miss_can_be_rerolled(table):
    for _ in range(2):
        table.shoot(90)
    assert spend(table).check("attack")

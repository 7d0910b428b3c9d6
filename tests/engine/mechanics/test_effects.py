import pytest

from rollwright.engine.state.view import patch


def define(table, *effects, name="Knack", **more):
    return table.do("load", abilities={name: {"text": "So.", "effects": list(effects)} | more})


def damage(table, **fields):
    """The damage before armour, when Kara rolls a 7 with her lasgun."""
    steps = table.shoot(45, 7, **fields).steps()
    return sum(value for rule, value in steps if rule not in ("armour", "toughness"))


@pytest.mark.parametrize(
    ("effect", "total"),
    [
        ({"value": 2}, 12),
        ({"value": "rating"}, 13),
        ({"value": "wounds"}, 60),
        ({"value": {"of": "ballistic_skill_bonus", "divide": 3, "round": "up", "plus": 1}}, 13),
        ({"value": {"of": "score", "times": 5}}, 20),
        ({"set": 8}, 8),
        ({"multiply": 2}, 20),
        ({"divide": 3, "round": "up"}, 4),
        ({"at_most": 9}, 9),
        ({"at_least": 15}, 15),
        ({"at_least": 5}, 10),
        ({"value": 1, "multiply": 2, "at_most": 21}, 21),
        ({"value": 2, "when": {"score": 3}}, 10),
        ({"value": 2, "when": {"target_tags": ["chosen"]}}, 12),
        ({"value": 2, "when": {"within": 60, "using": ["energy"]}}, 12),
        ({"value": 2, "when": {"abilities": ["Reliable"]}}, 12),
        ({"value": 2, "when": {"target_abilities": ["Fearless"]}}, 10),
    ],
)
def test_what_an_effect_can_do_to_damage(table, effect, total):
    table.edit("kara", talents=["Knack (Orks) 3"])
    define(table, {"check": "damage"} | effect)
    assert damage(table) == total


def test_an_effect_can_cancel_another_rules_modifier_once(table):
    define(table, *[{"check": "attack", "cancels": ["onlywar.range"], "when": {"range": ["long"]}}] * 2)
    table.edit("kara", traits=["knack"])
    assert [table.shoot(90, distance=each).check("attack")["value"] for each in (250, 10)] == [50, 60]


def test_armour_penetration_and_initiative_are_explained(table):
    define(table, {"check": ["armour", "penetration", "initiative"], "value": "rating"})
    table.edit("kara", gear=["Knack 1"])
    table.edit("ork", gear=["Knack 3"])
    steps = [(each["label"], each["value"]) for each in table.shoot(45, 7).events("damage_stepped")[2:5]]
    assert steps == [("penetration 1", 0), ("armour 5", 0), ("5 less penetration 1", -4)]
    table.fight()
    assert "Kara has +1 to initiative (Knack)" in table.lines("ann")
    assert table.state.pieces["kara"].facts["initiative"].value == 14


def test_a_suppressed_effect_is_listed_with_its_reason(table):
    effect = {"check": ["attack", "damage"], "value": 5}
    table.do("load", abilities={"a": {"text": "So.", "effects": [effect], "needs": ["Fearless"]}})
    define(table, effect | {"unless": {"target_tags": ["ork"]}}, name="b")
    define(table, effect, name="c")
    table.edit("kara", traits=["a", "b"], talents=["c"], training=[])
    done = table.shoot(15, 7)
    reasons = [done.modifiers("attack")[f"house.{each}"] for each in "abc"]
    assert reasons == [
        "needs Fearless",
        "its exception applies",
        "not trained in this weapon (onlywar.talent-training)",
    ]
    assert [each["label"] for each in done.events("damage_stepped") if each["rule"].startswith("house.")] == reasons


def test_an_ability_counts_once_with_its_highest_rating(table):
    define(table, {"check": "any", "value": "rating"}, aliases=["Flair"])
    table.edit("kara", talents=["Knack 2", "flair (4)"], gear=["KNACK"])
    assert (table.shoot(90).modifiers("attack")["house.knack"], damage(table)) == (4, 10)


def test_an_opponents_ability_changes_the_attack_but_not_the_players_preview_of_secrets(table):
    define(table, {"check": ["attack", "damage"], "value": -3, "opponent": True})
    table.edit("ork", traits=["Knack"])
    done = table.shoot(20, 7)
    assert (done.check("attack")["value"], ("knack", -3) in done.steps()) == (47, True)
    assert ("knack", -3) not in done.steps("ann")


def test_a_granted_ability_lasts_while_its_condition_holds(table):
    define(table, {"grant": ["Fearless", "Knack"], "when": {"conditions": ["berserk"]}})
    table.edit("kara", talents=["Knack"])
    assert table.do("fear", actor="kara", rating=1, dice={"fear": [1]}).rolled("fear") == 1
    table.give("kara", "berserk")
    assert table.do("fear", actor="kara", rating=1).rolled("fear") == 0


def test_a_judgement_ability_applies_only_when_it_is_called_on(table):
    define(table, {"check": ["attack", "damage"], "value": 5, "judgement": True})
    assert "no ability to call on" in table.cannot_shoot(using_abilities=["Knack"]).message
    table.edit("kara", talents=["Knack"])
    assert table.shoot(90).modifiers("attack")["house.knack"] == "it was not called on"
    table.do("edit_piece", id="ork", reactions="ask")
    assert table.shoot(45, seat="ann", using_abilities="knack").check("attack")["value"] == 55
    assert ("knack", 5) in table.do("answer", choice="decline", dice={"damage": [7]}).steps()


def test_a_player_cannot_call_on_another_pieces_ability(table):
    define(table, {"check": "evade", "value": -5, "judgement": True})
    table.edit("ork", talents=["Knack"])
    assert "there are none" in table.cannot_shoot(seat="ann", using_abilities=["Knack"]).message


def test_a_tables_own_ability_replaces_a_bundled_one_until_it_is_switched_off(table):
    table.edit("kara", talents=["Mighty Shot"])
    define(table, {"check": "damage", "value": 7}, name="mighty-shot")
    assert damage(table) == 17
    table.option("house.mighty_shot", False)
    assert damage(table) == 12


def test_defining_a_name_takes_it_off_the_unapplied_list(table):
    table.edit("kara", talents=["Knack"])
    table.edit("ork", talents=["Knack"])
    before = table.state
    define(table, {"check": "attack", "value": 1})
    changes = patch(before, table.state, "ann", table.table.system)
    assert [(each["path"], each["value"]) for each in changes if "pieces" in each["path"]] == [
        ("/pieces/kara/unapplied", [])
    ]
    table.do("undo")
    assert table.view()["pieces"]["ork"]["unapplied"] == ["knack"]


def test_a_name_that_a_house_rule_asks_about_is_read(table):
    table.edit("kara", gear=["Lucky Coin"])
    table.do("add_rule", id="luck", text="So.", check="attack", value=1, when={"abilities": ["lucky coin"]})
    assert (table.view()["pieces"]["kara"]["unapplied"], table.shoot(90).check("attack")["value"]) == ([], 51)


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ({"check": "damag", "value": 1}, "effects.0.check: no check 'damag'; did you mean 'damage'?"),
        ({"check": "damage"}, "give a `check` and a `value`"),
        ({"check": "damage", "value": "ratng"}, "did you mean 'rating'?"),
        ({"check": "damage", "cancels": ["onlywar.rang"]}, "did you mean 'onlywar.range'?"),
        ({"check": "damage", "value": 1, "grant": ["x"]}, "`grant` needs an effect of its own"),
        ({"check": "damage", "divide": 0}, "divide: expected int >= 1"),
    ],
)
def test_an_effect_that_cannot_work_is_refused(table, effect, message):
    assert message in table.refused("load", abilities={"a": {"text": "So.", "effects": [effect]}}).message


def test_repeated_multiplying_cannot_overflow_the_log(table):
    define(table, *[{"check": ["damage", "initiative"], "multiply": 10**9}] * 20)
    table.edit("kara", talents=["Knack"])
    assert (bool(table.fight()), damage(table)) == (True, 10**9)


def test_only_the_abilities_that_a_piece_has_are_indexed(table):
    many = {f"a{n}x": {"text": "So.", "effects": [{"check": "attack", "value": 1}]} for n in range(300)}
    table.do("load", abilities=many)
    held = table.table.system.ability_book(table.state).held((("talents", ("a7x",)),))
    assert [each.definition.rule for each, _ in held.affecting("attack")] == ["house.a7x"]

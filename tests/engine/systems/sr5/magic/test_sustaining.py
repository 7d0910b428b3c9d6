import pytest


def pool(run, actor, **fields):
    return run.do("test", actor=actor, **fields).check("test")["value"]


def test_increase_reflexes(magic):
    magic.edit("mia", magic=4)
    done = magic.cast("increase_reflexes", 4, hits=5, drain=0, target="guard")
    assert (done.check("cast")["score"], magic.boxes("mia")) == (4, (0, 4))
    assert magic.do("test", actor="mia", attribute="body").modifiers("test")["sr5.magic.sustaining"] == -2
    magic.do("start_combat", pieces=["guard"], dice={"initiative": [1, 2, 3]})
    assert magic.track("guard", "initiative") == 12 + 6


def test_the_initiative_score_changes_as_the_spell_starts_and_ends(magic):
    magic.do("start_combat", pieces=["mia"], dice={"initiative": [4]})
    magic.cast("increase_reflexes", 3, faces={"initiative": [5]})
    assert magic.track("mia", "initiative") == 10 + 3 + 5
    magic.do("drop_spell", actor="mia", dice={"initiative": [2]})
    assert magic.track("mia", "initiative") == 18 - 3 - 2


def test_armour_and_combat_sense_add_their_hits(magic):
    magic.cast("armor", 4, hits=4, target="guard")
    magic.cast("combat_sense", 4, hits=2, target="guard")
    done = magic.fire(3, 0)
    assert (done.check("defence")["value"], done.check("soak")["value"]) == (10, 19)


def test_an_attribute_needs_enough_force_and_gains_at_most_4(magic):
    magic.edit("sam", essence=4.5)
    assert magic.refused("cast", actor="mia", spell="increase_agility", force=5, target="sam").rule == "sr5.magic.boost"
    assert magic.cast("increase_agility", 6, hits=5, target="sam").modifiers("cast") == {"sr5.magic.essence": -1}
    assert pool(magic, "sam", skill="pistols") == 16


@pytest.mark.parametrize(("force", "dice"), [(3, 3), (4, 1)])
def test_focused_concentration_holds_one_weak_spell_for_free(magic, force, dice):
    magic.edit("mia", qualities=["Focused Concentration 3"])
    magic.cast("armor", force)
    assert pool(magic, "mia", attribute="body") == dice


@pytest.mark.parametrize(
    "command",
    [
        {"type": "drop_spell", "actor": "mia", "spell": "armor"},
        {"type": "damage", "piece": "mia", "amount": 11, "damage_type": "stun", "soak": False},
        {"type": "set_condition", "piece": "mia", "condition": "unconscious", "active": True},
        {"type": "remove_piece", "id": "mia"},
        {"type": "rest"},
        {"type": "undo"},
    ],
)
def test_what_ends_a_spell(magic, command):
    magic.cast("armor", 4, target="guard")
    assert magic.has("guard", "spell:armor")
    magic.do(command["type"], **command)
    assert (magic.has("guard", "spell:armor"), magic.fire(3, 0).check("soak")["value"]) == (False, 15)


@pytest.mark.parametrize(("hits", "dice"), [(2, 6), (3, 12)])
def test_an_invisible_target_is_shot_blind_unless_the_spell_is_seen_through(magic, hits, dice):
    magic.cast("improved_invisibility", 3, target="guard")
    magic.roll("see_through", {"resist": hits}, actor="sam", target="guard")
    assert magic.fire().check("attack")["value"] == dice
    assert magic.refused("see_through", seat="ann", actor="sam", target="guard").rule == "sr5.magic.invisibility"


def test_the_gms_own_invisible_condition_changes_no_roll(run):
    run.give("guard", "invisible")
    assert run.fire().check("attack")["value"] == 12

import pytest

from rollwright.replays import verify


def test_a_manabolt_does_its_net_hits_and_its_drain_is_physical_above_magic(magic):
    done = magic.cast("manabolt", 7, hits=6, defence=2, drain=3, target="guard")
    assert [done.check(each)["value"] for each in ("cast", "defence", "drain")] == [11, 3, 9]
    assert (magic.boxes("guard"), magic.boxes("mia"), done.rolled("soak")) == ((4, 0), (1, 0), 0)


def test_a_physical_direct_spell_is_resisted_with_body_and_no_wound_modifier(magic):
    magic.set("guard", stun=6)
    done = magic.cast("powerbolt", 4, defence=3, target="guard")
    assert (done.check("defence")["value"], magic.track("guard", "physical")) == (4, 0)


def test_an_indirect_spell_is_dodged_and_soaked_like_a_shot(magic):
    done = magic.cast("lightning_bolt", 6, hits=4, defence=1, soak=2, target="guard", cover=40)
    assert (done.check("defence")["value"], done.check("soak")["value"]) == (10, 10)
    assert (magic.boxes("guard"), magic.has("guard", "shocked")) == ((7, 0), True)


def test_a_reckless_fireball(magic):
    magic.edit("mia", magic=6)
    magic.edit("guard", body=3)
    magic.place(mia=[0, 0], guard=[26, 0], sam=[27, 0])
    done = magic.cast("fireball", 6, hits=5, soak=3, drain=4, point=[20, 0], reckless=True)
    assert (done.check("soak")["value"], done.rolled("defence"), done.check("drain")["needs"]) == (9, 0, 8)
    assert [magic.boxes(each) for each in ("guard", "sam", "mia")] == [(5, 0), (0, 0), (0, 4)]


def test_a_fireball_with_too_few_hits_scatters_and_does_only_its_force(magic):
    magic.place(mia=[0, 0], guard=[20, 0], sam=[27, 0])
    magic.cast("fireball", 3, hits=1, target="guard", faces={"scatter": [4, 4], "direction": [3, 4]})
    assert (magic.boxes("guard"), magic.boxes("sam")) == ((0, 0), (3, 0))


def test_a_direct_area_spell_catches_friends_but_nobody_who_is_hidden(magic):
    magic.do("add_piece", id="spy", sheet={}, hidden=True, at=[20, 1])
    magic.place(mia=[0, 0], guard=[20, 0], sam=[22, 0])
    magic.cast("stunball", 4, point=[20, 0])
    assert [magic.track(each, "stun") for each in ("guard", "sam", "spy", "mia")] == [3, 3, 0, 0]


def test_a_hidden_piece_in_a_fireball_is_hurt_without_the_caster_being_told(magic):
    magic.do("add_piece", id="spy", sheet={}, hidden=True, at=[20, 1])
    magic.cast("fireball", 4, point=[20, 0], seat="bob")
    assert magic.track("spy", "physical") >= 4 - 3  # The spy's three soak dice are not Bob's to enter.
    assert b"spy" not in magic.text("bob")


@pytest.mark.parametrize(("fields", "hits"), [({}, 2), ({"reagents": 5}, 5), ({"edge": True}, 6)])
def test_the_limit_is_the_force_or_the_reagents(magic, fields, hits):
    assert magic.cast("manabolt", 2, hits=6, target="guard", **fields).check("cast")["score"] == hits


def test_several_spells_split_the_pool_before_its_modifiers_and_each_has_its_drain(magic):
    magic.set("mia", stun=3)
    checks = magic.cast("manabolt", 3, hits=0, targets=["guard", "sam"]).events("check_resolved")
    assert [(each["check"], each["value"]) for each in checks] == [("cast", 5), ("cast", 4), ("drain", 9), ("drain", 9)]


def test_only_a_reckless_spell_leaves_a_simple_action(magic):
    magic.do("start_combat", pieces=["mia"])
    magic.cast("armor", 2, reckless=True, seat="bob")
    assert magic.refused("cast", seat="bob", actor="mia", spell="armor", force=2).rule == "sr5.actions"
    assert magic.do("aim", seat="bob", actor="mia").events("condition_gained")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"force": 11}, "twice Magic"),
        ({"spell": "clout"}, "does not know Clout"),
        ({"spell": "manablot"}, "did you mean 'manabolt'"),
        ({"target": None}, "say who Manabolt is cast at"),
        ({"point": [1, 1]}, "has no area"),
        ({"target": "mia"}, "cannot attack themselves"),
        ({"hasten": 1}, "cannot be hastened"),
        ({"target": None, "targets": ["guard"] * 6}, "more spells at once than their Magic"),
        ({"actor": "sam", "seat": "ann"}, "needs Magic and the Spellcasting skill"),
    ],
)
def test_refusals(magic, fields, message):
    usual = {"seat": "bob", "actor": "mia", "spell": "manabolt", "force": 4, "target": "guard"}
    assert message in magic.refused("cast", **usual | fields).message


def test_a_second_chance_changes_the_damage_and_the_kind_of_drain(magic):
    magic.cast("manabolt", 7, hits=3, drain=0, target="guard")
    magic.roll("spend_edge", {"cast": 3}, actor="mia")
    assert (magic.boxes("guard"), magic.boxes("mia"), verify(magic.log()).ok) == ((6, 0), (4, 0), True)


def test_a_table_can_add_its_own_spell(magic):
    magic.edit("mia", spells=["Acid Stream"])
    assert magic.view()["pieces"]["mia"]["unapplied"] == ["Acid Stream"]
    magic.do("load", data={"spells": {"Acid Stream": {"kind": "indirect", "drain": -3}}})
    done = magic.cast("Acid Stream", 6, target="guard", seat="bob")
    assert (magic.boxes("guard"), done.check("drain")["needs"]) == ((9, 0), 3)
    assert magic.view()["pieces"]["mia"]["unapplied"] == []


def test_a_spell_that_makes_no_sense_is_refused(magic):
    refusal = magic.refused("load", data={"spells": {"odd": {"kind": "heal", "area": True}}})
    assert "can have an area" in refusal.message

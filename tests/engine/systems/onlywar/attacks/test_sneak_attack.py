import pytest


def sneak(table, stealth=5, awareness=90, attack=50):
    dice = {
        "stealth": [stealth],
        "awareness": [awareness],
        "attack": [attack],
        "damage": [7],
        "fury": [1],
        "endure": [1],
    }
    return table.do("sneak_attack", seat="ann", actor="kara", target="ork", weapon="sword", location="head", dice=dice)


@pytest.mark.parametrize(("tier", "dead"), [("troop", True), ("elite", False), ("master", False), ("pc", False)])
def test_a_troop_dies_and_the_rest_take_damage_with_fury(melee, tier, dead):
    melee.do("edit_piece", id="ork", reactions="auto", sheet={"tier": tier})
    done = sneak(melee)
    assert (done.check("attack")["value"], done.rolled("evade"), done.rolled("fury")) == (70, 0, 1)
    assert (melee.has("ork", "dead"), melee.track("ork", "damage")) == (dead, 4)


@pytest.mark.parametrize("rolls", [{"stealth": 90}, {"stealth": 15, "awareness": 6}, {"attack": 71}])
def test_being_noticed_or_missing_does_nothing(melee, rolls):
    assert (sneak(melee, **rolls).rolled("damage"), melee.has("ork", "dead")) == (0, False)


@pytest.mark.parametrize("choice", ["kill", "spare"])
def test_the_gm_may_spare_a_troop_with_unnatural_toughness(melee, choice):
    melee.do("remove_piece", id="ork")
    melee.do("add_piece", id="ork", sheet="ork_boy")
    sneak(melee)
    assert melee.refused("answer", seat="ann", choice="kill").code == "invalid"
    melee.do("answer", choice=choice)
    assert melee.has("ork", "dead") == (choice == "kill")


def test_as_published_it_is_a_standard_attack_on_the_unaware(melee):
    melee.option("onlywar.sneak-attack", False)
    done = sneak(melee)
    assert (done.check("attack")["value"], done.rolled("fury"), melee.has("ork", "dead")) == (80, 0, False)


def test_in_combat_it_reaches_a_full_move_and_not_out_of_a_melee(melee):
    melee.edit("ork", tier="elite")
    melee.do("edit_piece", id="kara", at=[0, 0])
    melee.do("edit_piece", id="ork", at=[9, 0])
    melee.fight()
    creep = {"seat": "ann", "actor": "kara", "target": "ork", "weapon": "sword"}
    assert melee.refused("sneak_attack", **creep).rule == "onlywar.movement"
    melee.do("edit_piece", id="ork", at=[8, 0])
    assert sneak(melee).events("piece_moved")[0]["at"] == [7, 0]
    melee.next_round()
    assert melee.refused("sneak_attack", **creep).rule == "onlywar.engaged"

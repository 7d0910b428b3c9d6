def test_heal_clears_a_box_for_each_hit_and_the_rest_need_rest(magic):
    magic.set("sam", physical=5, stun=2)
    magic.cast("heal", 4, target="sam")
    assert magic.boxes("sam") == (2, 2)
    assert magic.refused("cast", actor="mia", spell="heal", force=4, target="sam").rule == "sr5.magic.heal"
    magic.do("damage", piece="sam", amount=1, soak=False)
    magic.cast("heal", 4, target="sam")
    assert magic.boxes("sam") == (2, 2)


def test_in_combat_heal_is_sustained_for_its_force_less_the_hits_spent_on_haste(magic):
    magic.set("sam", physical=5)
    magic.do("start_combat", pieces=["mia"])
    magic.cast("heal", 4, hits=4, hasten=2, target="sam")
    magic.next_round()
    assert (magic.track("sam", "physical"), magic.has("mia", "sustaining:heal")) == (5, True)
    magic.next_round()
    assert (magic.track("sam", "physical"), magic.has("mia", "sustaining:heal")) == (3, False)


def test_stabilize_needs_a_force_of_at_least_the_overflow(magic):
    magic.do("damage", piece="sam", amount=13, soak=False)
    assert magic.refused("cast", actor="mia", spell="stabilize", force=2, target="sam").rule == "sr5.magic.stabilise"
    magic.cast("stabilize", 3, target="sam")
    assert (magic.has("sam", "dying"), magic.track("sam", "overflow")) == (False, 3)


def test_a_quick_healer_is_easier_to_heal_and_magic_resistance_cancels_hits(magic):
    magic.edit("sam", qualities=["Quick Healer", "Magic Resistance 2"])
    magic.set("sam", physical=5)
    done = magic.cast("heal", 4, target="sam", faces={"opposition": [5, 2]})
    assert (done.check("cast")["value"], magic.track("sam", "physical")) == (13, 3)


def test_a_players_roll_takes_nothing_from_a_closed_sheet(magic):
    magic.edit("guard", essence=2)
    magic.set("guard", physical=3)
    done = magic.cast("heal", 4, target="guard", seat="bob")
    assert (done.check("cast")["value"], "withheld" in done.outcomes(), "withheld" in done.outcomes("bob")) == (
        11,
        True,
        False,
    )


def test_a_touch_spell_needs_reach(magic):
    magic.place(mia=[0, 0], sam=[9, 0])
    refusal = magic.refused("cast", seat="bob", actor="mia", spell="combat_sense", force=3, target="sam")
    assert refusal.rule == "sr5.melee.range"

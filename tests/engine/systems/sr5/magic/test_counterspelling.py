import pytest

from tests.engine.systems.sr5.conftest import MAGE


@pytest.fixture
def duel(magic):
    magic.do("add_piece", id="witch", sheet=MAGE, reactions="never")
    return magic


def spell_defence(run, spell="manabolt", check="defence"):
    done = run.cast(spell, 3, defence=3, soak=9, actor="witch", target="sam")
    return done.modifiers(check).get("sr5.magic.spell-defence", 0)


@pytest.mark.parametrize(
    ("spell", "check"), [("manabolt", "defence"), ("flamethrower", "defence"), ("fireball", "soak")]
)
def test_spell_defence_adds_to_the_roll_against_each_kind_of_spell(duel, spell, check):
    duel.do("counterspell", actor="mia", targets=["sam"])
    assert spell_defence(duel, spell, check) == 4


def test_the_dice_run_out_and_come_back_each_combat_turn(duel):
    duel.do("start_combat", pieces=["witch", "mia"], dice={"initiative": [4, 3]})
    score = duel.track("mia", "initiative")
    duel.do("counterspell", seat="bob", actor="mia", targets=["sam"], per_spell=3)
    assert duel.track("mia", "initiative") == score - 5
    assert [spell_defence(duel) for _ in range(3)] == [3, 1, 0]
    duel.next_round()
    assert spell_defence(duel) == 3


def test_spell_defence_can_be_stopped_and_covers_no_more_than_magic(duel):
    duel.do("counterspell", actor="mia", targets=["sam"])
    duel.do("counterspell", actor="mia", per_spell=0)
    assert spell_defence(duel) == 0
    duel.edit("mia", magic=1)
    assert duel.refused("counterspell", actor="mia", targets=["sam", "mia"]).rule == "sr5.magic.spell-defence"


@pytest.mark.parametrize(("hits", "armour"), [(1, 3), (3, 1), (4, None)])
def test_each_net_hit_of_dispelling_takes_a_hit_from_the_spell(duel, hits, armour):
    duel.cast("armor", 6, actor="witch", target="guard")
    done = duel.roll(
        "dispel", {"dispel": hits, "opposition": 1, "drain": 1}, actor="mia", target="guard", spell="armor"
    )
    assert (done.rolled("opposition"), duel.boxes("mia")) == (11, (3, 0))
    assert duel.fire(3, 0).modifiers("soak").get("sr5.magic.boost") == armour

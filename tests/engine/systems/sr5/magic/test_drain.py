import pytest


@pytest.mark.parametrize(("sheet", "pool"), [({}, 9), ({"tradition": "shamanic"}, 7), ({"drain_attribute": "INT"}, 8)])
def test_the_tradition_decides_the_pool(magic, sheet, pool):
    magic.edit("mia", **sheet)
    assert magic.cast("armor", 3).check("drain")["value"] == pool


def test_drain_is_at_least_2_and_ignores_wounds_and_sustained_spells(magic):
    magic.set("mia", physical=6)
    magic.cast("armor", 1)
    done = magic.cast("manabolt", 1, drain=0, target="guard")
    assert (done.check("drain")["value"], magic.track("mia", "stun")) == (9, 2)


def test_drain_never_knocks_down(magic):
    magic.cast("manabolt", 10, drain=0, target="guard", reckless=True)
    assert (magic.track("mia", "stun"), magic.has("mia", "prone")) == (10, False)


def test_the_spell_works_even_if_the_drain_fells_the_caster(magic):
    magic.set("mia", stun=10)
    magic.cast("manabolt", 5, drain=0, target="guard")
    assert (magic.track("guard", "physical"), magic.has("mia", "unconscious")) == (3, True)


def test_edge_can_be_spent_on_the_drain(magic):
    magic.cast("manabolt", 8, drain=1, target="guard")
    magic.roll("spend_edge", {"drain": 3}, actor="mia", check="drain")
    assert (magic.boxes("mia"), magic.boxes("guard")) == ((0, 1), (3, 0))


def test_only_rest_heals_drain(magic):
    magic.edit("mia", skills={"first_aid": 3}, gear=["Medkit 3"])
    magic.cast("manabolt", 7, hits=6, drain=0, target="guard")
    assert magic.refused("cast", actor="mia", spell="heal", force=4).rule == "sr5.magic.heal"
    assert magic.refused("first_aid", actor="mia").rule == "sr5.first-aid"
    magic.roll("recover", {"recovery": 4}, actor="mia", days=1)
    assert magic.boxes("mia") == (0, 0)

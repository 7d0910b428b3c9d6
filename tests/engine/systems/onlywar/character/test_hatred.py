import pytest


@pytest.mark.parametrize(("hatred", "wanted"), [(["ork"], 10), (["Orks"], 10), (["eldar"], None)])
def test_hatred_helps_against_the_hated(table, hatred, wanted):
    table.edit("kara", hatred=hatred)
    assert table.shoot(95).modifiers("attack").get("onlywar.hatred") == wanted


def test_without_training_it_is_listed_and_does_not_count(table):
    table.edit("kara", hatred=["ork"], training=[])
    done = table.shoot(95)
    assert "not trained" in done.modifiers("attack")["onlywar.hatred"]
    assert done.check("attack")["value"] == 30
    table.option("onlywar.talent-training", False)
    assert table.shoot(95).check("attack")["value"] == 40


def test_as_published_it_is_for_melee_only(table):
    table.edit("kara", hatred=["ork"])
    table.option("onlywar.hatred", False)
    assert table.shoot(95).modifiers("attack")["onlywar.hatred.published"] == "only in melee"

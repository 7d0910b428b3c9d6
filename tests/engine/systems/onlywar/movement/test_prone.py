import pytest


@pytest.mark.parametrize(("house", "wanted"), [(True, [60, 40, 60, 90, 70, 15]), (False, [50, 40, 30, 70, 60, 15])])
def test_the_modifiers_for_being_prone(melee, house, wanted):
    melee.option("onlywar.prone", house)
    melee.do("fall_prone", actor="kara")
    at_kara = {"actor": "ork", "target": "kara"}
    attacks = [
        melee.shoot(95),
        melee.hit(95),
        melee.shoot(95, weapon="shoota", **at_kara),
        melee.shoot(95, weapon="shoota", distance=2, **at_kara),
        melee.hit(95, **at_kara),
    ]
    melee.do("edit_piece", id="kara", reactions="dodge")
    dodge = melee.hit(10, evade=[5], **at_kara).check("evade")
    assert [done.check("attack")["value"] for done in attacks] + [dodge["value"]] == wanted


def test_falling_is_free_and_standing_a_half_action(table):
    table.fight()
    for command in ("fall_prone", "stand", "aim", "fall_prone"):
        table.do(command, seat="ann", actor="kara")
    assert table.refused("stand", seat="ann", actor="kara").rule == "onlywar.actions"

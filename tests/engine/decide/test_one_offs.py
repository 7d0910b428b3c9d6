import pytest

FALL = {"value": 5, "label": "a fall"}


@pytest.mark.parametrize(
    ("fields", "modifier", "taken"),
    [
        ({}, {}, 9),
        ({"soak": False}, {}, 15),
        ({}, {"check": "penetration"}, 6),
        ({}, {"check": "armour", "value": 3}, 1),
        ({"amount": 1}, {"value": -5}, 0),
    ],
)
def test_a_modifier_to_the_gms_damage_counts(table, fields, modifier, taken):
    table.do("damage", piece="ork", modifiers=[FALL | modifier], **{"amount": 10} | fields)
    assert table.track("ork", "damage") == taken


def test_it_counts_against_cover_too(table):
    table.do("add_piece", id="bags", sheet="sandbags")
    table.do("damage", piece="bags", amount=1, modifiers=[FALL])
    assert table.track("bags", "armour") == 2


def test_one_that_cannot_count_is_refused(table):
    armour = [FALL | {"check": "armour"}]
    assert "no check 'armour'" in table.refused("damage", piece="ork", amount=1, soak=False, modifiers=armour).message
    assert "ork does not roll attack" in table.cannot_shoot(modifiers=[FALL | {"piece": "ork"}]).message
    table.do("add_piece", id="grot", sheet={})
    burst = {"actor": "kara", "weapon": "lasgun", "mode": "semi", "targets": ["ork"]}
    refusal = table.refused("suppress", modifiers=[FALL | {"check": "pinning", "piece": "grot"}], **burst)
    assert "grot takes no part" in refusal.message


def test_a_hidden_piece_cannot_be_named(table):
    table.do("add_piece", id="spy", sheet={}, hidden=True)
    messages = {
        table.cannot_shoot(seat="ann", modifiers=[FALL | {"check": "evade", "piece": each}]).message.replace(each, "")
        for each in ("spy", "zzz")
    }
    assert len(messages) == 1


def test_a_modifier_can_be_for_one_member_of_a_group(table):
    table.do("add_piece", id="mob", count=2, sheet={})
    done = table.do("test", actor="mob", skill="Dodge", modifiers=[FALL | {"piece": "mob2"}])
    assert [each["value"] for each in done.events("check_resolved")] == [10, 15]


def test_initiative_takes_one_too(table):
    table.do("start_combat", modifiers=[FALL | {"piece": "kara"}], dice={"initiative": [1, 1]})
    assert [table.state.pieces[each].facts["initiative"].value for each in ("kara", "ork")] == [9, 5]

import pytest

CLEAN = {
    "ballistic_skill": 45, "willpower": 38, "tier": "elite", "armour": {"left_arm": 2}, "unnatural": {"toughness": 2},
    "skills": {"dodge": 10}, "talents": ["rapid_reload", "true_grit"],
    "weapons": {"gun": {"category": "basic", "damage": "1d10+3", "damage_type": "energy", "penetration": 2,
                        "single": False, "qualities": ["twin_linked", "blast(3)"]}},
}  # fmt: skip
TYPED = {
    "BS": "45", "Will Power": 38, "Tier": " Elite", "Armor": {"Left Arm": 2}, "unnatural": {"T": 2},
    "Skills": {"Dodge": "+10"}, "talents": "Rapid Reload, True-Grit",
    "Weapons": {"gun": {"Class": "Basic", "Damage": "1D10 + 3", "Type": "E", "Pen": 2, "single": "no",
                        "qualities": ["Twin-Linked", "Blast (3)"]}},
}  # fmt: skip


def test_a_loosely_typed_sheet_is_normalized(table):
    for key, sheet in (("clean", CLEAN), ("typed", TYPED)):
        table.do("add_piece", id=key, sheet=sheet)
    assert table.state.pieces["typed"].sheet == table.state.pieces["clean"].sheet


def test_an_edit_in_another_spelling_replaces_the_value(table):
    table.edit("kara", **{"Ballistic Skill": 50, "skills": {"Dodge": 20}})
    assert [table.state.pieces["kara"].sheet[key] for key in ("ballistic_skill", "skills")] == [50, {"dodge": 20}]


@pytest.mark.parametrize("quality", ["blast_3", "Blast 3", {"blast": 3}])
def test_a_rated_quality_can_be_typed_in_several_ways(table, quality):
    table.arm(quality)
    assert table.state.pieces["kara"].sheet["weapons"]["lasgun"]["qualities"] == ["blast(3)"]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"BS": 1, "ballistic_skill": 2}, "ballistic_skill is given twice"),
        ({"weapons": {"lasgun": {"qualities": ["blast"]}}}, "blast needs a rating"),
        ({"weapons": {"lasgun": {"range": "far"}}}, "sheet.weapons.lasgun.range: expected int, got 'far'"),
    ],
)
def test_an_ambiguous_value_is_refused_and_its_field_is_named(table, sheet, message):
    assert message in table.refused("edit_piece", id="kara", sheet=sheet).message


def test_commands_are_normalized_too(table):
    assert table.do("test", actor="kara", characteristic="BS", modifier="+10").check("test")["value"] == 50

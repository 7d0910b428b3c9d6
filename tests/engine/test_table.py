import pytest

from rollwright.engine import Refusal
from rollwright.engine.table import Request

ROLL = {"type": "roll", "expr": "1d6"}


def nested(depth):
    return {"a": nested(depth - 1)} if depth else {}


def test_a_seats_last_1000_commands_are_remembered(table):
    seqs = [table.submit(Request("ann", str(number), ROLL)).entry.seq for number in range(1100)]
    assert [table.table.earlier_seq(Request("ann", str(n), ROLL, cut="ab")) for n in range(100, 1100)] == seqs[100:]
    assert table.table.earlier_seq(Request("ann", "0", ROLL)) is None
    assert table.table.earlier_seq(Request("bob", "500", ROLL)) is None
    with pytest.raises(Refusal, match="different command"):
        table.table.earlier_seq(Request("ann", "500", ROLL | {"expr": "2d6"}))


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("add_piece", {"id": "x", "sheet": {}}),
        ("edit_piece", {"id": "kara", "sheet": {"wounds": 99}}),
        ("edit_piece", {"id": "ork", "reactions": "never"}),
        ("remove_piece", {"id": "kara"}),
        ("set_track", {"piece": "kara", "track": "damage", "value": 0}),
        ("set_condition", {"piece": "kara", "condition": "x", "active": False}),
        ("set_option", {"option": "core.open-table", "value": True}),
        ("add_seat", {"player": "cy"}),
        ("aim", {"actor": "ork"}),
        ("cancel_prompt", {}),
        ("start_combat", {}),
        ("end_combat", {}),
        ("start_session", {}),
        ("end_session", {}),
    ],
)
def test_what_a_player_may_not_do(table, kind, fields):
    assert table.refused(kind, seat="ann", **fields).code == "forbidden"


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("create_table", {"players": [], "options": {}, "seeded": False}, "invalid"),
        ("roll", {"expr": "1d6", "cut": "xyz"}, "invalid"),
        ("roll", {"expr": "1d6", "seat": "nobody"}, "invalid"),
        ("roll", {"expr": "1d6", "label": "\ud800"}, "invalid"),
        ("roll", {"expr": "1d6", "label": "x" * 300_000}, "too_large"),
        ("set_track", {"piece": "kara", "track": "x", "value": 2**60}, "invalid"),
        ("set_track", {"piece": "kara", "track": "x", "value": 1.5}, "invalid"),
        ("add_piece", {"id": "x", "sheet": nested(40)}, "too_large"),
        (
            "add_piece",
            {"id": "x", "sheet": dict.fromkeys(("tags", "hatred", "talents", "training"), ["x" * 100] * 200)},
            "too_large",
        ),
        ("add_piece", {"id": "kara", "sheet": {}}, "invalid"),
        ("add_piece", {"id": "x", "sheet": {}, "owner": "cy"}, "invalid"),
        ("add_seat", {"player": "ALL"}, "invalid"),
        ("add_seat", {"player": "Ann"}, "invalid"),
        ("set_option", {"option": "onlywar.hatred", "value": 1}, "invalid"),
        ("set_option", {"option": "onlywar.range", "value": False}, "invalid"),
    ],
)
def test_bad_input(table, kind, fields, code):
    assert table.refused(kind, **fields).code == code


def test_no_float_reaches_the_log(table):
    assert table.shoot(90, distance=12.5).events()[0]["command"]["distance"] == "12.5"
    assert table.shoot(90, distance=12.0).events()[0]["command"]["distance"] == 12


def test_a_one_off_modifier_is_labelled_and_goes_to_its_check(table):
    table.do("edit_piece", id="ork", reactions="ask")
    modifiers = [{"value": 10, "label": "high ground"}, {"value": -10, "label": "mud", "check": "evade"}]
    assert table.shoot(55, modifiers=modifiers).check("attack")["value"] == 60
    assert "+10 One-off modifier (high ground)" in table.lines("bob")[1]
    assert table.do("answer", modifiers=[{"value": 5, "label": "luck"}]).check("evade")["value"] == 35
    assert (
        "did you mean 'attack'" in table.cannot_shoot(modifiers=[{"value": 1, "label": "", "check": "atack"}]).message
    )

import pytest

from rollwright.adapters.cli.prompt import interpret
from rollwright.adapters.files.documents import Document
from rollwright.adapters.protocol.lobby import set_up
from rollwright.engine.registry import load_system
from rollwright.replays.explain.preview import preview
from tests.bench import Bench

SYSTEM = load_system("sr5")
SUGGESTED = [
    line.split(maxsplit=1) for line in SYSTEM.demo.partition("Try:\n")[2].partition("\nsystem")[0].splitlines()
]


@pytest.fixture
def demo():
    return Bench.after(set_up(Document("demo", SYSTEM.demo.encode())).entries)


def test_nothing_on_the_teams_sheets_is_unapplied(demo):
    pieces = demo.view()["pieces"]
    assert [pieces[each]["unapplied"] for each in ("wire", "sable", "brick", "kestrel")] == [[]] * 4


@pytest.mark.parametrize(("seat", "line"), SUGGESTED)
def test_the_suggested_commands_are_accepted(demo, seat, line):
    command, *_ = interpret(line, demo.view(seat))
    assert demo.do(command["type"], seat=seat, **command).events("check_resolved")


@pytest.mark.parametrize(
    ("command", "check"),
    [
        ({"type": "cast", "spell": "stunbolt", "force": 5, "target": "guard1"}, "cast"),
        ({"type": "cast", "spell": "fireball", "force": 5, "point": [3, 30]}, "cast"),
        ({"type": "cast", "spell": "heal", "force": 5, "target": "wire"}, "cast"),
        ({"type": "summon", "spirit": "fire", "force": 4}, "summon"),
        ({"type": "dispel", "spell": "armor", "target": "sable"}, "dispel"),
        ({"type": "first_aid", "target": "wire"}, "first_aid"),
        ({"type": "test", "skill": "perception", "assistants": ["wire"], "extended": True, "threshold": 9}, "test"),
        ({"type": "attack", "actor": "wire", "weapon": "rifle", "targets": ["guard"]}, "attack"),
        ({"type": "attack", "actor": "kestrel", "weapon": "flash_bang", "point": [3, 30]}, "attack"),
        ({"type": "recover", "actor": "wire", "days": 2}, "recovery"),
    ],
)
def test_a_preview_has_odds(demo, command, check):
    demo.do("set_track", piece="wire", track="physical", value=4)
    demo.do("cast", actor="sable", spell="armor", force=2, dice={"cast": [5] * 12})
    command = {"actor": "sable"} | command
    seat = "gm" if command["type"] == "recover" else demo.state.pieces[command["actor"]].owner
    (shown,) = preview(SYSTEM, demo.state, seat, command).checks
    assert (shown.check, any("%" in line for line in shown.lines())) == (check, True)

import json
from pathlib import Path

import pytest

from rollwright.events import catalogue as ev
from rollwright.events.lines import encode_entry
from tests.replays.audit.test_verify import changing, forged


@pytest.fixture
def log(cli, table):
    """Kara misses in entry 5, and hits in entry 6."""
    table.edit("kara", hatred=["ork"])
    table.shoot(65)
    table.shoot(55, 9)
    Path("log").write_bytes(table.text())
    return "log"


def test_a_changed_fact_with_the_same_dice_and_nothing_written(cli, table, log):
    result = cli("whatif", log, 6, "--set", "distance=250", "--json").json
    assert ([each["seq"] for each in result["changes"]], result["view"]["pieces"]["ork"]["tracks"]["damage"]) == (
        [6],
        0,
    )
    assert (result["corrections"][0], Path(log).read_bytes()) == (
        "Ork recovers from 6 damage, and now has 0 (Ruling)",
        table.text(),
    )


def test_an_option_for_the_whole_session_beats_one_set_within_it(cli, table, log):
    table.option("onlywar.hatred", True)
    table.shoot(55, 9)
    Path(log).write_bytes(table.text())
    result = cli("whatif", log, "--option", "onlywar.hatred=false", "--json").json
    assert result["view"]["pieces"]["ork"]["tracks"]["damage"] == 0


@pytest.mark.parametrize("args", [[], ["6"], ["6", "--set", "distance=60"], ["--option", "onlywar.hatred=true"]])
def test_no_change_no_difference(cli, log, args):
    result = cli("whatif", log, *args, "--json").json
    assert (result["changes"], result["view"]) == ([], cli("replay", log, "--json").json)


def test_dice_that_nobody_rolled_are_named_and_not_made_up(cli, log):
    result = cli("whatif", log, 5, "--set", "distance=10", "--json").json
    assert result["changes"][0]["unrolled"] == ["nobody rolled 1d10 for Kara's damage, so the action stops there"]
    assert result["view"]["pieces"]["ork"]["tracks"]["damage"] == 6


def test_commands_that_become_illegal_are_named(cli, log):
    changes = cli("whatif", log, 3, "--void", "--json").json["changes"]
    assert [(each["seq"], bool(each["illegal"])) for each in changes] == [(3, False), (5, True), (6, True)]
    assert "Illegal: no piece" in cli("whatif", log, 3, "--void").out


@pytest.mark.parametrize(
    "args",
    [["--set", "distance=1"], ["6", "--set", "distance"], ["6", "--set", "distnce=1"], ["--option", "x=1"], ["99"],
     ["6", "--set", "a=1", "--set", "a.b=2"], ["6", "--set", "distance=["]],
)  # fmt: skip
def test_bad_input(cli, log, args):
    assert cli("whatif", log, *args).code == 2


def test_it_needs_the_whole_log(cli, table, log):
    Path(log).write_bytes(table.text("ann"))
    ran = cli("whatif", log, 6, "--void")
    assert (ran.code, "ann's copy" in ran.err) == (2, True)


def test_a_name_stays_text_in_the_terminal(cli, table):
    table.do("edit_piece", id="ork", name="[red]\x1b[2J")
    table.shoot(10, 9)
    table.do("dispute", reason="\x1b]0;x\x07")
    Path("log").write_bytes(table.text())
    for out in (cli("whatif", "log", 5, "--void").out, cli("why", "log", 5).out):
        assert ("\x1b" in out, "[red]" in out) == (False, True)
    assert json.loads(cli("why", "log", 5, "--json").out)["since"]


@pytest.mark.parametrize("change", [changing(ev.CommandAccepted, command={}), changing(ev.DiceRolled, faces=())])
def test_a_forged_log_that_makes_no_sense_is_named_as_such(cli, table, change):
    table.shoot(10, 9)
    Path("log").write_bytes(b"\n".join(map(encode_entry, forged(table, 4, change))))
    ran = cli("report", "log", "-o", "page.html")
    assert (ran.code, "entry 4" in ran.err, cli("whatif", "log", 3, "--void").code in (0, 1)) == (1, True, True)

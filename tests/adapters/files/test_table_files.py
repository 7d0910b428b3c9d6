from pathlib import Path

import pytest

from rollwright.adapters.cli.prompt import interpret
from rollwright.engine import Refusal

FILE = """\
armoury:
  Hot-shot: {like: lasgun, pen: 7}
roster:
  veteran: {like: guardsman, BS: 45, weapons: [hot_shot]}
rules:
  - {id: steady, text: Veterans keep their heads., check: pinning, value: 10}
pieces:
  - {id: vet, name: Vétéran, sheet: veteran, count: 2}
"""


@pytest.fixture
def made(cli):
    Path("own.yaml").write_text(FILE, encoding="utf-8")
    return lambda: cli("table", "new", "--system", "onlywar", "--json").json["table"]


def view(cli, table):
    cli("export", table, "-o", "log")
    return cli("replay", "log", "--json").json


def test_a_file_extends_a_live_table(cli, made):
    table = made()
    assert "New house rule Steady, +10 to pinning" in cli("table", "load", table, "own.yaml").out
    assert view(cli, table)["pieces"]["vet2"]["sheet"]["weapons"]["hot_shot"]["penetration"] == 7
    assert cli("rules", "onlywar", "--table", table, "--json").json[-1] == {
        "id": "house.steady", "title": "Steady", "text": "Veterans keep their heads.", "origin": "house rule",
        "values": [True, False], "changes": [],
    }  # fmt: skip
    assert {"veteran", "ork_boy"} <= cli("catalogue", "onlywar", "--table", table, "--json").json["roster"].keys()
    assert "hot_shot" not in cli("catalogue", "onlywar", "--json").json["armoury"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("pen: 7", "pen: lots", "own.yaml, line 2: armoury.Hot-shot.penetration: expected int"),
        (
            "[hot_shot]",
            "[hot_shoot]",
            "line 4: roster.veteran.weapons.hot_shoot: no armoury entry 'hot_shoot'; did you",
        ),
        ("check: pinning", "check: pining", "line 6: rules.0.check: no check 'pining'; did you mean 'pinning'?"),
        (
            "sheet: veteran",
            "sheet: vetran",
            "line 8: pieces.0.sheet: no roster entry 'vetran'; did you mean 'veteran'?",
        ),
    ],
)
def test_a_mistake_names_its_line_and_loads_nothing(cli, made, old, new, message):
    table = made()
    Path("own.yaml").write_text(FILE.replace(old, new), encoding="utf-8")
    ran = cli("table", "load", table, "own.yaml")
    assert (ran.code, message in ran.err, view(cli, table)["defined"]) == (2, True, {}), ran.err


def test_an_exported_sheet_adds_the_piece_again_anywhere(cli, made):
    first, second = made(), made()
    cli("table", "load", first, "own.yaml")
    cli("sheet", first, "vet1", "-o", "vet.yaml")
    assert cli("table", "load", second, "vet.yaml").code == 0
    was, now = (view(cli, table)["pieces"]["vet1"] for table in (first, second))
    assert (now["name"], now["sheet"], now["tracks"]) == ("Vétéran 1", was["sheet"], was["tracks"])


def test_a_script_includes_a_file_beside_it(cli, made):
    Path("scripts").mkdir()
    Path("scripts/s.yaml").write_text("{system: onlywar, include: [../own.yaml], steps: [{type: aim, actor: vet}]}")
    assert cli("play", "scripts/s.yaml").out.count("takes aim") == 2


def test_a_seat_loads_a_file_and_prints_a_sheet(made, table, capsys):
    command, _ = interpret("load own.yaml", table.view())
    table.do(command.pop("type"), **command)
    for line in ("sheet kara", "rules"):
        interpret(line, table.view("ann"))
    printed = capsys.readouterr().out
    assert ("ballistic_skill: 40" in printed, "Steady [house.steady]: Veterans" in printed) == (True, True)
    with pytest.raises(Refusal, match="no sheet for 'ork'"):
        interpret("sheet ork", table.view("ann"))

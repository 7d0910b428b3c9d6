import json
from pathlib import Path

import pytest

SCRIPT = """\
system: onlywar
players: [ann]
seed: 7
steps:
  - {type: add_piece, id: kara, name: Kára, owner: ann, sheet: {ballistic_skill: 40}}
  - {type: test, seat: ann, actor: kara, characteristic: ballistic_skill, dice: {test: [09]}}
  - {type: roll, expr: 5d100}
"""


def play(cli, text, *args, name="s.yaml"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return cli("play", name, *args)


def test_json_gives_each_steps_events_and_the_view(cli):
    ran = play(cli, SCRIPT, "--json")
    assert (ran.code, [step["seq"] for step in ran.json["steps"]]) == (0, [2, 3, 4])
    assert ran.json["steps"][1]["events"][-1]["score"] == 5
    assert ran.json["view"]["pieces"]["kara"]["name"] == "Kára"


def test_a_seed_gives_the_same_bytes_and_without_one_they_differ(cli):
    logs = []
    for script in (SCRIPT, SCRIPT, SCRIPT.replace("seed: 7", ""), SCRIPT.replace("seed: 7", "")):
        play(cli, script, "--out", "log")
        logs.append(Path("log").read_bytes())
    assert (logs[0] == logs[1], logs[2] == logs[3]) == (True, False)
    assert [(b'"time"' in log, b'"seeded":true' in log) for log in logs[1:3]] == [(False, True), (True, False)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_how_it_was_saved_changes_nothing(cli, encoding):
    assert play(cli, SCRIPT.replace("\n", "\r\n").encode(encoding), "--json") == play(cli, SCRIPT, "--json")


def test_a_refused_step_names_its_line_and_the_rest_goes_on(cli):
    script = SCRIPT + "  - type: add_piece\n    id: x\n    sheet:\n      wound: 3\n  - {type: roll, expr: 1d6}\n"
    ran = play(cli, script, "--json")
    message = "s.yaml, line 11: sheet.wound: no field 'wound'; did you mean 'wounds'?"
    assert (ran.code, ran.json["steps"][3]) == (1, {"refused": {"code": "invalid", "message": message}})
    assert ran.json["steps"][4]["seq"] == 5


def test_a_json_script_names_its_lines_too(cli):
    script = json.dumps({"system": "onlywar", "steps": [{"type": "rol"}]}, indent="\t")
    assert "s.json, line 5: type: no command 'rol'; did you mean 'roll'?" in play(cli, script, name="s.json").err


BOMB = "system: onlywar\nx0: &x0 {a: 1}\n" + "".join(f"x{n + 1}: &x{n + 1} {{<<: [*x{n}, *x{n}]}}\n" for n in range(60))
UNUSABLE = {
    "empty": ("", "it is empty"),
    "a list": ("- 1", "expected object"),
    "key": ("system: onlywar\nstep: []", "line 2: step: no field 'step'; did you mean 'steps'?"),
    "game": ("\nsystem: only_war", "line 2: system: no game system 'only_war'; did you mean 'onlywar'?"),
    "option": ("system: onlywar\noptions:\n  onlywar.hated: false", "line 3: options.onlywar.hated: no option"),
    "step": ("system: onlywar\nsteps:\n  - end_turn", "line 3: steps.0: expected object"),
    "tab": ("system: onlywar\nsteps:\n\t- {}", "at line 3"),
    "unclosed": ("system: onlywar\nsteps: [{type: roll\nseed: 1", "at line 2"),
    "repeated": ("system: onlywar\nseed: 1\nseed: 2", 'duplicate key "seed"'),
    "nan": ("system: onlywar\nabout: .nan", "line 2: about: nan is not text"),
    "tag": ("system: !!bool maybe", "cannot be read"),
    "escape": ('system: "\\UFFFFFFFF"', "cannot be read"),
    "include": ("system: onlywar\ninclude: s.yaml", "line 2: include: no field 'include'"),
    "code": ("system: !!python/object/apply:os.getcwd []", "could not determine a constructor"),
    "latin-1": (SCRIPT.encode("latin-1"), "not plain UTF-8 text at line 5"),
    "deep": ("[" * 10_000, "nested more than"),
    "loop": ("steps: &a [*a]", "nested more than"),
    "aliases": (BOMB, "counting each use of an alias"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_script_gets_one_message(cli, name):
    text, cause = UNUSABLE[name]
    ran = play(cli, text)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert ran.err.startswith("rollwright: s.yaml")
    assert cause in ran.err


def test_the_log_never_overwrites_its_script(cli):
    assert play(cli, SCRIPT, "--out", "s.yaml").code == 2
    assert Path("s.yaml").read_text(encoding="utf-8") == SCRIPT

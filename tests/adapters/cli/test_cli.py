import os
import re
import signal
import subprocess
from itertools import takewhile
from pathlib import Path

import pytest

from rollwright.adapters.cli.commands.serve import websocket_url
from rollwright.adapters.store.event_store import Store
from tests.adapters.wire import COMMAND, PATIENCE, server_process, sql


def test_tables_are_made_listed_and_seated_in_the_default_database(cli, tmp_path):
    assert cli("table", "list", "--json").json == []
    made = cli("table", "new", "--system", "onlywar", "--players", "ann, bob", "--json").json
    new = {seat: cli("table", "invite", made["table"], seat, "--json").json["tokens"][seat] for seat in ("gm", "cy")}
    assert cli("table", "revoke", made["table"], "bob").code == 0
    (listed,) = cli("table", "list", "--json").json
    assert listed == listed | {"table": made["table"], "system": "onlywar", "seq": 2, "seats": ["ann", "cy", "gm"]}
    with Store(tmp_path / "data" / "rollwright.db") as store:
        assert [seat for seat, token in made["tokens"].items() if store.grant(token)] == ["ann"]
        assert [store.grant(token).seat for token in new.values()] == ["gm", "cy"]


def test_a_table_from_a_script_is_not_seeded(cli):
    Path("s.yaml").write_text("{system: onlywar, seed: 1, steps: [{type: add_piece, id: a, sheet: {}}]}")
    ids = [cli("table", "new", "--from", "s.yaml", "--json").json["table"] for _ in range(2)]
    cli("export", ids[0], "-o", "log")
    view = cli("replay", "log", "--json").json
    assert (ids[0] != ids[1], list(view["pieces"]), view["options"]) == (True, ["a"], {})


def test_an_export_imports_whole_with_its_open_session_abandoned(cli, store, tokens, table):
    cli("export", "t", "--db", store.path, "-o", "log")
    assert Path("log").read_bytes() == table.text()
    assert sorted(cli("import", "log", "--json").json["tokens"]) == ["ann", "bob", "gm"]
    cli("export", "t", "-o", "again")
    assert Path("again").read_bytes().startswith(table.text())
    assert cli("replay", "again").out.endswith("   4  Session 1 is abandoned\n")
    assert cli("verify", "again").code == 0
    assert "already in" in cli("import", "log").err


def test_import_to_a_file_makes_no_table_in_the_environments_database(cli, table, monkeypatch):
    monkeypatch.setenv("ROLLWRIGHT_DB", "live.db")
    Path("log").write_bytes(table.text())
    assert (cli("import", "log", "-o", "out").code, Path("live.db").exists()) == (0, False)
    assert (cli("import", "log").code, Path("live.db").exists()) == (0, True)


def test_a_bad_or_partial_log_is_not_imported(cli, table):
    Path("bad").write_bytes(table.text().replace(b'"Ork"', b'"Orc"'))
    Path("ann").write_bytes(table.text("ann"))
    assert (cli("import", "bad").code, cli("import", "ann").code, cli("table", "list", "--json").json) == (1, 2, [])
    assert (cli("verify", "bad").code, cli("replay", "bad").code) == (1, 1)
    assert "the first bad entry is entry 3" in cli("verify", "bad").out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("verify missing", "rollwright: missing: "),
        ("verify notes", "notes: line 1 is not an entry"),
        ("verify log --receipt 3:abc", "is not a receipt"),
        ("replay log --to 9 --json", "last entry is 3"),
        ("export x --db test.db -o out", "no table 'x'"),
        ("export t --db test.db --seat an -o out", "did you mean 'ann'"),
        ("export t --db test.db -o test.db", "would destroy"),
        ("import log --db test.db -o test.db", "would destroy"),
        ("import log --db new.db -o -", "tokens"),
        ("export t --db test.db -o - --json", "cannot both go to standard output"),
        ("import log -o - --json", "cannot both go to standard output"),
        ("play notes --out - --json", "cannot both go to standard output"),
        ("export t --db test.db -o no/out", "no folder"),
        ("export t --db other.db -o out", "no database at other.db"),
        ("table list --db notes", "not a database"),
        ("table list --db mysql://user:secret@host/db", "SQLite"),
        ("table list --db postgresql:/user:secret@host/db", "SQLite"),
        ("table move t --db test.db --to password=secret", "SQLite"),
        ("table new --system onlywar --players ann,gm", "is taken"),
        ("table new", "--system"),
        ("table revoke t cy --db test.db", "no seat 'cy'"),
        ("rules chess", "no game system 'chess'"),
        ("roll 2d6+", "character 5"),
        ("roll 2d6 --dice 1", "too few faces"),
        ("roll 2d6 --dice 1,7", "not 7"),
        ("roll 2d6 --dice 1.5", "--dice takes faces"),
        ("serve --tls-cert notes", "no PEM certificate"),
        ("schema sheets", "--system"),
    ],
)
def test_unusable_input_gets_one_message(cli, store, tokens, table, args, cause):
    Path("log").write_bytes(table.text())
    Path("notes").write_text("Buy more dice.\n" * 20)
    ran = cli(*args.split())
    assert (ran.code, ran.out, ran.err.count("\n"), "secret" in ran.err) == (2, "", 1, False)
    assert cause in ran.err
    assert not Path("out").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("args", ["export t --db test.db -o", "report log -o", "import log -o"])
def test_a_file_with_the_gms_secrets_is_readable_only_by_its_owner(cli, store, tokens, table, args):
    Path("log").write_bytes(table.text())
    assert (cli(*args.split(), "out").code, Path("out").stat().st_mode & 0o077) == (0, 0)


def test_a_command_that_can_never_be_written_times_out(cli, store, tokens, monkeypatch):
    monkeypatch.setattr("rollwright.adapters.protocol.lobby._WAIT_SECONDS", 0.1)
    sql(store, "UPDATE entries SET state=CAST(' ' || state AS BLOB)")
    ran = cli("table", "send", "t", "roll 1d6", "--db", store.path)
    assert (ran.code, "nothing was written" in ran.err) == (1, True)


def test_roll(cli):
    assert cli("roll", "2d6-1d4+1", "--dice", "3, 5,1,9", "--dialect", "roll20", "--json").json["total"] == 8
    assert 100 <= cli("roll", "100d2", "--json").json["total"] <= 200


def test_rules_lists_the_games_and_the_cores_with_their_options(cli):
    rules = {rule["id"]: rule for rule in cli("rules", "onlywar", "--json").json}
    assert (rules["onlywar.hatred"]["origin"], rules["onlywar.hatred"]["values"]) == ("house rule", [True, False])
    assert rules["core.entered-dice"]["values"] == ["gm", "all", "none"]
    assert "Option: first, both, ignored" in cli("rules", "onlywar").out


def test_users_text_is_neither_markup_nor_control_codes(cli, table):
    table.do("edit_piece", id="ork", name="[red]:smile:\x1b]0;x\x07\x9b")
    Path("log").write_bytes(table.text())
    assert r"called [red]:smile:\x1b]0;x\x07\x9b" in cli("replay", "log").out
    assert cli("replay", "log", "--json").out.strip().isprintable()


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:1", "ws://localhost:1/ws"),
        ("https://a.test/rpg/", "wss://a.test/rpg/ws"),
        ("wss://a.test/ws", "wss://a.test/ws"),
    ],
)
def test_addresses_as_people_type_them(typed, url):
    assert websocket_url(typed) == url


@pytest.mark.slow
def test_the_demo_prints_how_to_join_and_its_suggestions_work(tmp_path):
    env = os.environ | dict.fromkeys(("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(tmp_path))
    with server_process(tmp_path / "demo.db", "--port", "0", "--demo") as server:
        printed = "".join(takewhile(lambda line: "in the browser" not in line, server.stdout))
        joins = dict(re.findall(r"^  (\w+) +rollwright (join .*)", printed, re.MULTILINE))
        tries = re.findall(r"^  (\w+) +(\w+ actor: .*)", printed, re.MULTILINE)
        assert (sorted(joins), len(tries)) == (["ann", "bob", "gm"], 5)
        for seat, line in [*tries, ("ann", "help\nhelp attack\nlook\nroll 1d6")]:
            joined = subprocess.run(
                [*COMMAND, *joins[seat].split()], input=line, env=env, capture_output=True, text=True, timeout=PATIENCE
            )
            assert (joined.returncode, joined.stderr) == (0, "")
            assert " on d100: " in joined.stdout or line.startswith("order")
        kept = Path(re.search(r"Your receipt, kept in (.*): \d+:[0-9a-f]{64}", joined.stdout)[1])
        kept.write_bytes(b"")
        again = subprocess.run(joined.args, input="", env=env, capture_output=True, text=True, timeout=PATIENCE)
        assert (again.returncode, str(kept) in again.stderr) == (2, True)
        server.terminate()
        assert server.wait(PATIENCE) == 0 or not hasattr(signal, "SIGKILL")


def test_a_script_may_name_its_game_in_any_case(cli):
    Path("s.yaml").write_text("system: ONLYWAR", encoding="utf-8")
    assert cli("play", "s.yaml", "--json").json["view"]["system"] == "onlywar"


@pytest.mark.slow
def test_piped_output_is_utf_8_whatever_the_code_page(tmp_path):
    (script := tmp_path / "s.yaml").write_text("{system: freeform, players: [\u65e5\u672c]}", encoding="utf-8")
    ran = subprocess.run(
        [*COMMAND, "play", script], capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "\u65e5\u672c takes a seat" in ran.stdout.decode()

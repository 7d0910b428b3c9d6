"""Runs the examples in the docs, and checks that the reference pages match the code."""

import os
import re
import shlex
import shutil
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import fields
from ruamel.yaml import YAML

from rollwright import engine
from rollwright.adapters.cli.prompt import interpret
from rollwright.adapters.client import Client
from rollwright.adapters.store.event_store import Store, Write
from rollwright.engine import Origin
from rollwright.engine.base.parsing import by_tag
from rollwright.engine.commands import CORE_COMMANDS
from rollwright.engine.registry import load_system
from rollwright.engine.state.dice import commitment, faces_of
from rollwright.events.catalogue import CommandAccepted, Draw, Event, Seed
from tests.adapters.test_roll20 import dice, embedded, inline
from tests.adapters.wire import serving
from tests.bench import Bench

ROOT = Path(__file__).parents[1]
GAMES = ("onlywar", "sr5", "skirmish")


def path_of(name):
    (path,) = (ROOT / "docs").rglob(f"{name}.md")
    return path


def page(name):
    return path_of(name).read_text(encoding="utf-8")


def blocks(name, language):
    """The contents of a page's fenced code blocks in one language, in order."""
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)


def missing_lines(quoted, printed):
    """The lines of a page's quoted output that were not really printed. Spacing and line wrapping are ignored."""
    printed = " ".join(printed.split())
    return [line for line in quoted.splitlines() if " ".join(line.split()) not in printed]


def defined_in(name):
    """Run a page's first Python block, and return the names that it defines."""
    names = {}
    exec(blocks(name, "python")[0], names)
    return names


async def test_the_tutorial(cli, tmp_path):
    Path("demo.yaml").write_text(load_system("onlywar").demo, encoding="utf-8")
    Path("squad.yaml").write_text(blocks("tutorial", "yaml")[0], encoding="utf-8")
    made = cli("table", "new", "--from", "demo.yaml", "--json").json
    with Store(tmp_path / "data" / "rollwright.db") as store:
        async with serving(store) as server:
            for seat, typed in zip(("ann", "gm", "ann", "gm"), blocks("tutorial", "text"), strict=True):
                async with Client(server.url, made["tokens"][seat]) as client:
                    for request in filter(None, (interpret(line, client.view) for line in typed.splitlines())):
                        await client.send(*request)
    commands = "".join(blocks("tutorial", "sh")[1:]).replace("TABLE", made["table"])
    results = [cli(*shlex.split(line)[1:]) for line in commands.replace("SEQ:HASH", str(client.receipt)).splitlines()]
    assert [ran.code for ran in results] == [0] * 5
    assert ("ann chooses dodge for Kara" in results[1].out, "urk" in results[1].out) == (True, False)
    cli("export", made["table"], "-o", "gm.jsonl")
    burst, return_fire = blocks("tutorial", "console")
    # The server rolls Kara's burst, so only the text before her die is the same every time.
    assert missing_lines(burst.partition("Rolled")[0], results[1].out) == []
    assert missing_lines(return_fire, cli("replay", "gm.jsonl").out) == []


def test_the_log_in_the_readme(cli):
    (quoted,) = re.findall(r"^```text\n(.*?)^```", (ROOT / "README.md").read_text(encoding="utf-8"), re.M | re.S)
    assert missing_lines(quoted, cli("replay", ROOT / "replays" / "examples" / "ridge.ann.jsonl").out) == []


def test_the_roll20_import(cli):
    message = {"type": "general", "content": "Kara hits for $[[0]]", "inlinerolls": [inline("1d8+2", 7, dice(8, 5))]}
    Path("Chat Log.html").write_text(embedded([message]), encoding="utf-8")
    ran = [cli(*shlex.split(line)[1:]) for line in blocks("roll20", "sh")[0].splitlines()]
    assert [each.code for each in ran] == [0] * 3
    assert missing_lines(blocks("roll20", "text")[0], ran[1].out) == []


def test_the_rolls(cli):
    ran = [cli(*shlex.split(line)[1:], "--json") for line in blocks("notation", "sh")[0].splitlines()]
    assert (3 <= ran[0].json["total"] <= 18, ran[1].json["total"]) == (True, 2)


@pytest.mark.parametrize("name", ["command-line", "notation"])
def test_the_script(cli, name):
    Path("s.yaml").write_text(blocks(name, "yaml")[0], encoding="utf-8")
    assert (cli("play", "s.yaml", "--out", "log").code, cli("verify", "log").code) == (0, 0)


def test_the_table_file(cli):
    Path("own.yaml").write_text(blocks("table-files", "yaml")[0], encoding="utf-8")
    table = cli("table", "new", "--system", "onlywar", "--players", "ann", "--json").json["table"]
    assert "Ork 6 joins the table, hidden" in cli("table", "load", table, "own.yaml").out


async def test_the_client(store, tokens, capsys):
    async with serving(store) as server:
        await defined_in("protocol")["shoot"](server.url, tokens["ann"])
    assert "'ammo:lasgun': 59" in capsys.readouterr().out


def test_reading_events(store, tokens, capsys):
    defined_in("architecture")["print_events"](store.path, "t")
    assert "3 all PieceAdded(piece='ork'" in capsys.readouterr().out


def test_following_a_table_with_the_library(store, tokens, table):
    followed = defined_in("operating")["follow"](str(store.path), "t")
    assert [next(followed)["seq"] for _ in range(3)] == [1, 2, 3]
    store.append([Write(table.do("roll", expr="1d6").entry, table.state, None)])
    assert next(followed)["hash"] == table.state.tip.hash


def test_the_dice_vectors():
    seed, digest = re.findall(r"`([0-9a-f]{64})`", page("log-format"))
    vectors = re.findall(r"^\| *(\w*) *\| (\w+) \| (\d+) \| (\d+) \| ([\d, ]+) \|$", page("log-format"), re.MULTILINE)
    assert (commitment(seed), len(vectors)) == (digest, 4)
    for cut, lane, roll, sides, faces in vectors:
        assert str(faces_of(seed, Draw(Seed.OPEN, lane, int(roll), cut), 3, int(sides))) == f"({faces})"


def test_every_event_is_listed_with_its_fields():
    for tag, kind in by_tag(get_args(Event)).items():
        row = re.search(rf"^\| `{tag}`[²³]? \|.*", page("log-format"), re.MULTILINE)[0]
        assert not [field.name for field in fields(kind) if f"`{field.name}`" not in row], tag


@pytest.mark.parametrize(
    ("name", "commands"),
    [
        ("commands", CORE_COMMANDS),
        ("notation", load_system("freeform").commands),
        *((game, load_system(game).commands) for game in GAMES),
    ],
)
def test_every_command_is_listed_with_its_fields(name, commands):
    for tag, kind in by_tag(commands).items():
        words = {tag} | {field.name for field in fields(kind)} - {"modifiers", "using_abilities"}
        assert not [word for word in sorted(words) if not re.search(rf"`{word}\b", page(name))], tag


@pytest.mark.parametrize("game", GAMES)
def test_the_games_page_lists_its_rules_as_they_are(game):
    """ROLLWRIGHT_WRITE_DOCS=1 rewrites the page from the game's rules."""
    rows = []
    for origin, heading in (
        (Origin.HOUSE, "House rules"),
        (Origin.DEFAULT, "Our defaults"),
        (Origin.PUBLISHED, "Published"),
    ):
        rules = [rule for rule in load_system(game).rulebook.values() if rule.origin is origin]
        if rules:
            rows += ["", f"## {heading}", "", "| Rule | Says | Option |", "|---|---|---|"]
        for rule in rules:
            values = ", ".join(f"`{str(value).lower()}`" for value in rule.values)
            rows.append(f"| {rule.title}, `{rule.id}` | {rule.text} | {values} |")
    rows += ["", "## Corrections", "", "| From version | Rule | What changed |", "|---|---|---|"]
    for rule in load_system(game).rulebook.values():
        whose = "the core's " if rule.id.startswith("core.") else ""
        rows += [f"| {whose}{change.since} | {rule.title} | {change.text} |" for change in rule.changes]
    wanted = "".join(page(f"{game}-rules").partition("<!-- rules -->\n")[:2]) + "\n".join(rows) + "\n"
    if os.environ.get("ROLLWRIGHT_WRITE_DOCS"):
        path_of(f"{game}-rules").write_text(wanted, encoding="utf-8")
    assert page(f"{game}-rules") == wanted


def test_links_lead_somewhere():
    for path in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        links = re.findall(r"\]\((?!https://)([^)#]+)", path.read_text(encoding="utf-8"))
        assert not [link for link in links if not (path.parent / link).exists()], path


def test_the_index_links_to_every_page():
    docs = ROOT / "docs"
    linked = {docs / link for link in re.findall(r"\]\(([^)#]+)", page("README"))}
    assert set(docs.rglob("*.md")) - linked == {docs / "README.md"}


def loaded(*texts):
    table = Bench()
    for text in texts:
        table.do("load", **YAML(typ="safe").load(text))
    return table


def test_the_talent_in_five_lines():
    pieces, talent = blocks("table-files", "yaml")
    table = loaded(pieces, talent)
    table.edit("kara", talents=["Ork Hunter"])
    table.do("edit_piece", id="nob", hidden=False, reactions="never")
    assert (
        len(talent.splitlines()),
        ("ork_hunter", 2) in table.shoot(20, 7, target="nob", weapon="hotshot").steps(),
    ) == (5, True)


def test_the_abilities_page():
    table = loaded(blocks("abilities", "yaml")[0])
    steps = table.hit(20, 6, 3, target="horror", weapon="chainsword", evade=[99]).steps()
    assert {("blessed", 11), ("duellist", 0)} <= set(steps)
    table.do("edit_piece", id="kara", name="Kara", sheet={"talents": ["Rapid Relod"], "gear": ["Mess kit"]})
    assert missing_lines(blocks("abilities", "text")[0], "\n".join(table.lines())) == []


def test_the_whole_only_war_character():
    assert loaded(blocks("onlywar", "yaml")[1]).view()["pieces"]["dorn"]["unapplied"] == []


def test_the_shadowrun_shot(cli):
    Path("s.yaml").write_text(blocks("sr5", "yaml")[0], encoding="utf-8")
    told = " ".join(cli("play", "s.yaml").out.split())
    assert " ".join(blocks("sr5", "text")[0].split()) in told


def test_the_skirmish_figures_and_army_list(cli):
    army, data = blocks("skirmish", "yaml")
    Path("book.yaml").write_text(data, encoding="utf-8")
    made = cli("table", "new", "--system", "skirmish", "--players", "ann,bob", "--no-gm", "--json").json
    assert (list(made["tokens"]), cli("table", "load", made["table"], "book.yaml").code) == (["ann", "bob"], 0)
    command, _ = interpret(" ".join(army.split()), {})
    table = Bench(load_system("skirmish"), options={"core.no-gm": True})
    assert table.do(command.pop("type"), seat="ann", **command).events("piece_added")


def test_the_plugin_page_lists_the_whole_interface_and_the_games_use_no_more():
    assert [name for name in engine.__all__ if f"`{name}`" not in page("plugins")] == []
    for path in (ROOT / "engine" / "systems").rglob("*.py"):
        text, game = path.read_text(encoding="utf-8"), path.relative_to(ROOT / "engine" / "systems").parts[0]
        assert set(re.findall(r"^from (rollwright\S*)", text, re.MULTILINE)) <= {
            "rollwright.engine", *re.findall(rf"rollwright\.engine\.systems\.{game}\S*", text),
        }, path  # fmt: skip
        assert not re.search(r"\.(state|emit|told)\b(?<!route\.told)|table\.system\b", text), path


@pytest.mark.parametrize("game", GAMES)
def test_each_demos_suggestions_are_accepted(cli, game):
    tries = re.findall(r"^ +(\w+) +(\w+) (actor: .*)", demo := load_system(game).demo, re.MULTILINE)
    steps = "".join(f"  - {{seat: {seat}, type: {kind}, {fields}}}\n" for seat, kind, fields in tries)
    Path("s.yaml").write_text(f"seed: 2\n{demo}{steps}", encoding="utf-8")
    assert (len(tries) > 1, cli("play", "s.yaml").err) == (True, "")


def test_settling_the_dispute(cli):
    shutil.copy(ROOT / "replays" / "examples" / "ridge.jsonl", "ridge.jsonl")
    table, printed = "", ""
    for line in "".join(blocks("settle-a-dispute", "sh")).splitlines():
        ran = cli(*shlex.split(line.replace("TABLE", table))[1:])
        assert ran.code == 0, line
        table, printed = table or "".join(re.findall(r"^Table (\w+)", ran.out)), printed + ran.out
    for line in "".join(blocks("settle-a-dispute", "text")).splitlines():
        assert line.strip() in printed
    assert "amended in" in Path("ridge.html").read_text(encoding="utf-8")


def test_the_correction():
    names = defined_in("rule-versions")
    system = engine.System("twenty", "Twenty", 2, rules=[names["PRONE"]])
    tables = (
        engine.Referee(system, None, None, CommandAccepted("gm", "", {}, rules), None, None) for rules in ("1.1", "2.2")
    )
    assert [names["prone_penalty"](table).value for table in tables] == [-2, -4]

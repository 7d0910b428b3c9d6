import json
import lzma
from pathlib import Path

import pytest

from rollwright.adapters.files import character_files
from rollwright.adapters.files.character_files import convert
from rollwright.engine import FileNode, Refusal

FILES = sorted((Path(__file__).parents[2] / "engine/systems").glob("*/importers/files/*.*"))
SAVE = next(each for each in FILES if each.suffix == ".chum5")


def message(data):
    with pytest.raises(Refusal) as caught:
        convert(data)
    return caught.value.message


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_encoding_and_line_endings_change_nothing(path):
    text = path.read_text(encoding="utf-8-sig")
    variants = [
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode(),
        lzma.compress(text.encode(), lzma.FORMAT_ALONE),
    ]
    assert [convert(each) for each in variants] == [convert(text.encode())] * 3


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_truncated_file_says_so(path):
    data = path.read_bytes()
    assert "cut short" in message(data[: len(data) // 2])
    assert "cut short" in message(lzma.compress(data, lzma.FORMAT_ALONE)[:-40])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"%PDF-1.7", "not a character file"),
        (b'{"name": "Bob"}', "These kinds can be read: "),
        (b"<html><body>hi</body></html>", "not a character file"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><character>&b;</character>', "entities"),
        (b'{"a":' * 50_000, "nested too deeply"),
        (b"<a>" * 700_000, "tags or values"),
        (b"]" + bytes(range(200)), "compressed save"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    assert cause in message(data)


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(monkeypatch):
    monkeypatch.setattr(character_files, "MAX_BYTES", 2**20)
    assert "at most 1 MB" in message(lzma.compress(b"<a>" + b" " * 2**21, lzma.FORMAT_ALONE))


def test_a_node_reads_anything_as_empty_rather_than_failing():
    node = FileNode({"a": {"b": " 15(c) ", "one": {"x": "True"}, "none": None, "list": [1, [2]]}})
    assert (node["a.b"].number(), node["a.b"].text(), node["a.b.c.d"].number(7), node["a.list"].text()) == (
        15,
        "15(c)",
        7,
        "1",
    )
    assert [each["x"].flag() for each in node["a.one"].all()] == [True]
    assert (node["a.none"].all(), list(node["a.b"].pairs()), node["a.none"].flag(True)) == ([], [], True)


def test_convert_writes_a_table_file_that_loads(cli, tmp_path):
    found = cli("convert", SAVE, "--json").json
    assert "Wrote" in cli("convert", SAVE, "-o", tmp_path / "runner.yaml").out
    table = cli("table", "new", "--system", found["system"], "--players", "ann", "--json").json["table"]
    cli("table", "load", table, tmp_path / "runner.yaml")
    assert cli("table", "load", table, SAVE, "--owner", "ann", "--json").json["notes"] == found["notes"]
    first = found["pieces"][0]["id"]
    copies = [cli("sheet", table, each).out.splitlines()[2:] for each in (first, f"{first}_2")]
    assert copies[0] == copies[1] != []


def test_a_file_for_another_game_is_refused(cli):
    table = cli("table", "new", "--system", "onlywar", "--players", "ann", "--json").json["table"]
    assert "the table plays Only War" in cli("table", "load", table, SAVE).err


def test_importing_again_replaces_the_sheet_and_keeps_wounds_and_ammunition(cli, tmp_path):
    piece = cli("convert", SAVE, "--json").json["pieces"][0]
    key, body = piece["id"], piece["sheet"]["body"]
    table = cli("table", "new", "--system", "sr5", "--players", "ann", "--json").json["table"]
    cli("table", "load", table, SAVE)
    edit = {"id": key, "sheet": {"body": body + 1, "tags": ["marked"], "weapons": {"old": "katana"}}}
    cli("table", "send", table, f"edit_piece {json.dumps(edit)[1:-1]}")
    cli("table", "send", table, f"set_track piece: {key}, track: physical, value: 3")
    changes = cli("table", "load", table, SAVE, "--piece", key, "--json").json["changes"]
    assert sorted(changes) == [f"Body: {body + 1} to {body}", "Weapons: removes old"]
    cli("export", table, "-o", tmp_path / "log.jsonl")
    now = cli("replay", tmp_path / "log.jsonl", "--json").json["pieces"][key]
    assert (now["tracks"]["physical"], now["sheet"]["tags"]) == (3, ["marked"])
    assert "Nothing on the sheet" in cli("table", "load", table, SAVE, "--piece", key).out

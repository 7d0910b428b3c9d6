import json
from hashlib import sha256

import pytest
import rfc8785

from rollwright.events.chain import BadEntry
from rollwright.events.lines import UnreadableLog, read_log


def hashed(kind, value):
    return sha256(f"rollwright/{kind}\n".encode() + rfc8785.dumps(value)).hexdigest()


@pytest.mark.parametrize("seat", ["gm", "ann"])
def test_any_rfc_8785_library_reproduces_the_hashes(table, seat):
    table.do("add_piece", id="é\u2028", name='"\\/\x00\x1f\x7f😀', owner="ann", sheet={"skills": {"ü": 0, "\uffff": 1}})
    table.shoot(23, 7, distance=12.5)
    prev = "0" * 64
    for line in map(json.loads, table.text(seat).split(b"\n")[:-1]):
        header = line["header"]
        assert (line["hash"], header["prev"]) == (hashed("header", header), prev)
        for part in line["parts"]:
            assert hashed("part", part) in ([header["public"]] if part["audience"] == "all" else header["private"])
        prev = line["hash"]


def test_private_parts_are_salted_and_there_is_always_one_for_the_gm(table):
    table.do("roll", seat="ann", expr="1d6")
    parts = json.loads(table.text().splitlines()[-1])["parts"]
    assert [(part["audience"], len(part.get("salt", ""))) for part in parts] == [("all", 0), ("ann", 32), ("gm", 32)]


def respaced(text):
    return b"\n".join(json.dumps(json.loads(line), sort_keys=True).encode() for line in text.splitlines())


@pytest.mark.parametrize(
    "saved",
    [lambda text: b"\xef\xbb\xbf" + text, lambda text: text.replace(b"\n", b"\r\n\r\n"), bytes.strip, respaced],
    ids=["bom", "crlf and blank lines", "no last newline", "respaced"],
)
def test_how_a_log_was_saved_changes_nothing(table, saved):
    table.do("edit_piece", id="ork", name="Grøt")
    assert list(read_log(saved(table.text()).splitlines(keepends=True))) == table.entries


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"", "empty"),
        (b"system: onlywar", "line 1 is not an entry"),
        ("{}".encode("utf-16"), "not UTF-8"),
        (b"[" * 10**5, "line 1"),
    ],
    ids=["empty", "yaml", "utf-16", "deep"],
)
def test_a_file_that_is_not_a_log_is_unreadable(text, cause):
    with pytest.raises(UnreadableLog, match=cause):
        list(read_log([text]))


def test_a_newer_format_is_refused(table):
    with pytest.raises(UnreadableLog, match="format 4"):
        list(read_log(table.text().replace(b'"format":3', b'"format":4,"new":1').splitlines()))


def test_a_truncated_line_is_a_bad_entry(table):
    with pytest.raises(BadEntry, match="entry 3: line 3 cannot be read"):
        list(read_log(table.text()[:-20].splitlines()))

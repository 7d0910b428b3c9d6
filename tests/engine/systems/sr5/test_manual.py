"""Runs the examples on the pages about magic, explosives and healing."""

from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.test_docs import blocks


@pytest.mark.parametrize("page", ["sr5-magic", "sr5-explosives", "sr5-healing"])
def test_the_first_example_prints_the_quoted_log(cli, page):
    Path("s.yaml").write_text(blocks(page, "yaml")[0], encoding="utf-8")
    assert " ".join(blocks(page, "text")[0].split()) in " ".join(cli("play", "s.yaml").out.split())


def test_the_tables_own_spell_and_spirit(magic):
    magic.do("load", **YAML(typ="safe").load(blocks("sr5-magic", "yaml")[1]))
    magic.edit("mia", spells=["Levitate"])
    magic.cast("Levitate", 4, target="sam")
    assert magic.has("sam", "spell:levitate")
    done = magic.roll("summon", {"summon": 3}, {"opposition": [1, 2, 3]}, actor="mia", spirit="plant", force=3)
    assert (done.check("summon")["value"], magic.view()["pieces"]["mia_spirit"]["sheet"]["body"]) == (8, 5)

"""The worked example in docs/games/onlywar.md prints what the page says."""

from pathlib import Path

from tests.test_docs import blocks


def test_the_first_shot(cli):
    Path("shot.yaml").write_text(blocks("onlywar", "yaml")[0], encoding="utf-8")
    told = " ".join(cli("play", "shot.yaml").out.split())
    assert " ".join(blocks("onlywar", "text")[0].split()) in told

"""The example logs are frozen. If one stops opening, mend the reader and never the log."""

from hashlib import sha256
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "replays" / "examples"
FROZEN = {"ridge.jsonl": "28e1e9b39a3a6342", "ridge.ann.jsonl": "1c9ae533bca20fcb"}
RIDGE = "65:5edb480ec9f399eae0ebcb7e3627317a6d06e64ee0c94afd7843ca897f4936ea"


@pytest.mark.parametrize("name", FROZEN)
def test_it_is_as_it_was_written_and_verifies(cli, name):
    assert sha256((EXAMPLES / name).read_bytes()).hexdigest()[:16] == FROZEN[name]
    assert cli("verify", EXAMPLES / name, "--receipt", RIDGE).code == 0


def test_the_players_copy_replays_to_her_share_of_the_end(cli):
    gm, ann = (cli("replay", EXAMPLES / name, "--json").json["pieces"] for name in ("ridge.jsonl", "ridge.ann.jsonl"))
    assert [piece for piece in gm if "dead" in ann[piece]["conditions"]] == ["lurker", "ork1", "ork2"]
    assert (ann["kara"], ann["ork1"]["tracks"]) == (gm["kara"], {})
    assert "Sandbags is destroyed" in cli("replay", EXAMPLES / "ridge.ann.jsonl").out


def test_the_script_plays_to_the_same_end(cli):
    played = cli("play", EXAMPLES / "ridge.yaml", "--json")
    replayed = cli("replay", EXAMPLES / "ridge.jsonl", "--json")
    assert played.code == 0
    for key, piece in replayed.json["pieces"].items():
        assert played.json["view"]["pieces"][key]["tracks"].items() >= piece["tracks"].items()

"""The example logs are frozen. If one stops opening, mend the reader and never the log."""

import json
import re
from contextlib import AsyncExitStack
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from rollwright.adapters.client import Client
from rollwright.adapters.files.documents import read_document
from rollwright.adapters.files.table_files import load_command
from rollwright.engine import Origin
from rollwright.engine.registry import load_system
from rollwright.replays import verify
from tests.adapters.wire import serving

EXAMPLES = Path(__file__).parents[2] / "replays" / "examples"
FROZEN = {
    "crossroads.jsonl": "39c6c6a3b4c8115a",
    "dock.jsonl": "c5c56512f75692a5",
    "ridge.jsonl": "66a0af2f782a5ce1",
    "ridge.ann.jsonl": "bb2a9519b9f43fd0",
    "ambush.jsonl": "2267a0c11fada90e",
}
ENDS = {
    "crossroads": "78:c9daab10e6acb5c462866d785755d88c1273f4fbd9aad24b432bafaf27045a0c",
    "dock": "43:2b2f6dee5a777aaf4309494695b8bce8481de72e0c98161b02ed2af80dd5be67",
    "ridge": "69:31cf23784fcbdb492452cc8e21f1c66424287fdbee6790df1f02e9910a120293",
    "ambush": "67:a7e11543b42082eb1af2b7898dbfc6cc074d5302b5ba018caa7c82ab8ad0e370",
}
HOUSE_RULES = {
    "degrees", "auto-result", "talent-training", "rapid-reload", "pinning-cover", "flee", "hatred", "vehicle-training",
    "jaded", "hatches", "anti-plant", "dropped-weapon", "tyres", "snap-fire", "evasion", "head-shot", "into-melee",
    "sneak-attack", "prone", "mono", "cover",
}  # fmt: skip


def rules_fired(events):
    """Those that an event cites, or that a modifier gives as the reason that it does not count."""
    text = json.dumps([event for event in events if event["type"] not in ("command_accepted", "fact_set")])
    return set(re.findall(r'onlywar\.([a-z-]+)[")]', text))


@pytest.mark.parametrize("name", FROZEN)
def test_it_is_as_it_was_written_and_verifies(cli, name):
    assert sha256((EXAMPLES / name).read_bytes()).hexdigest()[:16] == FROZEN[name]
    assert cli("verify", EXAMPLES / name, "--receipt", ENDS[name.partition(".")[0]]).code == 0


def test_the_players_copy_replays_to_her_share_of_the_end(cli):
    gm, ann = (cli("replay", EXAMPLES / name, "--json").json["pieces"] for name in ("ridge.jsonl", "ridge.ann.jsonl"))
    assert [piece for piece in gm if "dead" in ann[piece]["conditions"]] == ["lurker", "ork1", "ork2"]
    assert (ann["kara"], ann["ork1"]["tracks"]) == (gm["kara"], {})
    assert "Sandbags is worn" in cli("replay", EXAMPLES / "ridge.ann.jsonl").out


def test_the_ridges_script_plays_to_the_same_end(cli):
    played = cli("play", EXAMPLES / "ridge.yaml", "--json")
    replayed = cli("replay", EXAMPLES / "ridge.jsonl", "--json")
    assert played.code == 0
    for key, piece in replayed.json["pieces"].items():
        assert played.json["view"]["pieces"][key]["tracks"].items() >= piece["tracks"].items()


def test_every_house_rule_fires_in_the_ambushs_log():
    listed = {
        rule.id for rule in load_system("onlywar").rules if rule.origin is Origin.HOUSE and rule.id.count(".") == 1
    }
    assert listed == {f"onlywar.{name}" for name in HOUSE_RULES}
    lines = map(json.loads, (EXAMPLES / "ambush.jsonl").read_bytes().splitlines())
    assert rules_fired(event for line in lines for part in line["parts"] for event in part["events"]) >= HOUSE_RULES


async def play_ambush(url, tokens):
    async with AsyncExitStack() as stack:
        seats = {name: await stack.enter_async_context(Client(url, token)) for name, token in tokens.items()}
        await seats["gm"].send({"type": "set_option", "option": "core.entered-dice", "value": "all"})
        await seats["gm"].send(load_command(read_document(EXAMPLES / "ambush.table.yaml")))
        for step in read_document(EXAMPLES / "ambush.yaml").value["steps"]:
            seat, dice = step.pop("seat", "gm"), step.pop("dice", None)
            await seats[seat].send(step, dice)


async def test_and_again_when_its_script_is_played_over_the_websocket(cli, store):
    made = cli("table", "new", "--system", "onlywar", "--players", "ann,bob", "--db", store.path, "--json").json
    async with serving(store) as server:
        await play_ambush(server.url, made["tokens"])
    entries = list(store.entries(made["table"]))
    assert rules_fired(msgspec.to_builtins([event for entry in entries for event in entry.events()])) >= HOUSE_RULES
    assert verify(entries).ok
    assert cli("play", EXAMPLES / "ambush.yaml").code == 0


@pytest.mark.parametrize(("name", "told"), [("dock", "Round 2, pass 1"), ("crossroads", " wins ")])
def test_the_other_games_logs_are_whole_fights_that_todays_rules_decide_alike(cli, name, told):
    assert told in cli("replay", EXAMPLES / f"{name}.jsonl").out
    assert cli("verify", EXAMPLES / f"{name}.jsonl", "--json").json["verdicts"]["rules"] == "ok"

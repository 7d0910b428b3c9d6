import asyncio
import subprocess

import pytest

from rollwright.adapters.client import Client, Refusal
from rollwright.adapters.protocol.queries import Asker, WhatIf
from rollwright.adapters.store import snapshots
from rollwright.adapters.store.archive import StoredHistory
from tests.adapters.wire import COMMAND, serving

SHOT = {"type": "attack", "actor": "kara", "target": "ork", "weapon": "lasgun", "distance": 60}


async def test_a_dispute_from_preview_to_ruling_across_a_restart(store, tokens):
    async with serving(store) as server, Client(server.url, tokens["ann"]) as ann:
        assert (await ann.query({"type": "preview", "command": SHOT}))["checks"][0]["value"] == 50
        seq = await ann.send(SHOT, {"attack": [23], "damage": [9]})
        await ann.send({"type": "dispute", "seq": seq})
        told = await ann.query({"type": "why", "seq": seq})
        assert ("Toughness" in str(told), told["since"]) == (False, [f"ann disputes it in entry {seq + 1}"])
        with pytest.raises(Refusal, match="whole log"):
            await ann.query({"type": "whatif", "seq": seq, "void": True})
    async with serving(store) as server, Client(server.url, tokens["gm"]) as gm:
        supposed = await gm.query({"type": "whatif", "seq": seq, "set": {"distance": 350}})
        assert store.head("t") == seq + 1
        await gm.send({"type": "ruling", "verdict": "amend", "set": {"distance": 350}})
        assert gm.view["pieces"] == supposed["view"]["pieces"]
        assert len((await gm.query({"type": "why", "piece": "ork", "track": "damage"}))["causes"]) == 3
        assert (await gm.query({"type": "verify", "receipts": [gm.receipt]}))["verdicts"]["receipts"] == "ok"


async def test_a_player_learns_nothing_of_entries_that_are_held_back(store, tokens):
    async with (
        serving(store) as server,
        Client(server.url, tokens["gm"]) as gm,
        Client(server.url, tokens["ann"]) as ann,
    ):
        await gm.send({"type": "add_piece", "id": "lurker", "sheet": {}, "hidden": True})
        assert len((await ann.query({"type": "log"}))["entries"]) == 3
        assert "entries 1 to 3" in (await ann.query({"type": "report"}))["html"]
        for query in ({"seq": 4}, {"piece": "lurker", "track": "damage"}, {"piece": "kara"}, {"seq": "x"}):
            with pytest.raises(Refusal, match=r"newest is 3|choose from kara, ork|ask about|expected"):
                await ann.query({"type": "why"} | query)


async def test_an_old_entry_is_undone_from_a_snapshot_before_it(store, tokens, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 10)
    async with serving(store, rate=0) as server, Client(server.url, tokens["gm"]) as gm:
        for _ in range(70):
            await gm.send({"type": "damage", "piece": "ork", "amount": 0, "soak": False})
        await gm.send({"type": "ruling", "seq": 25, "verdict": "amend", "set": {"amount": 3}})
        assert (gm.view["pieces"]["ork"]["tracks"]["damage"], store.load("t", 24).tip.seq) == (3, 24)


async def test_the_questions_at_join_and_a_players_own_export_after_a_release(
    cli, store, tokens, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    typed = "preview aim actor: kara\nend_session\nwhy 2\nwhatif 3, void: true\nrelease\nexport log\nreport page.html\n"
    async with serving(store) as server:
        for seat, lines in (("gm", typed), ("ann", "export log\n")):
            command = [*COMMAND, "join", server.url, tokens[seat]]
            ran = await asyncio.to_thread(subprocess.run, command, input=lines, capture_output=True, text=True)
            assert (ran.returncode, ran.stderr) == (0, "")
    assert (cli("verify", "log", "--json").json["verdicts"]["rules"], (tmp_path / "page.html").exists()) == (
        "partly",
        True,
    )


def test_with_no_gm_a_what_if_does_not_reach_back_into_the_gms_time(store, table):
    table.do("edit_piece", id="ork", sheet={"skills": {"dodge": 0}}, reactions="ask")
    table.shoot(10)
    table.option("core.no-gm", True)
    answer, roll = table.do("answer", choice="decline").entry.seq, table.do("roll", expr="d6", seat="ann").entry.seq
    store.create(table.entries, table.state, None)
    ann = Asker(StoredHistory(store, table.state), "ann")
    assert WhatIf(seq=roll).ask(ann).changes == []
    with pytest.raises(Refusal, match="needs the whole log"):
        WhatIf(seq=answer).ask(ann)

"""What each release stored. If one of these stops opening, mend the reader or add a migration; never make them anew."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from rollwright.adapters.client import Client
from rollwright.adapters.store.event_store import Store
from rollwright.replays import verify
from tests.adapters.wire import ROLL, on_postgres, serving

HERE = Path(__file__).parent
CONTENTS = json.loads((HERE / "contents.json").read_bytes())
TABLES = CONTENTS["tables"]


def test_they_are_as_they_were_written():
    assert {name: sha256((HERE / name).read_bytes()).hexdigest()[:16] for name in CONTENTS["files"]} == CONTENTS[
        "files"
    ]


@pytest.mark.parametrize("game", ["onlywar", "sr5", "skirmish", "freeform"])
def test_a_log_verifies_replays_and_imports(cli, game):
    log, known = HERE / f"{game}.jsonl", TABLES[game]
    verified = cli("verify", log, "--receipt", known["end"], "--json")
    assert (verified.code, verified.json["verdicts"]["rules"]) == (0, "ok")
    pieces = cli("replay", log, "--json").json["pieces"]
    assert {key: [each["tracks"], sorted(each["conditions"])] for key, each in pieces.items()} == known["pieces"]
    assert [cli("replay", log).code, cli("report", log, "-o", "page.html").code, cli("import", log).code] == [0, 0, 0]


async def plays_on(store, table):
    """With its old token, and with the seed that its open session committed to."""
    known, state = TABLES[table], store.load(table)
    assert {key: [each.tracks, sorted(each.conditions)] for key, each in state.pieces.items()} == known["pieces"]
    async with serving(store) as server, Client(server.url, known["ann"]) as ann:
        assert str(ann.receipt) == known["end"]
        await ann.send(ROLL)
        async with Client(server.url, store.new_token(table, "gm")) as gm:
            await gm.send({"type": "undo"})
            await gm.send({"type": "end_session"})
    verdict = verify(store.entries(table), [ann.receipt])
    assert (verdict.first_bad, [line for line in verdict.unchecked if "abandoned" in line]) == (None, [])
    assert verdict.verdicts["rules"] == "ok"


@pytest.mark.parametrize("table", TABLES)
async def test_a_database_plays_on(tmp_path, table):
    with Store(shutil.copy(HERE / TABLES[table]["file"], tmp_path)) as store:
        await plays_on(store, table)


@on_postgres
async def test_and_so_it_does_after_a_move_to_postgresql(cli, store, tmp_path):
    for table, known in TABLES.items():
        if not (copy := tmp_path / known["file"]).exists():
            shutil.copy(HERE / known["file"], copy)
        assert cli("table", "move", table, "--db", copy, "--to", store.path).code == 0
        await plays_on(store, table)

"""A whole fight, played against a real server process."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from rollwright.adapters.client import Client
from tests.adapters.wire import PATIENCE, server_process
from tests.bench import KARA, ORK

pytestmark = pytest.mark.slow


def without_d10s(sheet):
    """The server rolls real dice here. With no d10 damage, Righteous Fury cannot stun whoever acts next."""
    return sheet | {"weapons": {name: weapon | {"damage": "1d6+7"} for name, weapon in sheet["weapons"].items()}}


class Seat(Client):
    """A client that records every entry number and view that it receives."""

    def __init__(self, url, token):
        super().__init__(url, token, on_entry=self.remember)
        self.seen, self.views = [], {}

    def remember(self, entry, lines):
        self.seen.append(entry.seq)
        self.views[entry.seq] = self.view

    async def do(self, type, dice=None, **fields):
        return await self.send({"type": type, **fields}, dice)


async def test_a_firefight_survives_a_kill_in_the_middle_of_a_prompt(cli, tmp_path):
    db = tmp_path / "game.db"
    async with asyncio.timeout(4 * PATIENCE), AsyncExitStack() as stack:
        first = stack.enter_context(server_process(db, "--port", "0"))
        made = cli("table", "new", "--system", "onlywar", "--players", "ann,bob", "--db", db, "--json").json
        seats = {
            name: await stack.enter_async_context(Seat(first.url, made["tokens"][name])) for name in made["tokens"]
        }
        gm, ann, bob = seats["gm"], seats["ann"], seats["bob"]

        await gm.do("add_piece", id="kara", owner="ann", sheet=without_d10s(KARA))
        await gm.do("add_piece", id="dorn", owner="bob", sheet=without_d10s(KARA))
        await gm.do("add_piece", id="ork", sheet=without_d10s(ORK) | {"tags": ["secret_tag"], "wounds": 500})
        await gm.do("add_piece", id="lurker", sheet=ORK, hidden=True)
        await gm.do("start_combat", {"initiative": [10, 5, 1]}, pieces=["dorn", "ork", "kara"])
        await bob.do("suppress", actor="dorn", targets=["ork"], weapon="autogun", mode="full", distance=40)
        await bob.do("end_turn")
        shot = await gm.do("attack", {"attack": [20]}, actor="ork", target="kara", weapon="shoota", distance=40)
        for seat in seats.values():
            await seat.until(lambda seat=seat: seat.view["prompts"])

        first.kill()
        first.wait()
        answering = asyncio.create_task(ann.do("answer", prompt=f"p{shot}", choice="decline"))
        stack.enter_context(server_process(db, "--port", first.port))
        assert await answering == shot + 1

        await gm.do("end_turn")
        await ann.do("attack", actor="kara", target="ork", weapon="lasgun", mode="semi", distance=40)
        await gm.do("roll", expr="1d20", audience="blind", label="secret_label")
        last = await gm.do("end_session")
        for seat in seats.values():
            await seat.until(lambda seat=seat: seat.receipt.seq == last)

    assert gm.seen == ann.seen == bob.seen == list(range(2, shot + 6))
    assert gm.receipt == ann.receipt == bob.receipt
    assert gm.view["pieces"]["ork"]["tracks"]["ammo:shoota"] == 29
    for name, seat in seats.items():
        log = tmp_path / f"{name}.jsonl"
        assert cli("export", made["table"], "--seat", name, "--db", db, "-o", log).code == 0
        verdict = cli("verify", log, "--receipt", seat.receipt, "--json").json
        assert (verdict["ok"], verdict["hash"]) == (True, gm.receipt.hash)
        for seq in range(2, shot + 1):
            assert cli("replay", log, "--to", seq, "--json").json == seat.views[seq]
        assert cli("replay", log, "--json").json == seat.view
        secrets = [word for word in ("lurker", "secret_tag", "secret_label") if word in log.read_text()]
        assert len(secrets) == (3 if name == "gm" else 0)

    printed = db.with_suffix(".stderr").read_text()
    assert not [token for token in made["tokens"].values() if token in printed or token.encode() in db.read_bytes()]
    accepted = [line for line in map(json.loads, printed.splitlines()) if line["event"] == "accepted"]
    assert {(line["table"], line["seat"], len(line["command_id"])) for line in accepted} == {
        (made["table"], name, 16) for name in seats
    }

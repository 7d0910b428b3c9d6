import asyncio

import pytest
from msgspec.structs import replace

from rollwright.adapters.client import BadEntry, Client, Receipt, Refusal
from rollwright.adapters.errors import StoreError
from rollwright.adapters.server.live import connection
from rollwright.events.catalogue import DiceRolled
from tests.adapters.wire import ROLL, serving


async def test_it_sends_a_fresh_cut_with_each_command(store, tokens):
    async with serving(store) as server, Client(server.url, tokens["ann"]) as ann:
        await asyncio.gather(ann.send(ROLL), ann.send(ROLL))
    rolls = [event for entry in store.entries("t") for event in entry.events() if isinstance(event, DiceRolled)]
    assert len({roll.draw.cut for roll in rolls} - {""}) == 2
    assert ann.receipt == Receipt(5, store.load("t").tip.hash)


async def test_a_refusal_is_raised_with_its_rule(store, tokens):
    async with serving(store) as server, Client(server.url, tokens["ann"]) as ann:
        with pytest.raises(Refusal) as caught:
            await ann.send({"type": "rally", "actor": "kara"})
        assert (caught.value.code, caught.value.rule) == ("illegal", "onlywar.rally")
        with pytest.raises(Refusal, match="at most"):
            await ann.send(ROLL | {"label": "x" * 5_000_000})
        with pytest.raises(Refusal, match="opens no seat"):
            await Client(server.url, "wrong").__aenter__()


async def test_a_command_whose_answer_is_lost_applies_once(store, tokens, monkeypatch):
    def commit_and_cut_the_line(writes):
        monkeypatch.undo()
        loop.call_soon_threadsafe(ann._socket.transport.abort)
        return store.append(writes)

    loop, seen = asyncio.get_running_loop(), []
    monkeypatch.setattr(store, "append", commit_and_cut_the_line)
    async with (
        serving(store) as server,
        Client(server.url, tokens["ann"], on_entry=lambda entry, _: seen.append(entry.seq)) as ann,
    ):
        assert [await ann.send(ROLL), await ann.send(ROLL)] == seen == [4, 5]


async def test_it_tries_again_while_the_store_is_unavailable(store, tokens, monkeypatch):
    def fail(writes):
        monkeypatch.undo()
        raise StoreError("locked")

    monkeypatch.setattr(store, "append", fail)
    async with serving(store) as server, Client(server.url, tokens["ann"]) as ann:
        assert await ann.send(ROLL) == 4


async def test_a_receipt_from_an_earlier_run_brings_the_entries_since(store, tokens, table):
    lines, receipt = [], Receipt(2, table.entries[1].hash)
    async with (
        serving(store) as server,
        Client(server.url, tokens["ann"], receipt=receipt, on_entry=lambda _, told: lines.extend(told)) as ann,
    ):
        assert (lines, ann.view) == (["Ork joins the table"], table.view("ann"))


@pytest.mark.parametrize("seq", [2, 3, 4])
async def test_a_history_that_contradicts_the_receipt_is_refused(store, tokens, seq):
    async with serving(store) as server:
        with pytest.raises(BadEntry, match="no longer agrees"):
            await Client(server.url, tokens["ann"], receipt=Receipt(seq, "f" * 64)).__aenter__()


async def test_a_server_that_swaps_the_cut_is_caught(store, tokens, monkeypatch):
    def swap_cut(message, read=connection.read_frame):
        frame = read(message)
        return replace(frame, cut="00") if hasattr(frame, "cut") else frame

    monkeypatch.setattr(connection, "read_frame", swap_cut)
    async with serving(store) as server, Client(server.url, tokens["ann"]) as ann:
        with pytest.raises(BadEntry, match="than was sent"):
            await ann.send(ROLL)

import asyncio
import json
import socket
import ssl

import pytest
import trustme
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rollwright.adapters.client import Client
from rollwright.adapters.errors import StoreError
from rollwright.adapters.store.event_store import Write
from rollwright.events.chain import BadEntry
from tests.adapters.wire import ROLL, eventually, get, kinds, on_both, serving, sql, wire

BLIND = ROLL | {"audience": "blind"}


@on_both
async def test_a_welcome_then_the_entry_then_accepted(store, tokens, table):
    async with serving(store) as server, wire(server, tokens["ann"]) as ann, wire(server, tokens["bob"]) as bob:
        assert ann.welcome == {
            "type": "welcome", "table": "t", "seat": "ann", "seq": 3, "hash": table.state.tip.hash,
            "view": table.view("ann"),
        }  # fmt: skip
        entry, accepted = await ann.ask("1", {"type": "aim", "actor": "kara"})
        assert accepted == {"type": "accepted", "id": "1", "seq": 4}
        assert store.head("t") == 4
        assert [change["path"] for change in entry["patch"]] == ["/pieces/kara/conditions/aiming"]
        others = await bob.next()
        assert (others["header"], others["lines"]) == (entry["header"], ["Kara takes aim (Aim)"])
        assert [part["audience"] for part in others["parts"]] == ["all"]


@on_both
async def test_a_secret_entry_waits_for_the_next_that_a_player_can_see(store, tokens):
    async with serving(store) as server, wire(server, tokens["gm"]) as gm, wire(server, tokens["ann"]) as ann:
        await gm.ask("1", BLIND)
        assert kinds(await ann.ask("bad", {"type": "x"})) == [("refused", "invalid")]
        async with wire(server, tokens["bob"], since=0) as bob:
            assert bob.welcome["seq"] == 3
            backlog = [await bob.next() for _ in range(3)]
            assert [(frame["seq"], "patch" in frame) for frame in backlog] == [(1, False), (2, False), (3, False)]
            await gm.ask("2")
            for seat in (ann, bob):
                secret, public = await seat.next(), await seat.next()
                assert (secret["seq"], secret["parts"], secret["patch"], public["seq"]) == (4, [], [], 5)


@on_both
async def test_a_command_applies_once_across_connections_and_restarts(store, tokens):
    for _ in range(2):
        async with serving(store) as server, wire(server, tokens["ann"]) as ann, wire(server, tokens["ann"]) as again:
            answers = await asyncio.gather(ann.ask("x"), again.ask("x"))
            assert [frames[-1] for frames in answers] == [{"type": "accepted", "id": "x", "seq": 4}] * 2
            assert (await ann.ask("x", BLIND))[-1]["code"] == "invalid"
    assert store.head("t") == 4


@pytest.mark.parametrize(
    "first", ['{"type": "hello", "token": "wrong"}', '{"type": "command", "id": "1", "command": {}}', None]
)
async def test_no_seat_without_a_token(store, tokens, first):
    async with serving(store, hello_seconds=30 if first else 0.01) as server, connect(server.url, proxy=None) as socket:
        if first:
            await socket.send(first)
        assert json.loads(await socket.recv())["code"] == "unauthorized"
        with pytest.raises(ConnectionClosed):
            await socket.recv()


MALFORMED = {
    "not json": ("{", None, "invalid"),
    "binary": (b"{}", None, "invalid"),
    "a list": ("[1]", None, "invalid"),
    "no type": ('{"id": "a"}', "a", "invalid"),
    "odd type": ('{"type": [], "id": "a"}', "a", "invalid"),
    "no id": ('{"type": "command", "command": {}}', None, "invalid"),
    "misspelt": ('{"type": "command", "id": "a", "command": {}, "dise": {}}', "a", "invalid"),
    "second hello": ('{"type": "hello", "token": "x"}', None, "invalid"),
    "huge number": ('{"type": "command", "id": "a", "command": {"x": 1e999}}', "a", "invalid"),
    "half a character": ('{"type": "command", "id": "a", "command": {"x": "\\ud800"}}', None, "invalid"),
    "nested": ('{"type": "command", "id": "a", "command": {"x": %s}}' % ("[" * 50 + "]" * 50), "a", "too_large"),
    "very nested": ("[" * 100_000, None, "too_large"),
    "long": ('{"type": "command", "id": "a", "command": {"x": "%s"}}' % ("x" * 300_000), "a", "too_large"),
    "many dice": ('{"type": "command", "id": "a", "command": {"type": "roll", "expr": "9999d6"}}', "a", "too_large"),
}


@pytest.mark.parametrize("name", MALFORMED)
async def test_a_malformed_frame_costs_one_refusal(store, tokens, name):
    text, command_id, code = MALFORMED[name]
    async with serving(store) as server, wire(server, tokens["ann"]) as ann:
        await ann.socket.send(text)
        refused = await ann.next()
        assert (refused["type"], refused["id"], refused["code"]) == ("refused", command_id, code)
        assert kinds(await ann.ask("a")) == [("entry", 4), ("accepted", 4)]


async def test_a_plugin_that_throws_costs_one_refusal(store, tokens, monkeypatch):
    monkeypatch.setattr("rollwright.engine.systems.onlywar.attacks.resolve.roll_test", lambda *_: 1 / 0)
    async with serving(store) as server, wire(server, tokens["ann"]) as ann:
        attack = {"type": "attack", "actor": "kara", "target": "ork", "weapon": "lasgun"}
        assert kinds(await ann.ask("a", attack)) == [("refused", "invalid")]
        assert kinds(await ann.ask("a")) == [("entry", 4), ("accepted", 4)]
    assert store.load("t").pieces["kara"].tracks["ammo:lasgun"] == 60


@pytest.mark.parametrize("written", [False, True])
@on_both
async def test_a_failed_commit_is_not_broadcast_and_its_retry_applies_once(store, tokens, monkeypatch, written):
    def fail(writes):
        monkeypatch.undo()
        if written:
            store.append(writes)
        raise StoreError("disk full")

    monkeypatch.setattr(store, "append", fail)
    async with serving(store, poll_seconds=60) as server, wire(server, tokens["ann"]) as ann:
        assert kinds(await ann.ask("a")) == [("refused", "unavailable")]
        assert kinds(await ann.ask("a")) == [("entry", 4), ("accepted", 4)]
    assert store.head("t") == 4


async def test_each_seat_has_its_own_rate_limit(store, tokens):
    async with serving(store, rate=0.001) as server:
        async with wire(server, tokens["ann"]) as ann:
            assert kinds(await ann.ask("a")) == [("refused", "rate_limited")]
        async with wire(server, tokens["ann"]) as ann, wire(server, tokens["bob"]) as bob:
            assert (ann.welcome["code"], bob.welcome["type"]) == ("rate_limited", "welcome")


async def test_connections_are_limited_unless_the_rate_limit_is_lifted(store, tokens):
    async with (
        serving(store, connections_per_seat=1) as server,
        wire(server, tokens["ann"]),
        wire(server, tokens["ann"]) as second,
    ):
        assert second.welcome["code"] == "rate_limited"
    async with serving(store, connections=1) as server, wire(server, tokens["ann"]):
        with pytest.raises(InvalidStatus, match="503"):
            await connect(server.url, proxy=None)
    async with (
        serving(store, rate=0, connections=1, connections_per_seat=1) as server,
        wire(server, tokens["ann"]),
        wire(server, tokens["ann"]) as second,
    ):
        assert second.welcome["type"] == "welcome"


async def test_a_slow_client_is_dropped_and_can_resume(store, tokens):
    async with serving(store, rate=0, backlog_bytes=200_000) as server, wire(server, tokens["gm"]) as gm:
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))
        async with wire(server, tokens["ann"], {"sock": narrow, "max_queue": 1}) as slow:
            for number in range(150):
                tags = [f"{number} {index:090}" for index in range(200)]
                last = (await gm.ask(str(number), {"type": "edit_piece", "id": "kara", "sheet": {"tags": tags}}))[-1][
                    "seq"
                ]
            seen = 3
            try:
                while seen < last:
                    seen = (await slow.next())["seq"]
            except ConnectionClosed:
                pass
        assert seen < last == 153
        async with wire(server, tokens["ann"], since=seen) as back:
            assert [(await back.next())["seq"] for _ in range(seen, last)] == list(range(seen + 1, last + 1))


async def test_a_client_that_answers_no_ping_is_disconnected(store, tokens):
    async with (
        serving(store, ping_seconds=0.2, close_seconds=0.1, idle_seconds=0) as server,
        wire(server, tokens["ann"]) as ann,
    ):
        ann.socket.transport.pause_reading()
        await eventually(lambda: not server.hosts)
        ann.socket.transport.resume_reading()
        with pytest.raises(ConnectionClosed, match="ping timeout"):
            await ann.next()


@on_both
async def test_an_idle_table_is_unloaded_and_loads_again(store, tokens):
    async with serving(store, idle_seconds=0) as server:
        for seq in (4, 5):
            async with wire(server, tokens["ann"]) as ann:
                assert (await ann.ask(str(seq)))[-1]["seq"] == seq
            await eventually(lambda: not server.hosts)


@pytest.mark.parametrize("poll_seconds", [0.02, 60])
async def test_it_notices_what_is_written_and_revoked_by_another_process(store, tokens, table, poll_seconds):
    async with serving(store, poll_seconds=poll_seconds) as server, wire(server, tokens["ann"]) as ann:
        store.append([Write(table.do("add_seat", player="cy").entry, table.state, None)])
        frames = [await ann.next()] if poll_seconds < 1 else []
        assert kinds(frames + await ann.ask("a")) == [("entry", 4), ("entry", 5), ("accepted", 5)]
        store.revoke("t", "ann")
        frames = [await ann.next()] if poll_seconds < 1 else await ann.ask("b")
        assert kinds(frames) == [("refused", "unauthorized")]
        await ann.socket.wait_closed()
    assert store.head("t") == 5


@on_both
async def test_a_revoked_seat_hears_nothing_more_even_before_the_next_poll(store, tokens):
    async with (
        serving(store, poll_seconds=60) as server,
        wire(server, tokens["gm"]) as gm,
        wire(server, tokens["ann"]) as ann,
    ):
        store.revoke("t", "gm")
        await ann.ask("a", BLIND)
        assert kinds([await gm.next()]) == [("refused", "unauthorized")]


async def test_health_and_other_routes(store):
    async with serving(store) as server:
        assert await get(server, "/health") == (200, b'{"status":"ok"}\n')
        assert [(await get(server, path))[0] for path in ("/", "/ws", "/x")] == [200, 426, 404]


async def test_tls(store, tokens):
    authority, serves, trusts = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context()
    authority.issue_cert("127.0.0.1").configure_cert(serves)
    authority.configure_trust(trusts)
    async with serving(store, tls=serves) as server:
        async with Client(server.url, tokens["ann"], tls=trusts) as ann:
            assert await ann.send(ROLL) == 4
        with pytest.raises(ssl.SSLCertVerificationError):
            await Client(server.url, tokens["ann"]).__aenter__()


async def test_a_seat_added_by_another_process_can_be_named_at_once(store, tokens, table):
    async with serving(store, poll_seconds=60) as server, wire(server, tokens["gm"]) as gm:
        store.append([Write(table.do("add_seat", player="cy").entry, table.state, None)])
        assert kinds(await gm.ask("a", {"type": "edit_piece", "id": "kara", "owner": "cy"}))[-1] == ("accepted", 5)


@on_both
async def test_resumed_entries_have_the_names_of_their_time(store, tokens):
    async with serving(store) as server, wire(server, tokens["gm"]) as gm:
        await gm.ask("1", {"type": "aim", "actor": "ork"})
        await gm.ask("2", {"type": "edit_piece", "id": "ork", "name": "Nob"})
        async with wire(server, tokens["ann"], since=3) as ann:
            assert (await ann.next())["lines"] == ["Ork takes aim (Aim)"]


async def test_a_damaged_last_entry_is_reported_before_any_page_is_read(store, tokens, monkeypatch):
    async with serving(store, poll_seconds=60) as server, wire(server, tokens["ann"]):
        sql(store, "UPDATE entries SET state = ? WHERE originator_version = 3", b"")
        monkeypatch.setattr(store, "page", lambda *_: pytest.fail("a page was read"))
        with pytest.raises(BadEntry, match=r"entry 3.*damaged"):
            await server.hosts["t"]._catch_up()

"""Settings, metrics, backups and moves."""

import asyncio
import io
import json
import os
import sqlite3
import subprocess

import pytest

from rollwright.adapters.client import BadEntry, Client
from rollwright.adapters.store.event_store import Store, Write
from rollwright.replays import verify
from tests.adapters.wire import (
    COMMAND,
    ROLL,
    eventually,
    get,
    kinds,
    on_both,
    on_postgres,
    server_process,
    serving,
    sql,
    wire,
)
from tests.cluster import free_port
from tests.faults.crowd import Crowd

pytestmark = pytest.mark.slow


async def test_metrics_count_and_name_no_table(store, tokens):
    async with serving(store) as server, wire(server, tokens["ann"]) as ann:
        await ann.ask("a")
        await ann.ask("b", {"type": "nonsense"})
        status, body = await get(server, "/metrics")
    lines = [line for line in body.decode().splitlines() if line.startswith("rollwright_")]
    assert {
        "rollwright_connections 1.0",
        "rollwright_tables 1.0",
        "rollwright_command_seconds_count 1.0",
        "rollwright_commit_seconds_count 1.0",
        'rollwright_refusals_total{code="invalid"} 1.0',
    } <= set(lines)
    assert (status, "ann" in "".join(lines)) == (200, False)


@on_both
async def test_settings_come_from_the_environment(store, tokens, cli):
    port = free_port()
    settings = {"DB": store.path, "PORT": port, "LINKS": "no", "LOG_LEVEL": "error", "PUBLIC_URL": "https://x.example"}
    env = os.environ | {f"ROLLWRIGHT_{name}": str(value) for name, value in settings.items()}
    node = await asyncio.create_subprocess_exec(*COMMAND, "serve", env=env, stdout=-1, stderr=subprocess.STDOUT)
    try:
        assert b"wss://x.example/ws" in await node.stdout.readline()
        async with Client(f"ws://127.0.0.1:{port}/ws", tokens["ann"]) as ann:
            assert await ann.send(ROLL) == 4
    finally:
        node.terminate()
    assert await node.stdout.read() == b""
    link = cli("link", "--db", store.path, "--public-url", "https://x.example").out.strip()
    assert store.grant(link.removeprefix("https://x.example/#host=")).is_host


def test_a_link_leads_to_the_server_that_the_same_settings_start(store, cli, monkeypatch):
    for name, value in {"DB": str(store.path), "HOST": "0.0.0.0", "PORT": "9000", "TLS_CERT": "chain.pem"}.items():
        monkeypatch.setenv(f"ROLLWRIGHT_{name}", value)
    assert cli("link").out.startswith("https://127.0.0.1:9000/#host=")


@pytest.mark.skipif(os.name == "nt", reason="Windows ends the server before it has printed")
@pytest.mark.parametrize(("flag", "old_is_valid"), [("--demo", True), ("--new-link", False)])
def test_no_links_prints_no_hosts_link_and_a_new_link_still_ends_the_old(store, flag, old_is_valid):
    old = store.new_host_token()
    with server_process(store.path, "--port", "0", "--no-links", flag) as server:
        server.terminate()
        assert ("#host=" in server.stdout.read(), bool(store.grant(old))) == (False, old_is_valid)


async def test_a_backup_under_load_is_whole_and_can_be_played_on(store, cli, tmp_path):
    async with serving(store) as server, Crowd(store).playing(server.url) as crowd:
        await crowd.wait_for_progress()
        before = store.head("t0")
        process = await asyncio.create_subprocess_exec(*COMMAND, "backup", "copy", "--db", store.path, cwd=tmp_path)
        assert await process.wait() == 0
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy"]
    assert os.name == "nt" or (tmp_path / "copy").stat().st_mode & 0o077 == 0
    assert cli("restore", "copy", "--db", "new/place.db").code == 0
    with Store(tmp_path / "new/place.db") as restored:
        assert restored.head("t0") >= before
        async with serving(restored) as server, Client(server.url, crowd.tokens["t0"]["ann"]) as ann:
            await ann.send(ROLL)
        assert all(verify(restored.entries(table)).ok for table in crowd.tokens)


async def test_a_running_server_follows_a_restore_and_receipts_show_what_is_gone(store, tokens, cli, tmp_path):
    assert cli("backup", "copy", "--db", store.path).code == 0
    async with serving(store) as server, Client(server.url, tokens["ann"]) as ann:
        await ann.send(ROLL)
        assert cli("restore", "copy", "--db", store.path).code == 0
        with pytest.raises(BadEntry, match="no longer agrees"):
            await ann.until(lambda: False)
        async with Client(server.url, tokens["bob"]) as bob:
            assert await bob.send(ROLL) == 4
    (kept,) = tmp_path.glob("test.db.replaced-*")
    with Store(kept) as replaced:
        assert replaced.load("t").tip.hash == ann.receipt.hash


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "no database"),
        (lambda data: b"my notes" * 99, "not a database"),
        (lambda data: data[: len(data) // 2], "malformed"),
        (lambda data: data[:60] + (2).to_bytes(4) + data[64:], "format 2"),
    ],
)
def test_a_bad_backup_is_refused_and_replaces_nothing(store, tokens, cli, tmp_path, spoil, cause):
    cli("backup", "copy", "--db", store.path)
    (tmp_path / "copy").write_bytes(spoil((tmp_path / "copy").read_bytes()))
    ran = cli("restore", "copy", "--db", store.path)
    assert (ran.code, cause in ran.err, store.head("t")) == (2, True, 3)


def test_a_database_too_damaged_to_open_can_be_restored_and_is_kept(store, tokens, cli, tmp_path):
    cli("backup", "copy", "--db", store.path)
    store.close()
    store.path.write_bytes(ruin := b"\0" * 100 + store.path.read_bytes()[100:])
    ran = cli("restore", "copy", "--db", store.path)
    assert (ran.code, "restart any server" in ran.err) == (0, True)
    with Store(store.path) as restored:
        assert restored.head("t") == 3
    assert [path.read_bytes() for path in tmp_path.glob("test.db.replaced-*")] == [ruin]


def test_a_damaged_database_does_not_replace_its_good_backup(store, tokens, cli, tmp_path):
    cli("backup", "copy", "--db", store.path)
    store.close()
    good, data = (tmp_path / "copy").read_bytes(), store.path.read_bytes()
    store.path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])
    ran = cli("backup", "copy", "--db", store.path)
    assert (ran.code, "test.db" in ran.err, (tmp_path / "copy").read_bytes() == good) == (2, True, True)
    assert cli("restore", "copy", "--db", store.path).code == 0
    with Store(store.path) as restored:
        assert restored.load("t").tip.seq == 3


def test_the_database_saved_by_a_restore_has_every_acknowledged_entry(store, tokens, table, cli, tmp_path):
    cli("backup", "copy", "--db", store.path)
    command = [*COMMAND, "restore", "copy", "--db", store.path]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as restoring:
        while restoring.poll() is None:
            entry = table.do("roll", expr="1d6").entry
            if store.append([Write(entry, table.state, None)])[0].done:
                acknowledged = entry.seq
    (kept,) = tmp_path.glob("test.db.replaced-*")
    with Store(kept) as replaced:
        assert (restoring.returncode, store.head("t"), replaced.head("t")) == (0, 3, acknowledged)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such files")
def test_a_backup_follows_a_link_and_replaces_no_pipe(store, tokens, cli, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("copy")
    assert [cli("backup", name, "--db", store.path).code for name in ("pipe", "-", "link")] == [2, 2, 0]
    assert ((tmp_path / "pipe").is_fifo(), (tmp_path / "copy").is_file()) == (True, True)
    assert cli("restore", "copy", "--db", ".").code == 2


def test_a_backup_overwrites_no_database_in_use_and_no_other_file(store, tokens, cli, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with Store(tmp_path / "other.db", create=True):
        for name in (store.path, "notes", "other.db"):
            assert cli("backup", name, "--db", store.path).code == 2
    assert (tmp_path / "notes").read_text() == "mine"
    assert [cli("backup", "copy", "--db", store.path).code for _ in range(2)] == [0, 0]


@on_postgres
async def test_a_table_moves_there_and_back_in_mid_session_with_its_tokens_and_seeds(
    store, tokens, table, cli, tmp_path
):
    store.append([Write(table.do("roll", expr="1d6").entry, table.state, None) for _ in range(600)])
    with Store(tmp_path / "laptop.db", create=True) as laptop:
        for source, target in ((store, laptop), (laptop, store)):
            async with serving(source) as old, wire(old, tokens["ann"]) as ann:
                seq = (await ann.ask(source.database.name[-20:]))[-1]["seq"]
                assert cli("table", "move", "t", "--db", source.path, "--to", target.path).code == 0
                assert kinds([await ann.next()]) == [("refused", "unauthorized")]
            assert list(target.entries("t")) == list(source.entries("t"))
            async with serving(target) as new, Client(new.url, tokens["bob"]) as bob:
                assert await bob.send(ROLL) == seq + 1
    assert cli("table", "send", "t", "end_session", "--db", store.path).code == 0
    assert verify(store.entries("t")).verdicts["dice"] == "ok"


def test_a_move_never_forks_a_table_and_can_be_made_again(store, tokens, table, cli, tmp_path):
    def move(target):
        ran = cli("table", "move", "t", "--db", store.path, "--to", target)
        return ran.err or ran.code

    assert "already has" in move(store.path.name)
    with Store(tmp_path / "twin.db", create=True) as twin:
        twin.create([*table.entries, table.do("roll", expr="1d6").entry], table.state, None)
        assert "in play" in move(twin.path)
        cli("table", "send", "t", "roll expr: 2d6", "--db", store.path)
        sql(twin, "DELETE FROM tokens")
        assert "another history" in move(twin.path)
    rows = sql(store, "SELECT * FROM tokens")
    assert (move("new.db"), store.grants("t")) == (0, set())
    sql(store, "DELETE FROM tokens")
    for row in rows:
        sql(store, "INSERT INTO tokens VALUES (?,?,?)", *row)
    assert (move("new.db"), store.grants("t")) == (0, set())
    assert "has moved" in move("third.db")


@on_both
@pytest.mark.parametrize("action", [("send", "t", "roll expr: 2d6"), ("invite", "t", "ann"), ("invite", "t", "cy")])
def test_a_moved_table_is_read_only_in_the_old_database(store, tokens, cli, action):
    cli("table", "move", "t", "--db", store.path, "--to", "new.db")
    before = list(store.entries("t"))
    assert "has moved" in cli("table", *action, "--db", store.path).err
    assert (list(store.entries("t")), store.grants("t")) == (before, set())


def test_a_move_that_fails_at_its_last_step_says_to_make_it_again(store, tokens, cli):
    sql(store, "CREATE TRIGGER stuck BEFORE DELETE ON tokens BEGIN SELECT raise(ABORT, 'stuck'); END")
    ran = cli("table", "move", "t", "--db", store.path, "--to", "new.db")
    assert (ran.code, "the same move again" in ran.err) == (2, True)


def test_the_log_escapes_control_codes_and_a_served_file_is_backed_up(store, tokens, tmp_path):
    odd = "a\u009b2J\u007f\u0085\u2028\u202e"
    with server_process(store.path, "--port", "0", "--backups", "1", "--demo") as server:

        async def send():
            async with asyncio.timeout(30), wire(server, tokens["ann"]) as ann:
                await ann.ask(odd)
                await ann.ask(odd, {"type": "nonsense"})
                await eventually(lambda: list(tmp_path.glob("test.db.backups/*.backup")))

        asyncio.run(send())
        assert "already has 1 table, and any earlier demo" in server.stdout.readline()
    text = store.path.with_suffix(".stderr").read_text(encoding="utf-8")
    assert [json.loads(line).get("command_id") for line in text.split("\n")[:-1]].count(odd) == 2
    assert text.replace("\n", "").isprintable()
    assert ("3.51.3" in text) == (sqlite3.sqlite_version_info < (3, 51, 3))


@pytest.mark.parametrize("path", ["/health", "/", "/missing", "/ws"])
async def test_an_answer_to_head_has_no_body(store, path):
    async with serving(store) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(f"HEAD {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
    assert (b"Content-Length: 0" in head, body) == (False, b"")


def test_after_a_restore_join_and_verify_say_what_may_have_happened_and_how_to_go_on(store, tokens, cli, monkeypatch):
    def join(*options):
        monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
        return cli("join", server.url, tokens["ann"], *options)

    with server_process(store.path, "--port", "0") as server:
        cli("backup", "b", "--db", store.path)
        cli("table", "send", "t", "roll 1d6", "--db", store.path)
        receipt = join().out.split()[-1]
        cli("restore", "b", "--db", store.path)
        refused = join()
        assert (refused.code, "restored an older backup" in refused.err, "--discard-receipt" in refused.err) == (
            1,
            True,
            True,
        )
        assert (join("--discard-receipt").code, join().code) == (0, 0)
    cli("export", "t", "--seat", "ann", "-o", "log", "--db", store.path)
    assert "restored an older backup" in cli("verify", "log", "--receipt", receipt).out

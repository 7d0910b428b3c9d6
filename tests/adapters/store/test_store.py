import os
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import pytest

from rollwright.adapters.errors import StoreError
from rollwright.adapters.store import snapshots
from rollwright.adapters.store.event_store import DAMAGED, Store, Write
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.table import Request, Table
from rollwright.events.chain import BadEntry
from tests.adapters.wire import ROLL, on_both, on_postgres, sql
from tests.bench import Bench


def roll(bench):
    return Write(bench.do("roll", expr="1d6").entry, bench.state, bench.table.seeds)


@on_both
def test_a_table_loads_as_it_was_with_its_seeds(store, tokens, table):
    store.append([Write(table.do("end_session").entry, table.state, None), roll(table)])
    with Store(store.path) as again:
        state = again.load("t")
        assert (state, again.seeds(state), list(again.entries("t"))) == (table.state, table.table.seeds, table.entries)


def test_commits_wait_for_the_disk(store):
    assert store._select("PRAGMA synchronous")[0][0] == 2


@on_both
def test_a_conflict_does_not_affect_other_tables(store, tokens, table):
    write = roll(table)
    other, first = Table.create(load_system("onlywar"), "u", [], {}, table.random)
    results = [each.done for each in store.append([write, write, Write(first, other.state, other.seeds)])]
    assert (results, store.head("t"), store.head("u")) == ([True, False, True], 4, 1)


@on_both
def test_a_load_starts_from_the_snapshot(store, tokens, table):
    store.append([roll(table) for _ in range(snapshots.EVERY)])
    sql(store, "UPDATE entries SET state = ? WHERE originator_version = 400", b"?")
    assert store.load("t") == table.state
    sql(store, "DELETE FROM snapshots")
    with pytest.raises(BadEntry, match="entry 400"):
        store.load("t")


@pytest.mark.parametrize(
    "spoil", [lambda data: data.replace(b'"damage":0', b'"damage":9'), lambda data: data[:99], lambda _: b""]
)
@on_both
def test_a_corrupt_snapshot_is_ignored(store, tokens, table, spoil):
    sql(store, "UPDATE snapshots SET data = ?", spoil(snapshots.pack(table.state)))
    assert store.load("t") == table.state


@on_both
def test_a_snapshot_of_another_history_is_ignored(store, tokens, table):
    state = table.state
    sql(store, "UPDATE snapshots SET data = ?", snapshots.pack(roll(table).state))
    assert store.load("t") == state


@pytest.mark.parametrize(
    ("statement", "cause"), [("PRAGMA user_version = 2", "format 2"), ("PRAGMA application_id = 7", "other program")]
)
def test_a_newer_or_foreign_database_is_refused_untouched(store, statement, cause):
    sql(store, statement)
    store.close()
    before = store.path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Store(store.path)
    assert store.path.read_bytes() == before


def test_any_file_name_will_do(tmp_path):
    with Store(tmp_path / "new folder" / "100% #1 mode=memory ü.db", create=True) as store:
        assert store._select("PRAGMA journal_mode")[0][0] == "wal"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_its_owner_may_read_the_file(store):
    assert store.path.stat().st_mode & 0o077 == 0


def test_closing_waits_for_a_call_on_another_thread(store, tokens):
    with ThreadPoolExecutor(1) as thread:
        with store.database.reading() as run:
            closed = thread.submit(store.close)
            assert not wait([closed], timeout=0.05).done
            run("SELECT 1", ())
        closed.result()
    with pytest.raises(StoreError):
        store.head("t")


def test_a_snapshot_that_is_not_a_blob_is_ignored(store, tokens, table):
    sql(store, "UPDATE snapshots SET data = 'text'")
    assert store.load("t") == table.state


@on_both
def test_an_entry_must_follow_the_last_one_and_have_a_valid_token(store, tokens, table):
    grant, fork = store.grant(tokens["ann"]), Bench()
    for _ in range(3):
        from_fork = roll(fork)
    next_one, gap = roll(table), roll(table)
    store.revoke("t", "ann")
    writes = [gap, from_fork, next_one._replace(grant=grant), next_one]
    assert from_fork.entry.seq == next_one.entry.seq
    assert [each.done for each in store.append(writes)] == [False, False, False, True]


@on_both
def test_of_many_writers_that_race_one_wins(store, tokens, table):
    rivals = [table.table.submit(Request("gm", str(n), ROLL), os.urandom) for n in range(6)]

    def append(rival):
        with Store(store.path) as own:
            return own.append([Write(rival[1], rival[0].state, None)])[0].done

    with ThreadPoolExecutor(6) as threads:
        won = list(threads.map(append, rivals))
    assert sum(won) == 1
    assert store.load("t") == rivals[won.index(True)][0].state


@on_both
def test_tokens_tables_and_pages(store, tokens, table):
    first = store.new_host_token()
    renewed, second = store.new_token("t", "ann"), store.new_host_token(keep_others=False)
    assert [store.grant(token) is None for token in (tokens["ann"], renewed, first, second)] == [True, False] * 2
    assert (store.grant(second).is_host, store.tables()) == (True, {"t": "onlywar"})
    assert list(store.entries("t", 1, 2)) == table.entries[1:2]
    with pytest.raises(Refusal, match="already in"):
        store.create(table.entries, table.state, None)


def test_no_table_can_pass_for_the_lobby(store):
    table, first = Table.create(load_system("onlywar"), "", [], {}, os.urandom)
    with pytest.raises(Refusal, match="no id"):
        store.create([first], table.state, table.seeds)


@on_postgres
def test_a_newer_postgres_database_is_refused_untouched(store, tokens):
    sql(store, "UPDATE format SET version = 2")
    with pytest.raises(StoreError, match="format 2"):
        Store(store.path, create=True)
    assert (sql(store, "SELECT * FROM format"), store.head("t")) == ([(2,)], 3)


@on_postgres
def test_postgres_commits_wait_for_the_disk_whatever_the_url_says(address):
    with Store(f"{address}?options=-c%20synchronous_commit%3Doff", create=True) as store:
        assert sql(store, "SHOW synchronous_commit") == [("on",)]


@on_postgres
def test_no_message_shows_the_password(cli, cluster, address):
    for url in (address, f"{address}_missing", f"{address}?no=such", address.replace("tester", "other"), address + "%"):
        ran = cli("table", "list", "--db", url)
        assert (ran.code, cluster.password in ran.out + ran.err) == (2, False)


@pytest.mark.parametrize(
    "rest", ["u:a@secret@host/db", "u:1/secret@host/db", "u:a@b/secret@host/db", "u:secret/db", "h?password=a@secret"]
)
def test_a_postgres_password_is_never_taken_for_a_host_or_a_database(cli, monkeypatch, rest):
    monkeypatch.setattr("psycopg.connect", lambda **_: pytest.fail("it tried to connect"))
    ran = cli("table", "list", "--db", f"postgresql://{rest}")
    assert (ran.code, "%40" in ran.err, "secret" in ran.err) == (2, True, False)


@on_postgres
def test_a_database_is_named_as_it_was_reached(store, monkeypatch):
    server, _, database = store.path.rpartition("/")
    monkeypatch.setenv("PGDATABASE", database)
    with Store(server) as same:
        assert same.database.name == store.database.name


@on_both
@pytest.mark.parametrize("row", [b"", b"?"])
def test_an_unreadable_last_row_is_damage_and_not_an_empty_table(store, tokens, table, row):
    sql(store, "UPDATE entries SET state = ? WHERE originator_version = 3", row)
    assert (store.table_head("t").last, store.table_head("missing").last.seq) == (DAMAGED, 0)
    other, first = Table.create(load_system("onlywar"), "t", [], {}, table.random)
    assert [each.done for each in store.append([Write(first, other.state, other.seeds), roll(table)])] == [False, False]


@on_both
def test_entries_and_seeds_are_written_together_or_not_at_all(store, tokens, table, monkeypatch):
    store.append([Write(table.do("end_session").entry, table.state, None)])
    write = Write(table.do("start_session").entry, table.state, table.table.seeds)
    sql(store, "INSERT INTO seeds VALUES ('t', 2, 'in the', 'way')")
    with pytest.raises(StoreError):
        store.append([write])
    assert store.head("t") == write.entry.seq - 1


@on_postgres
def test_a_database_from_before_the_recorder_is_played_on(store, tokens, table, address):
    sql(store, "DROP TYPE stored_event_text")
    with Store(address, read_only=True) as reader:
        assert reader.load("t") == table.state
    with Store(address) as newer:
        assert newer.append([Write(table.do("roll", expr="1d6").entry, table.state, None)])[0].done


@on_postgres
def test_the_recorder_does_not_retry_when_the_connection_is_lost(store, tokens, table, monkeypatch):
    monkeypatch.setattr("eventsourcing.utils.sleep", lambda _: pytest.fail("it retried"))
    entry = table.do("roll", expr="1d6").entry
    with pytest.raises(StoreError), store.database.writing(["t"]) as run:  # noqa: PT012
        with suppress(Exception):
            run("SELECT pg_terminate_backend(pg_backend_pid())", ())
        store.record([entry])
    assert store.head("t") == entry.seq - 1

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from rollwright.adapters import snapshots
from rollwright.adapters.database import StoreError
from rollwright.adapters.store import Store, Write
from rollwright.engine.registry import load_system
from rollwright.engine.table import Table
from rollwright.events.chain import BadEntry


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def roll(bench):
    return Write(bench.do("roll", expr="1d6").entry, bench.state, bench.table.seeds)


def test_a_table_loads_as_it_was_with_its_seeds(store, tokens, table):
    store.append([Write(table.do("end_session").entry, table.state, None), roll(table)])
    with Store(store.path) as again:
        state = again.load("t")
        assert (state, again.seeds(state), list(again.entries("t"))) == (table.state, table.table.seeds, table.entries)


def test_commits_wait_for_the_disk(store):
    assert store._select("PRAGMA synchronous")[0][0] == 2


def test_a_conflict_spoils_no_other_tables_entry(store, tokens, table):
    write = roll(table)
    other, first = Table.create(load_system("onlywar"), "u", [], {}, table.random)
    results = [each.done for each in store.append([write, write, Write(first, other.state, other.seeds)])]
    assert (results, store.head("t"), store.head("u")) == ([True, False, True], 4, 1)


def test_a_load_starts_from_the_snapshot(store, tokens, table):
    store.append([roll(table) for _ in range(snapshots.EVERY)])
    sql(store.path, "UPDATE entries SET state = x'00' WHERE originator_version = 400")
    assert store.load("t") == table.state
    sql(store.path, "DELETE FROM snapshots")
    with pytest.raises(BadEntry, match="entry 400"):
        store.load("t")


@pytest.mark.parametrize(
    "spoil", [lambda data: data.replace(b'"damage":0', b'"damage":9'), lambda data: data[:99], str]
)
def test_a_corrupt_snapshot_is_ignored(store, tokens, table, spoil):
    sql(store.path, "UPDATE snapshots SET data = ?", spoil(snapshots.pack(table.state)))
    assert store.load("t") == table.state


def test_a_snapshot_of_another_history_is_ignored(store, tokens, table):
    state = table.state
    sql(store.path, "UPDATE snapshots SET data = ?", snapshots.pack(roll(table).state))
    assert store.load("t") == state


@pytest.mark.parametrize(
    ("statement", "cause"), [("PRAGMA user_version = 2", "format 2"), ("PRAGMA application_id = 7", "other program")]
)
def test_a_newer_or_foreign_database_is_refused_untouched(store, statement, cause):
    store.close()
    sql(store.path, statement)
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
        with store._transaction(commit=False) as cursor:
            closed = thread.submit(store.close)
            assert not wait([closed], timeout=0.05).done
            cursor.execute("SELECT 1")
        closed.result()
    with pytest.raises(StoreError):
        store.head("t")

"""A damaged database: backups keep the good copy, what is good can be saved, and reading changes nothing."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from rollwright.adapters.errors import StoreError
from rollwright.adapters.server.daily_backups import back_up_if_due, backup_folder
from rollwright.adapters.store.event_store import DAMAGED, Store
from rollwright.engine.registry import load_system
from tests.adapters.wire import on_both, sql
from tests.bench import Bench

DAMAGES = pytest.mark.parametrize("damage", [bytes(7), b"zqthirx"], ids=["zeros", "one letter"])
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")


@pytest.fixture
def db(tmp_path, cli):
    """A closed database with four rolls. The third, which is entry 4, has a label that can be found in the file."""
    bench = Bench()
    for label in ("first", "second", "zqthird", "fourth"):
        bench.do("roll", expr="1d6", label=label)
    with Store(path := tmp_path / "x.db", create=True) as store:
        store.create(bench.entries, bench.state, bench.table.seeds)
    return path


def spoil(path, damage):
    path.write_bytes(path.read_bytes().replace(b"zqthird", damage))


@DAMAGES
def test_a_damaged_table_replaces_neither_a_backup_nor_a_database(db, cli, damage):
    assert cli("backup", "good.backup", "--db", db).code == 0
    good = Path("good.backup").read_bytes()
    spoil(db, damage)
    refused = cli("backup", "good.backup", "--db", db)
    assert (refused.code, "table t, at entry 4" in refused.err, Path("good.backup").read_bytes()) == (2, True, good)
    assert cli("restore", db, "--db", "other.db").code == 2


@DAMAGES
def test_the_entries_before_the_damage_are_salvaged_and_played_on(db, cli, damage):
    spoil(db, damage)
    plain = cli("export", "t", "-o", "saved.jsonl", "--db", db)
    assert (plain.code, "--salvage" in plain.err, Path("saved.jsonl").exists()) == (1, True, False)
    saved = cli("export", "t", "-o", "saved.jsonl", "--db", db, "--salvage", "--json")
    assert (saved.code, saved.json["seq"], "entries 4 to 5 are lost" in saved.err) == (0, 3, True)
    for step in (
        ("table", "delete", "t", "--yes"),
        ("import", "saved.jsonl"),
        ("table", "send", "t", "roll 1d6"),
        ("backup", "new.backup"),
    ):
        assert cli(*step, "--db", db).code == 0, step


def test_entries_before_a_destroyed_page_of_the_file_are_salvaged(tmp_path, cli):
    bench = Bench()
    for number in range(60):
        bench.do("roll", expr="1d6", label=f"roll {number}.")
    with Store(path := tmp_path / "x.db", create=True) as store:
        store.create(bench.entries, bench.state, bench.table.seeds)
    data = path.read_bytes()
    page = data.index(b"roll 40.") // 4096 * 4096
    path.write_bytes(data[:page] + bytes(4096) + data[page + 4096 :])
    assert 35 < cli("export", "t", "-o", "saved.jsonl", "--db", path, "--salvage", "--json").json["seq"] < 42
    assert cli("verify", "saved.jsonl").code == 0


def test_reading_a_backup_leaves_it_a_backup(db, cli):
    cli("backup", "good.backup", "--db", db)
    before = Path("good.backup").read_bytes()
    for step in (("export", "t", "-o", "x.jsonl"), ("table", "list")):
        assert cli(*step, "--db", "good.backup").code == 0
    assert (Path("good.backup").read_bytes(), list(Path().glob("*-wal"))) == (before, [])
    assert cli("backup", "good.backup", "--db", db).code == 0


def test_reading_what_a_killed_server_left_changes_neither_file(db, cli):
    with closing(sqlite3.connect(db, isolation_level=None)) as running:
        running.execute("DELETE FROM tokens")
        files = [Path(shutil.copy(f"{db}{suffix}", f"left.db{suffix}")) for suffix in ("", "-wal")]
    before = [each.read_bytes() for each in files]
    assert cli("table", "list", "--db", "left.db", "--json").json[0]["seats"] == []
    assert cli("backup", "left.backup", "--db", "left.db").code == 0
    assert [each.read_bytes() for each in files] == before


@on_both
def test_an_empty_last_row_is_damage(store, tokens):
    sql(store, "UPDATE entries SET state=? WHERE originator_version=3", b"")
    assert store.table_head("t").last == DAMAGED


@pytest.mark.slow
async def test_daily_backups_keep_the_last_few_and_none_goes_after_damage(db):
    with Store(db) as store:
        for day in ("01", "02", "02", "03"):
            await back_up_if_due(store, 2, f"2027-01-{day}")
    spoil(db, bytes(7))
    with Store(db) as store, pytest.raises(StoreError, match="entry 4"):
        await back_up_if_due(store, 2, "2027-01-04")
    assert sorted(each.name for each in backup_folder(db).iterdir()) == ["2027-01-02.backup", "2027-01-03.backup"]


@posix_only
def test_a_file_that_was_there_is_made_private_too(db, cli):
    cli("backup", "good.backup", "--db", db)
    for name in ("new.db", "restored.db"):
        Path(name).touch(mode=0o644)
    cli("restore", "good.backup", "--db", "restored.db")
    with Store(Path("new.db"), create=True):
        names = ("new.db", "new.db-wal", "new.db-shm", "restored.db")
        assert {stat.S_IMODE(Path(name).stat().st_mode) for name in names} == {0o600}


def test_a_load_whose_entry_could_not_be_read_again_is_refused():
    bench, big = Bench(load_system("freeform")), {"rolls": {f"r{n}": "1" + "+1" * 245 for n in range(124)}}
    roster = {"big": big} | {f"c{n}": "big" for n in range(1999)}
    assert "one command may write" in bench.refused("load", roster=roster).message
    for number in range(4):
        bench.do("add_piece", id=f"p{number}x", sheet=big, count=100)
    assert "may total at most" in bench.refused("add_piece", id="more", sheet=big, count=100).message
    bench.do("remove_piece", id="p0x")

"""Fixtures that tests in several folders share."""

import json
from typing import NamedTuple

import pytest

from rollwright.adapters.cli import main
from rollwright.adapters.store.event_store import Store
from tests.bench import KARA, ORK, Bench
from tests.cluster import find_programs, running
from tests.guide_game import install


class Ran(NamedTuple):
    """The exit code and the output of one run of the command line."""

    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """A function that runs `rollwright` with its arguments, in this process and in a temporary folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit:
            main([str(arg) for arg in args])
        return Ran(exit.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def cluster():
    """A temporary PostgreSQL server."""
    if not find_programs():
        pytest.skip("PostgreSQL is not installed")
    with running() as cluster:
        yield cluster


@pytest.fixture
def address(request, tmp_path):
    """The store's address: a SQLite file, unless the test is marked with `on_both` or `on_postgres`."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return tmp_path / "test.db"
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture
def store(address):
    with Store(address, create=True) as store:
        yield store


@pytest.fixture
def tokens(store, table):
    """Store the `table` fixture under the id `t`, and return each seat's token."""
    return store.create(table.entries, table.state, table.table.seeds)


@pytest.fixture
def table():
    """An Only War table with Ann's Kara and the GM's ork. Neither dodges."""
    bench = Bench()
    bench.do("add_piece", id="kara", name="Kara", owner="ann", sheet=KARA, reactions="never")
    bench.do("add_piece", id="ork", name="Ork", sheet=ORK, reactions="never")
    return bench


@pytest.fixture(autouse=True)
def _own_data_folder(monkeypatch, tmp_path):
    """Keep tests away from the real database of whoever runs them."""
    monkeypatch.setattr("rollwright.adapters.cli.databases.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.delenv("ROLLWRIGHT_DB", raising=False)
    monkeypatch.setenv("ROLLWRIGHT_BACKUPS", "0")


@pytest.fixture
def melee(table):
    """Kara and the ork both have WS 40, Strength 30, Parry and a sword that does 1d10."""
    sword = {"category": "melee", "group": "low_tech", "damage": "1d10", "damage_type": "rending"}
    for piece in ("kara", "ork"):
        training = ["las", "solid_projectile", "low_tech"]
        table.edit(piece, weapon_skill=40, skills={"parry": 0}, training=training, weapons={"sword": sword})
    return table


@pytest.fixture
def truck(table):
    """Kara drives a truck with four tyres and a multilaser, and the ork shoots well."""
    table.edit("kara", skills={"operate": 10})
    table.edit("ork", ballistic_skill=60)
    table.do("add_piece", id="truck", owner="ann", sheet={"like": "cargo_truck", "size": 4})
    table.do("board", actor="kara", vehicle="truck", role="driver")
    return table


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The first game in the guide "Write a game": its source folder, and an environment in which it is installed."""
    return install(tmp_path_factory.mktemp("twenty"), step=1)

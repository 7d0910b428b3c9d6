import json
from typing import NamedTuple

import pytest

from rollwright.adapters.cli import main
from rollwright.adapters.store import Store
from tests.bench import KARA, ORK, Bench


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*args):
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit:
            main([str(arg) for arg in args])
        return Ran(exit.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "test.db", create=True) as store:
        yield store


@pytest.fixture
def tokens(store, table):
    """Kara and the ork, stored as the table `t`."""
    return store.create(table.entries, table.state, table.table.seeds)


@pytest.fixture
def table():
    """Ann's Kara and the GM's ork. Neither dodges."""
    bench = Bench()
    bench.do("add_piece", id="kara", name="Kara", owner="ann", sheet=KARA, reactions="never")
    bench.do("add_piece", id="ork", name="Ork", sheet=ORK, reactions="never")
    return bench


@pytest.fixture(autouse=True)
def _own_data_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("rollwright.adapters.cli.options.user_data_path", lambda *_, **__: tmp_path / "data")

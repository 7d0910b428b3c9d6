import pytest

from tests.bench import KARA, ORK, Bench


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

import pytest

from rollwright.adapters.files.documents import Document
from rollwright.adapters.protocol.lobby import set_up
from rollwright.engine.registry import load_system
from tests.bench import Bench

SYSTEM = load_system("onlywar")
SUGGESTED = [
    line.split(maxsplit=1) for line in SYSTEM.demo.partition("Try:\n")[2].partition("\nsystem")[0].splitlines()
]


@pytest.fixture
def demo():
    return Bench.after(set_up(Document("demo", SYSTEM.demo.encode())).entries)


def test_nothing_on_the_squads_sheets_is_unapplied(demo):
    pieces = demo.view()["pieces"]
    assert [pieces[each]["unapplied"] for each in ("kara", "dorn", "voss", "jenk", "mira")] == [[]] * 5

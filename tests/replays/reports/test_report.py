import re
from collections import Counter
from html.parser import HTMLParser
from random import Random

import pytest

from rollwright.replays import fold
from rollwright.replays.reports.fairness import chi_squared_tail, holm, spread_of, spreads
from rollwright.replays.reports.house_rule_stats import house_rule_stats
from rollwright.replays.reports.report import report

HOSTILE = '</title><script>alert(1)</script>" onload="x\u202e'


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.attributes = set(), set()
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.names.add(tag)
        self.attributes.update(name for name, _ in attrs)


def test_every_text_from_the_log_stays_text(table):
    table.do("edit_piece", id="ork", name=HOSTILE)
    table.do("add_rule", id="x", title=HOSTILE, text=HOSTILE, check="attack", value=1)
    table.shoot(10, 9, modifiers=[{"value": 1, "label": HOSTILE}])
    table.do("dispute", reason=HOSTILE)
    table.do("ruling", verdict="void", reason=HOSTILE)
    page = report(table.log())
    assert ({"script", "img", "link"} & Tags(page).names, {"onload", "src"} & Tags(page).attributes) == (set(), set())
    assert (page.count("&lt;script&gt;") > 8, "\u202e" in page, page.count("<svg")) == (True, False, 3)


def test_a_seats_report_has_no_secret(table):
    table.do("add_piece", id="lurker", name="Lurker", sheet={}, hidden=True)
    table.do("damage", piece="lurker", amount=5)
    table.shoot(10, 9)
    whole, own = report(table.log()), report(table.log("ann"))
    assert [(word in whole, word in own) for word in ("Lurker", "Toughness", "Damage rises")] == [(True, False)] * 3


def test_one_session_with_the_later_rulings_on_it(table):
    table.shoot(10, 9)
    table.do("end_session")
    table.do("undo", reason="too late")
    table.do("roll", expr="d6", label="afterwards")
    page = report(table.log(), 1)
    assert ("too late" in page, "afterwards" in page, 'class="struck"' in page) == (True, False, True)


def test_a_withdrawn_ruling_leaves_no_mark_and_a_restored_one_is_not_struck(table):
    shot = table.shoot(10, 9).entry.seq
    ruling = table.do("ruling", seq=shot, verdict="amend", set={"distance": 250}).entry.seq
    pages = [table.do("undo", seq=-1) and report(table.log()) for _ in range(2)]
    struck = [list(map(int, re.findall(r'id="e(\d+)" class="struck"', page))) for page in pages]
    assert (struck, ["amended in" in page for page in pages]) == ([[ruling], [ruling + 1]], [False, True])


def test_a_house_rule_matters_when_it_changes_a_result(table):
    table.do("add_rule", id="x", text="So.", check="attack", value=10, unless={"conditions": ["odd"]})
    decisive = table.shoot(55, 9).entry.seq
    table.shoot(90)
    table.give("kara", "odd")
    table.shoot(90)
    for seat, decided in (("gm", [decisive]), ("ann", None)):
        uses = {use.rule.id: use[1:] for use in house_rule_stats(table.table.system, list(fold(table.log(seat))))}
        assert uses["house.x"] == (2, 1, decided)


@pytest.mark.parametrize(("statistic", "degrees"), [(3.841, 1), (5.991, 2), (11.070, 5), (16.919, 9), (18.307, 10)])
def test_the_tables_five_percent_points(statistic, degrees):
    assert chi_squared_tail(statistic, degrees) == pytest.approx(0.05, abs=1e-4)


def test_a_small_sample_is_not_judged_and_a_loaded_die_is(table):
    table.do("roll", expr="29d6", seat="ann", dice={"roll": [6] * 29})
    table.do("roll", expr="30d6", seat="bob", dice={"roll": [6] * 30})
    assert [(x.seat, x.p is None, x.is_unusual) for x in spreads(fold(table.log()))] == [
        ("ann", True, False),
        ("bob", False, True),
    ]


def test_among_many_fair_players_few_reports_accuse_anyone():
    rng = Random(1)
    reports = [
        holm([spread_of("x", 6, "server", Counter(rng.choices(range(1, 7), k=60))) for _ in range(20)])
        for _ in range(300)
    ]
    assert (
        sum(any(x.is_unusual for x in each) for each in reports)
        < 0.08 * 300
        < sum(any(x.p < 0.05 for x in each) for each in reports)
    )

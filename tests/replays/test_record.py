"""The campaign's record: how entries stand, notes, the book of rulings, search and statistics."""

import csv
from pathlib import Path

import pytest

from rollwright.adapters.files.logfile import write_entries
from rollwright.adapters.protocol.queries import Asker, answer, read_query
from rollwright.adapters.protocol.upload import Upload
from rollwright.adapters.store.archive import StoredHistory
from rollwright.engine.registry import load_system
from rollwright.events.lines import encode_entry
from rollwright.replays import fold
from rollwright.replays.record.book import book_of_rulings
from rollwright.replays.record.search import Wanted, search
from rollwright.replays.record.stats import StatsCollector
from tests.bench import Bench

HIGH_GROUND = {"modifiers": [{"value": 20, "label": "high ground"}]}


@pytest.fixture
def ask(table, store):
    def ask(seat, type, **query):
        if not store.head("t"):
            store.create(table.entries, table.state, table.table.seeds)
        return answer(Asker(StoredHistory(store, table.state), seat), Upload(), read_query({"type": type, **query}))

    return ask


def marks(ask, seat="gm"):
    return {each["seq"]: (each.get("mark"), each.get("headline")) for each in ask(seat, "marks")["marks"]}


def found(table, seat="gm", **wanted):
    return [each.seq for each in search(fold(table.log(seat)), Wanted(**wanted))]


def test_an_amended_miss_reads_as_a_hit_and_can_be_amended_back(table, ask):
    miss = table.shoot(55).entry.seq
    table.do("ruling", verdict="amend", seq=miss, set={"distance": 10}, dice={"damage": [7]})
    assert marks(ask)[miss][1] == "Kara hits Ork; Ork is wounded in the body; Ork takes 4 damage"
    assert marks(ask, "bob")[miss] == ("amended", "Kara hits Ork; Ork is wounded in the body; Ork is damaged")
    why = ask("gm", "why", seq=miss)
    assert (why["command"]["distance"], why["amended_command"]["distance"], "Kara hits Ork" in why["now"]) == (
        60,
        10,
        True,
    )


def test_a_withdrawn_ruling_leaves_no_mark(table, ask):
    miss = table.shoot(55).entry.seq
    ruling = table.do("ruling", verdict="amend", seq=miss, set=HIGH_GROUND, dice={"damage": [7]}).entry.seq
    table.do("undo", seq=ruling)
    assert marks(ask) == {ruling: ("void", None)}


def test_an_undone_hit_stays_void_and_a_later_row_no_longer_kills(table, ask):
    table.edit("ork", wounds=1)
    first, second = (table.shoot(20, 9, more={"effect": [5] * 9}).entry.seq for _ in range(2))
    assert table.has("ork", "dead")
    table.do("end_session")
    table.do("undo", seq=first)
    table.do("dispute", seat="ann", seq=first)
    table.do("ruling", verdict="uphold")
    now = marks(ask, "ann")
    assert (now[first][0], now[second][0], "dead" in now[second][1]) == ("void", "changed", False)


def test_a_dodge_belongs_to_its_attack_and_the_first_entry_is_no_action(table, ask):
    table.do("edit_piece", id="ork", reactions="ask")
    shot = table.shoot(20).entry.seq
    dodge = table.do("answer", dice={"evade": [1]}).entry.seq
    assert (ask("ann", "why", seq=dodge)["action"], ask("ann", "why", seq=1)["is_action"]) == (shot, False)
    assert [each.label for each in ask("ann", "claims", seq=shot)["claims"]] == [
        "I had aimed",
        "I was prone",
        "I had reloaded",
    ]


def test_a_released_session_is_replayed_with_its_secrets(table, ask):
    secret = table.do("roll", expr="1d6+111", audience="blind").entry.seq
    table.do("title_session", title="The ridge")
    table.do("end_session")
    table.do("release")
    (session,) = ask("ann", "outline")["sessions"]
    assert (session["last"], session["title"]) == (table.state.tip.seq, "The ridge")
    assert "111" in ask("ann", "story")["entries"][secret - 1]["headline"]
    assert ask("ann", "sheet", piece="ork", seq=secret)["sheet"]["wounds"] == 50


def test_a_damaged_upload_fails_its_check_and_its_report(table):
    table.shoot(55)
    upload = Upload()
    upload.add(0, b"\n".join(map(encode_entry, table.entries)).replace(b'"faces":[55]', b'"faces":[15]'))
    assert answer(None, upload, read_query({"type": "verify"})).first_bad.seq == 4
    assert 'Chain</th><td><span class="tag failed">' in answer(None, upload, read_query({"type": "report"}))["html"]


def test_a_private_note_is_found_by_its_writer_and_the_gm_and_is_skipped_by_undo(table):
    shot = table.shoot(55).entry.seq
    note = table.do("note", seat="ann", text="Dorn is LYING", seq=shot, audience="gm").entry.seq
    assert [found(table, seat, text="lying dorn") for seat in ("ann", "gm", "bob")] == [[note], [note], []]
    assert table.do("undo").events("ruled")[0]["seq"] == shot


def test_search_by_piece_rule_session_and_kind(table):
    table.do("add_piece", id="spy", sheet={}, hidden=True)
    jam = table.shoot(100).entry.seq
    table.do("end_session")
    burst = table.shoot(90, weapon="autogun", mode="semi_auto").entry.seq
    assert (found(table, kind="jam"), found(table, kind="missed", session=2)) == ([jam], [burst])
    assert (found(table, piece="SPY"), found(table, "ann", piece="spy"), found(table, "ann", text="spy")) == (
        [4],
        [],
        [],
    )
    assert found(table, rule="core.starting-value") == [2, 3, 4]


def test_the_book_has_each_rulings_reason_and_rules(table):
    miss = table.shoot(55).entry.seq
    table.do("dispute", seat="ann", seq=miss, reason="high ground", asks={"verdict": "amend", "set": HIGH_GROUND})
    table.do("ruling", verdict="amend", set=HIGH_GROUND, dice={"damage": [7]})
    (ruling,) = book_of_rulings(fold(table.log("bob")))
    assert (ruling.about, ruling.verdict, ruling.reason, ruling.rules[0]) == (
        miss,
        "amend",
        "high ground",
        "core.modifier",
    )
    assert ruling.effects == [{"check": ["attack"], "value": 20}]


def test_statistics_count_entries_as_they_stand(table):
    table.do("edit_piece", id="kara", sheet={"fate": 2})
    table.shoot(20, 7)
    table.do("undo", seq=table.shoot(20, 9).entry.seq)
    table.do("ruling", verdict="amend", seq=table.shoot(55).entry.seq, set=HIGH_GROUND, dice={"damage": [8]})
    table.shoot(90)
    table.do("spend_fate", actor="kara", use="reroll", dice={"attack": [80]})
    stats = StatsCollector(fold(table.log())).stats()
    kara = stats.pieces["kara"]
    assert (kara.shots, kara.hits, kara.expected_hit_rate, kara.damage_dealt, kara.luck_spent) == (4, 2, 0.55, 9, 1)
    assert (stats.seats["ann"].hit_rate, stats.pieces["ork"].damage_taken, table.track("ork", "damage")) == (0.5, 9, 9)
    assert StatsCollector(fold(table.log("ann"))).stats().pieces["kara"].damage_dealt == 0


def test_an_opposed_attack_is_expected_to_hit_as_often_as_its_pool_beats_the_defence():
    bench = Bench(load_system("sr5"))
    weak = {"agility": 1, "reaction": 1, "intuition": 1, "skills": {"unarmed_combat": 1}}
    for key in "ab":
        bench.do("add_piece", id=key, sheet=weak, reactions="never")
    bench.do("attack", actor="a", target="b", weapon="unarmed")
    # Two dice against two: 4/9 x 5/9 + 4/9 x 1/9.
    assert StatsCollector(fold(bench.log())).stats().pieces["a"].expected_hit_rate == round(24 / 81, 3)


def test_the_commands_and_a_csv_in_which_a_formula_stays_text(table, cli):
    table.do("edit_piece", id="kara", name="=A1 Zoë")
    table.do("undo", seq=table.shoot(55).entry.seq, reason="wrong target")
    write_entries(Path("log"), table.entries)
    assert [(each["about"], each["verdict"]) for each in cli("rulings", "log", "--json").json] == [(5, "void")]
    assert "(void)" in cli("search", "log", "MISSES", "--piece", "kara").out
    assert cli("stats", "log", "--csv", "out.csv").code == 0
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbfseq,")
    (row,) = csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["name"], row["value"], row["counts"]) == ("'=A1 Zoë", "50", "False")
    tried = cli("whatif", "log", 5, "--insert", '{"type": "aim", "actor": "kara", "length": "half"}', "--json").json
    assert tried["changes"][0]["inserted"]

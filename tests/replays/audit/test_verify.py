import json
import re
from itertools import count

import pytest
from msgspec.structs import replace

from rollwright.engine.state.dice import faces_of
from rollwright.events import catalogue as ev
from rollwright.events.chain import Receipt, Tip, seal
from rollwright.events.entry import Told
from rollwright.events.lines import UnreadableLog, read_log
from rollwright.replays import verify
from tests.bench import Bench

ROLL, SHOT, SECRET, WHISPER, END = 4, 5, 6, 7, 9


@pytest.fixture
def table(table):
    table.do("roll", seat="ann", expr="2d6", cut="aa")
    table.shoot(23, 7, seat="ann")
    table.do("roll", expr="1d20", audience="blind")
    table.do("roll", seat="ann", expr="1d6", cut="bb", audience="gm")
    table.do("roll", seat="ann", expr="1d6", cut="cc")
    table.do("end_session")
    return table


def fault(entries, *receipts):
    bad = verify(entries, receipts).first_bad
    return bad and (bad.seq, bad.check)


def forged(table, seq, change, seat="gm"):
    """The log with one entry's events changed, or with the entry left out, and the whole chain hashed again."""
    tip, entries = Tip("t"), []
    for entry in table.entries:
        if entry.seq == seq and change is None:
            continue
        told = [Told(each, change(event) if entry.seq == seq else event) for each, event in entry.told()]
        entries.append(seal(tip, told, table.random))
        tip = tip.after(entries[-1])
    return [entry.for_seat(seat) for entry in entries]


def changing(kind, **changes):
    return lambda event: replace(event, **changes) if isinstance(event, kind) else event


def test_the_gms_log_is_checked_whole_and_says_what_it_cannot_prove(table):
    verdict = verify(table.log())
    assert (verdict.ok, list(verdict.checked)) == (True, ["chain", "dice", "sums", "rules"])
    assert verdict.checked["dice"].endswith(": 2")
    assert [re.findall("self-consistent only|sealed: 2|typed in: 2", line) for line in verdict.unchecked] == [
        ["self-consistent only"], ["sealed: 2"], ["typed in: 2"]
    ]  # fmt: skip


def test_a_players_log_says_that_the_rules_were_not_checked(table):
    verdict = verify(table.log("bob"))
    assert (verdict.ok, verdict.seat, verdict.hash) == (True, "bob", table.state.tip.hash)
    assert "rules" not in verdict.checked
    assert any("needs the GM's export" in line for line in verdict.unchecked)


@pytest.mark.parametrize("seat", ["gm", "ann"])
def test_a_change_to_any_value_names_its_entry(table, seat):
    lines = table.text(seat).splitlines()
    for seq in (1, SHOT, SECRET, END):
        line = lines[seq - 1]
        for word in re.finditer(rb"[0-9a-z_]+", line):
            last = word.end() - 1
            edited = line[:last] + (b"0" if line[last:][:1] == b"1" else b"1") + line[last + 1 :]
            try:
                assert fault(read_log([*lines[: seq - 1], edited, *lines[seq:]]))[0] == seq, word
            except UnreadableLog:
                assert word[0] == b"header"


@pytest.mark.parametrize("order", [[0, 1, 3, 4], [0, 1, 3, 2], [0, 1, 1, 2]], ids=["dropped", "swapped", "doubled"])
def test_entries_out_of_place(table, order):
    assert fault([table.entries[index] for index in order]) == (3, "chain")


@pytest.mark.parametrize(("seat", "audience"), [("gm", "gm"), ("gm", "all"), ("ann", "all"), ("ann", "ann")])
def test_a_part_that_is_taken_out_is_missed(table, seat, audience):
    lines = [json.loads(line) for line in table.text(seat).splitlines()]
    line = lines[SHOT - 1]
    line["parts"] = [part for part in line["parts"] if part["audience"] != audience]
    line["withheld"] = line.get("withheld", 0) + 1
    assert fault(read_log(json.dumps(each).encode() for each in lines)) == (SHOT, "chain")


def test_only_a_receipt_catches_a_cut_tail_or_a_rewrite(table):
    receipt = Receipt(SECRET, table.entries[SECRET - 1].hash)
    assert fault(table.log(), receipt) is None
    assert (fault(table.log()[:4]), fault(table.log()[:4], receipt)) == (None, (5, "receipts"))
    rewritten = forged(table, 0, None)
    assert (fault(rewritten), fault(rewritten, receipt)) == (None, (SECRET, "receipts"))


@pytest.mark.parametrize("seat", ["gm", "bob"])
def test_a_rehashed_face_is_caught_by_the_seed(table, seat):
    def luckier(event):
        return changing(ev.RollTotalled, total=12)(changing(ev.DiceRolled, faces=(6, 6))(event))

    assert fault(forged(table, ROLL, luckier, seat)) == (ROLL, "dice")


def test_a_dropped_roll_leaves_a_gap_in_its_lane(table):
    assert fault(forged(table, ROLL, None, "bob")) == (7, "dice")


@pytest.mark.parametrize(
    ("seq", "change", "seat", "check"),
    [
        (ROLL, changing(ev.CommandAccepted, cut="ab"), "ann", "dice"),
        (END, changing(ev.SessionEnded, seed="00" * 32), "bob", "dice"),
        (SECRET, changing(ev.DiceRolled, faces=(21,)), "gm", "dice"),
        (ROLL, changing(ev.RollTotalled, total=13), "bob", "sums"),
        (SHOT, changing(ev.ModifierApplied, value=7), "bob", "sums"),
        (SHOT, changing(ev.DamageStepped, total=99), "bob", "sums"),
        (SHOT, changing(ev.TrackChanged, before=1), "bob", "sums"),
        (SHOT, changing(ev.TrackChanged, after=1), "gm", "rules"),
        (SHOT, changing(ev.CheckResolved, score=9), "gm", "rules"),
        (SHOT, changing(ev.CommandAccepted, seat="bob"), "gm", "rules"),
        (ROLL, changing(ev.DiceRolled, source="entered", draw=None), "ann", "dice"),
        (ROLL, changing(ev.CommandAccepted, command={"type": "roll", "expr": "2d6+50"}), "ann", "sums"),
        (SHOT, changing(ev.CommandAccepted, rules="banana"), "gm", "rules"),
        (SHOT, changing(ev.CommandAccepted, id="c2"), "ann", "rules"),
        (SHOT, changing(ev.TrackChanged, piece="nobody"), "gm", "chain"),
    ],
)
def test_a_forger_who_hashes_the_chain_again(table, seq, change, seat, check):
    assert fault(forged(table, seq, change, seat)) == (seq, check)


def test_a_log_verifies_without_its_game(table):
    verdict = verify(forged(table, 1, changing(ev.TableCreated, system="lost")))
    assert (verdict.ok, "'lost' is not installed" in verdict.unchecked[-1]) == (True, True)


def test_rolls_of_an_open_session_and_without_a_cut_are_listed(table):
    table.do("roll", seat="ann", expr="1d6")
    unchecked = "\n".join(verify(table.log()).unchecked)
    assert re.search(r"has not ended.*: 1\n.*no cut.*: 1$", unchecked, re.DOTALL)


@pytest.mark.parametrize(
    ("old", "new"), [(b'"faces":[23]', b'"faces":[1],"faces":[23]'), (b'"format":3', b'"format":4'), (b"null", b"NaN")]
)
def test_edits_that_a_lax_reader_would_miss(table, old, new):
    lines = table.text().splitlines()
    seq = next(seq for seq in (SHOT, SECRET) if old in lines[seq - 1])
    lines[seq - 1] = lines[seq - 1].replace(old, new)
    assert fault(read_log(lines)) == (seq, "chain")


def test_a_copy_for_nobody_at_the_table(table):
    assert fault(table.log("mallory")) == (1, "chain")


def test_each_check_has_its_own_verdict_and_what_was_not_rolled_fairly_is_counted(table):
    table.fight("ork", "kara")
    table.shoot(90)
    verdict = verify(table.log(), [Receipt(table.state.tip.seq, table.state.tip.hash)])
    assert verdict.verdicts == {"chain": "ok", "receipts": "ok", "dice": "partly", "sums": "ok", "rules": "ok"}
    assert verdict.counts == {"overrides": 1, "rulings": 0, "entered": 5, "uncut": 0}


@pytest.mark.parametrize("version", ["1.1", "1.0", "2.0", "2.1", "2.99", "0.0", "999.0", "999.999"])
def test_a_forger_cannot_hide_one_entry_under_another_version(table, version):
    def change(event):
        event = changing(ev.CommandAccepted, rules=version)(event)
        return changing(ev.ModifierApplied, label="forged")(event)

    verdict = verify(forged(table, SHOT, change))
    assert (verdict.first_bad.seq, "tampered" in verdict.first_bad.cause) == (SHOT, True)
    assert (verdict.verdicts["chain"], verdict.verdicts["rules"]) == ("ok", "failed")


def test_a_ruling_far_back_is_checked_by_reading_the_log_again(table, monkeypatch):
    monkeypatch.setattr("rollwright.replays.history._WINDOW", 2)
    seq = table.do("undo", seq=SHOT).entry.seq
    table.do("release")
    assert verify(table.log(), again=table.log).verdicts["rules"] == "ok"
    assert fault(forged(table, seq, changing(ev.TrackChanged, after=1))) == (seq, "rules")


@pytest.mark.parametrize("seat", ["gm", "bob"])
def test_a_session_with_too_many_dice_to_hold_is_read_again(table, monkeypatch, seat):
    expected, last = verify(table.log(seat)), END - 1
    (face,) = next(each.faces for each in table.entries[last - 1].events() if isinstance(each, ev.DiceRolled))
    monkeypatch.setattr("rollwright.replays.audit.dice._HELD", 1)
    monkeypatch.setattr("rollwright.replays.history._WINDOW", 2)
    assert verify(table.log(seat), again=lambda: table.log(seat)) == expected
    entries = forged(table, last, changing(ev.DiceRolled, faces=(face % 6 + 1,)), seat)
    assert verify(entries, again=lambda: entries).verdicts["dice"] == "failed"


@pytest.fixture
def rolls():
    """Ann and the GM each roll a d100, bob rolls once, and the session ends."""
    table = Bench()
    for seat in ("bob", "gm", "ann"):
        table.do("roll", seat=seat, expr="1d100", cut="c0")
    table.do("end_session")
    return table


def picked(table, seq, draws, **total):
    """Ann's copy, in which a host has tried these draws until the revealed seed gave 100, and dropped her command."""
    (ended,) = [each for each in table.entries[-1].events() if isinstance(each, ev.SessionEnded)]
    draw = next(each for each in draws if faces_of(ended.seed, each, 1, 100) == (100,))
    edits = {
        ev.DiceRolled: {"faces": (100,), "draw": draw},
        ev.RollTotalled: {"total": 100} | total,
    }
    tip, entries = Tip("t"), []
    for entry in table.entries:
        told = entry.told()
        if entry.seq == seq:
            told = [Told(to, replace(each, **edits[type(each)])) for to, each in told if type(each) in edits]
        entries.append(seal(tip, told, table.random))
        tip = tip.after(entries[-1])
    return [entry.for_seat("ann") for entry in entries]


def lanes(name):
    return (ev.Draw(ev.Seed.OPEN, name.format(number), 1, "c0") for number in count())


def cuts(lane, roll):
    return (ev.Draw(ev.Seed.OPEN, lane, roll, f"{number:x}") for number in count())


@pytest.mark.parametrize(
    ("seq", "draws", "total"),
    [
        (3, lanes("gm{}"), {}),
        (3, lanes("gm/{}"), {}),
        (3, lanes("x{}"), {"seat": None}),
        (3, cuts("gm", 1), {}),
        (3, cuts("bob", 2), {}),
        (4, cuts("bob", 2), {}),
        (4, cuts("ann", 1), {}),
    ],
)
def test_a_host_cannot_pick_a_face_by_its_lane_or_cut(rolls, seq, draws, total):
    assert verify(rolls.log("ann")).verdicts["dice"] == "ok"
    assert fault(picked(rolls, seq, draws, **total)) == (seq, "dice")


def test_a_roll_put_in_another_players_name_fails_in_that_players_copy(rolls):
    assert "the cuts of bob's rolls, which only that seat's copy can confirm: 1" in verify(rolls.log("ann")).unchecked

    def as_bobs(event):
        return changing(ev.DiceRolled, draw=ev.Draw(ev.Seed.OPEN, "bob", 2, "ff"))(
            changing(ev.RollTotalled, seat="bob")(event)
        )

    assert fault(forged(rolls, 3, as_bobs, "bob")) == (3, "dice")


def test_a_host_cannot_pass_a_face_off_as_kept_or_as_typed_in(rolls):
    def kept(event):
        return ev.DiceKept("roll", 100, event.faces) if isinstance(event, ev.DiceRolled) else event

    assert fault(forged(rolls, 3, kept, "ann")) == (3, "dice")
    table = Bench(options={"core.entered-dice": "gm"})
    table.do("roll", seat="bob", expr="1d100")
    assert fault(forged(table, 2, changing(ev.DiceRolled, source="entered", draw=None), "ann")) == (2, "dice")


def test_a_roll_that_the_players_agreed_on_verifies_in_every_copy():
    table = Bench(options={"core.no-gm": True})
    table.do("propose", seat="ann", command={"type": "roll", "expr": "1d6"})
    assert table.do("agree", seat="bob", cut="b0").events("dice_rolled")[0]["draw"]["lane"] == "bob"
    table.do("end_session")
    assert [verify(table.log(seat)).verdicts["dice"] for seat in ("gm", "ann", "bob")] == ["ok"] * 3

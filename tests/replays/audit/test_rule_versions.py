"""A game is corrected, reworded and extended, and the logs that it wrote before still verify and can be undone."""

from dataclasses import replace

import pytest

from rollwright.engine import (
    Action,
    Change,
    Check,
    Command,
    Modifier,
    Name,
    Prose,
    Resume,
    Rule,
    Sheet,
    System,
    as_the_gm,
    ask,
)
from rollwright.engine.table import RulesFault
from rollwright.events import catalogue as ev
from rollwright.replays import fold, verify
from rollwright.replays.explain.why import why
from rollwright.replays.rulings.whatif import WhatIfRequest, what_if
from tests.bench import Bench
from tests.replays.audit.test_verify import changing, forged

STRONGER = Change(2, "A shove is at +2.", was="A shove is at +1.", old_catalogue="roster: {bully: {might: 5}}")
POKE = Rule("toy.poke", "Poke", "It always adds 1.")


def toy(version, new_words=False, new_field=False):
    """Version 1 of a small game, or version 2, which has the correction."""
    shove_rule = Rule("toy.shove", "Shove", f"A shove is at +{version}.", changes=(STRONGER,) * (version > 1))

    class Figure(Sheet, frozen=True, tag="figure"):
        might: int = 3

    class Taller(Figure, frozen=True, tag="figure"):
        height: int = 2

    class Topple(Resume, frozen=True, tag="topple"):
        piece: Name
        cry: Prose

        def resume(self, table, choice):
            table.piece(self.piece).tell("toppled", self.cry, shove_rule)

    class Shove(Action, frozen=True, kw_only=True, tag="shove"):
        checks = ("shove",)
        target: Name

        def act(self, table, actor):
            bonus = 2 if version > 1 and table.has_fix(STRONGER) else 1
            modifiers = [Modifier(shove_rule, bonus, "a push" if new_words else "push"), Modifier(POKE, 1)]
            check = Check("shove", actor, actor.sheet.might, "might", modifiers[:: -1 if new_words else 1])
            check.resolve(score := check.roll(1, 6)[0] + check.value, True, shove_rule)
            (target := table.find(self.target, Sheet)).change_track("bruises", score, shove_rule)
            cry = "falls over" if new_words else "topples"
            ask(target, f"It {cry}?", ["fall"], Topple(target.id, cry))

    class Omen(Command, frozen=True, tag="omen"):
        def decide(self, table):
            as_the_gm(table, {"type": "roll", "expr": "1d6"})

    return System(
        "toy",
        "Toy",
        version,
        sheets=[Taller if new_field else Figure],
        commands=[Shove, Omen],
        resumes=[Topple],
        rules=[shove_rule, POKE],
        choices=["fall"],
        catalogue=f"roster: {{bully: {{might: {4 + version}}}}}",
        reproduces_from=1,
    )


NEW = toy(2, new_words=True, new_field=True)
SHOVE, ROLL = 5, 6


@pytest.fixture
def old():
    """Version 1 wrote this. Bob's prompt is still open."""
    table = Bench(toy(1))
    table.do("add_piece", id="a", owner="ann", sheet="bully")
    table.do("add_piece", id="b", owner="bob", sheet={})
    table.do("edit_piece", id="b", sheet={"might": 3})
    table.do("shove", seat="ann", actor="a", target="b", dice={"shove": [4]}, modifiers=[{"value": 0, "label": "mud"}])
    table.do("roll", expr="1d6")
    return table


def rules_verdict(entries, system=NEW):
    return verify(entries, system=system).verdicts["rules"]


def test_the_old_log_verifies_with_a_note_on_its_wording(old):
    verdict = verify(old.log(), system=NEW)
    assert (verdict.verdicts["rules"], verdict.unchecked[-1].endswith("wording or new defaults: 3")) == ("ok", True)


def test_the_correction_applies_from_the_next_command(old):
    table = Bench.after(old.entries, NEW)
    table.do("answer", seat="bob")
    assert table.do("shove", actor="a", target="b").modifiers("shove")["toy.shove"] == 2
    assert table.do("add_piece", id="c", sheet="bully").events("sheet_set")[0]["sheet"]["might"] == 6
    assert rules_verdict(table.log()) == "ok"


def test_an_old_action_is_amended_and_undone_under_its_own_rules(old):
    table = Bench.after(old.entries, NEW)
    amended = table.do("ruling", seq=SHOVE, verdict="amend", set={"dice": {"shove": [1]}})
    assert (amended.modifiers("shove")["toy.shove"], table.track("b", "bruises")) == (1, 8)
    assert why(NEW, table.steps(7, 7)[0]).checks[0].rule.text == "A shove is at +1."
    table.do("undo", seq=SHOVE)
    assert (table.state.pieces["b"].tracks, table.state.prompts, rules_verdict(table.log())) == ({}, {}, "ok")


def test_a_ruling_rewrites_nothing_that_only_reads_differently_now(old):
    table = Bench.after(old.entries, NEW)
    assert what_if(NEW, table, ROLL, WhatIfRequest()).limits == []
    done = table.do("ruling", seq=2, verdict="amend", set={"name": "Al"})
    assert [each["type"] for each in done.events()] == ["command_accepted", "ruled", "amended", "piece_renamed"]


def test_an_old_ruling_verifies_after_a_rewording(old):
    old.do("ruling", seq=SHOVE, verdict="amend", set={"target": "a"})
    old.do("undo", seq=3)
    old.do("undo", seq=-1)
    assert rules_verdict(old.log()) == "ok"


@pytest.mark.parametrize("seat", ["gm", "ann", "bob"])
def test_why_gives_each_seat_the_rule_as_it_then_stood(old, seat):
    table = Bench.after(old.entries, NEW)
    table.do("answer", seat="bob")
    table.do("shove", seat="ann", actor="a", target="b")
    steps = list(fold(table.log(seat)))
    then, now = (why(NEW, step).checks[0].rule for step in (steps[SHOVE - 1], steps[-1]))
    assert (then.text, then.corrected) == ("A shove is at +1.", ("A shove is at +2.",))
    assert (now.text, now.corrected) == ("A shove is at +2.", ())


@pytest.mark.parametrize(
    ("seq", "change"),
    [
        (SHOVE, changing(ev.CheckResolved, score=99)),
        (SHOVE, changing(ev.ModifierApplied, label="forged")),
        (SHOVE, changing(ev.PromptOpened, default="decline")),
        (3, changing(ev.SheetSet, sheet={"kind": "figure", "might": 9})),
        (3, changing(ev.SheetSet, sheet={"kind": "figure", "might": 3, "height": 9})),
    ],
)
def test_a_forged_old_entry_is_called_tampered(old, seq, change):
    bad = verify(forged(old, seq, change), system=NEW).first_bad
    assert (bad.seq, bad.check, "tampered" in bad.cause) == (seq, "rules", True)


def test_a_table_cannot_go_back_to_rules_that_suit_its_host(old):
    table = Bench.after(old.entries, NEW)
    table.do("answer", seat="bob")
    table = Bench.after(table.entries, toy(1, new_words=True, new_field=True))
    seq = table.do("shove", actor="a", target="b").entry.seq
    assert verify(table.log(), system=NEW).first_bad.seq == seq


def test_only_rules_that_are_newer_or_too_old_may_differ(old):
    entries = forged(old, SHOVE, changing(ev.CheckResolved, score=99))
    assert rules_verdict(entries, replace(NEW, reproduces_from=None)) == "differs"
    table = Bench(NEW)
    table.do("add_piece", id="a", sheet="bully")
    assert rules_verdict(table.log(), toy(1)) == "differs"


def test_a_change_that_no_rule_lists_is_a_fault_in_the_game(old):
    table = Bench.after(old.entries, replace(NEW, rules=[replace(each, changes=()) for each in NEW.rules]))
    table.do("answer", seat="bob")
    refusal = table.refused("shove", actor="a", target="b")
    assert (type(refusal), "lists this in its `changes`" in str(refusal.__cause__)) == (RulesFault, True)


def test_a_roll_that_a_game_makes_in_the_gms_name_verifies_in_every_copy():
    table = Bench(NEW)
    table.do("omen", seat="ann", cut="a0")
    table.do("end_session")
    assert [verify(table.log(seat), system=NEW).verdicts["dice"] for seat in ("gm", "ann", "bob")] == ["ok"] * 3


def test_the_command_line_lists_each_correction(cli):
    assert "Changed in version 2: Crushing Blow rounds down." in cli("rules", "onlywar").out
    (rule,) = [each for each in cli("rules", "onlywar", "--json").json if each["id"] == "onlywar.crushing-blow"]
    assert [(each["since"], "rounded up" in each["was"]) for each in rule["changes"]] == [(2, True)]

import re
from contextlib import suppress
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import pytest

from rollwright.engine import Refusal
from rollwright.engine.notation import read_roll, roll_out
from rollwright.events import catalogue as ev
from rollwright.replays import Narrator, verify
from tests.replays.audit.test_verify import changing, forged

F, R = ("foundry",), ("roll20",)
BOTH = (*F, *R, None)


def total(expr, dialect, faces):
    """All of the faces must be used."""
    left = list(faces)
    rolled = roll_out(read_roll(expr, dialect), lambda count, sides: [left.pop(0) for _ in range(count)])
    assert (left, rolled.fault) == ([], "")
    return rolled.total


# fmt: off
ROLLS = [
    (BOTH, "2D6 + 1", [3, 4], 8), (BOTH, "1d(1d20)", [8, 7], 7), (BOTH, "(1+2)d6", [1, 2, 3], 6),
    (BOTH, "(5/2)d6", [1, 1, 1], 3), (BOTH, "0d6+1", [], 1), (BOTH, "2d(6)d1", [2, 5], 5), (BOTH, "/r d20", [9], 9),
    (BOTH, "4d6k3", [1, 2, 3, 4], 9), (BOTH, "2d20kh", [5, 9], 9), (BOTH, "2d20KL1", [5, 9], 5),
    (BOTH, "3d6d1", [3, 1, 2], 5), (BOTH, "3d6dl", [3, 1, 2], 5), (BOTH, "3d6dh2", [3, 1, 2], 1),
    (F, "2d6kh0", [2, 5], 5), (R, "2d6kh0", [2, 5], 0),
    (F, "4d6cs>4", [3, 4, 5, 6], 2), (F, "4d6cs>=4", [3, 4, 5, 6], 3), (R, "4d6>4", [3, 4, 5, 6], 3),
    (F, "4d6cs<4", [3, 4, 5, 6], 1), (F, "4d6cs<=4", [3, 4, 5, 6], 2), (R, "4d6<4", [3, 4, 5, 6], 2),
    (F, "2d6cs=4", [4, 5], 1), (F, "2d6cs4", [4, 5], 1), (R, "2d6=4", [4, 5], 1),
    (F, "1d6r", [1, 1], 1), (F, "1d6r1", [1, 1], 1), (R, "1d6ro", [1, 1], 1), (R, "1d6r1", [1, 1, 4], 4),
    (F, "1d6rr", [1, 1, 4], 4), (R, "1d6r", [1, 1, 4], 4), (R, "1d6r2r4", [2, 4, 2, 1], 1),
    (F, "2d6x", [6, 2, 6, 1], 15), (R, "2d6!", [6, 2, 6, 1], 15), (F, "1d10x>=9", [9, 10, 8], 27),
    (R, "1d10!>9", [9, 10, 8], 27), (R, "1d6!5", [5, 6], 11), (F, "2d6xo", [6, 6, 6, 6], 24),
    (F, "1d10x2=10", [10, 10, 10], 30), (F, "3d6r1=1", [1, 1, 1, 6], 8), (F, "1d1x3=1", [1] * 4, 4),
    (R, "2d6!!", [6, 2, 6, 1], 15), (R, "2d6!!k1", [6, 2, 6, 1], 13), (R, "2d6!!6>8", [6, 2, 3], 1),
    (R, "1d6!p", [6, 6, 6, 1], 16), (R, "1d6!r", [6, 1, 3], 9),
    (F, "4d6cs>=5df=1", [5, 6, 1, 3], 1), (R, "4d6>5f1", [5, 6, 1, 3], 1), (R, "4d6f1>5", [5, 6, 1, 3], 1),
    (F, "3d6cs>=5df", [5, 2, 3], -1), (F, "3d6cf<3", [1, 2, 3], 2), (F, "3d6cs>=5cf=1", [5, 6, 1], 1),
    (R, "1d20cs>19", [19], 19), (F, "1d20cs>19", [19], 0), (F, "1d20cs>19", [20], 1),
    (R, "1d20cf<2", [2], 2), (F, "1d20cf<2", [2], 0), (F, "1d20cf<2", [1], 1),
    (F, "3d6min2max5", [1, 3, 6], 10), (F, "2d6min4cs>=4", [1, 4], 1), (F, "2d6min5kl", [2, 4], 5),
    (F, "3d6even", [2, 4, 5], 2), (F, "3d6odd", [2, 4, 5], 1), (F, "3d6sf<3", [1, 2, 6], 3),
    (F, "2d6ms>=5", [3, 4], 2), (F, "2d6ms<=5", [3, 4], -2), (F, "3dc", [1, 2, 2], 2),
    (R, "3d6sd", [1, 3, 2], 6), (R, "4d6m", [2, 2, 5, 5], 14), (R, "5d6mt", [2, 2, 5, 5, 1], 2),
    (R, "4d6mt3", [2, 2, 2, 5], 1),
    (BOTH, "4dF+1", [1, 2, 3, 3], 2), (F, "2dfr=-1kh", [1, 2, 3], 1), (BOTH, "d100", [100], 100),
    (BOTH, "d%%7", [99], 1),
    (BOTH, "{2d6,1d8}kh", [2, 3, 6], 6), (BOTH, "{2d6,1d8}dh1", [2, 3, 6], 5), (BOTH, "{1d6,1d8}", [2, 3], 5),
    (F, "{1d6,1d8}cs>3", [3, 4], 1), (F, "{1d6,1d8}cf<4", [3, 4], 1), (R, "{1d6,1d8,1d4}>4f1", [4, 8, 1], 1),
    (BOTH, "2d6[fire] + 1[blessed, +1]", [1, 2], 4), (F, "1d6 # 2d6 of it", [1], 1),
    (R, "1d6+1 for initiative", [1], 2),
    (BOTH, "1+2*3-4/8", [], Fraction(13, 2)), (BOTH, "-7%3", [], -1), (BOTH, "2*-1d4", [3], -6), (BOTH, "5--1", [], 6),
    (R, "-2**3**2", [], -512), (BOTH, "1.5*1d4", [2], 3), (BOTH, "1d4\u00d72\u22121", [2], 3),
    (BOTH, "round(2.5)", [], 3), (BOTH, "round(-2.5)", [], -2), (BOTH, "floor(1d6/2)+ceil(1/3)+abs(-2)", [5], 5),
    (F, "max(1d20,10)", [3], 10), (F, "floor(log2(8))+sqrt(16)+pow(4,0.5)+hypot(3,4)", [], 14),
    (BOTH, "[[1d4]]d6", [2, 3, 4], 7), (BOTH, "[[1+[[1d6[a]]]]]", [2], 3), (BOTH, "(" * 100 + "1" + ")" * 100, [], 1),
    (R, "5d10>8", [7, 8, 9, 10, 1], 3),
    (F, "4d6kh3x", [6, 1, 2, 3, 2], 13), (R, "4d6kh3!", [6, 1, 2, 3, 2], 11),
    (F, "{2d6+2d8}kh2", [1, 2, 3, 4], 10), (R, "{2d6+2d8}kh2", [1, 2, 3, 4], 7), (R, "{2d6+1}kh1", [1, 2], 3),
    (F, "{3d20+5}cs>=21", [16, 15, 20], 1), (R, "{3d20+5}>21", [16, 15, 20], 2),
    (F, "{1d6,5}kh1", [2], 5), (R, "{[[1d6]],5}kh1", [2], 5),
    (F, "6d6cf<3df", [6] * 6, 0), (F, "6d6cf<3df", [1, 2, 6, 6, 6, 6], -2), (F, "3d6cf<3sf", [1, 2, 6], -3),
    (F, "3d6cf<3df=1", [1, 2, 6], -2), (F, "3d6cs>4cf=1df", [1, 3, 6], -2), (F, "3d6evendf", [1, 2, 4], 1),
    (F, "2d6df", [1, 2], 3), (F, "2d6max0df", [1, 2], 0),
    (R, "6d10kh[[4]]", [1, 2, 3, 4, 5, 6], 18), (R, "6d6>[[4]]", [1, 2, 3, 4, 5, 6], 3),
    (R, "3d6>[[1+3]]f[[1]]+1", [1, 4, 5], 2), (R, "3d6KH[[1d4]]sd[fire] to hit", [2, 1, 5, 6], 11),
    (R, "1d6!>[[1d2+4]]", [1, 5, 2], 7), (R, "{1d6,1d8}>[[1d4]]", [3, 2, 3], 1), (R, "{2d6+1}>[[1d4]]", [3, 1, 2], 1),
    (R, "[[2]]d[[6]]kl[[2d2kh[[1/2]]]]", [1, 1, 3, 4], 3), (R, "2dF>[[0-1]]", [1, 2], 2),
]
REFUSED = [
    (F, "2d6ro<2", "character 5"), (F, "5d10>8", "character 5"), (F, "3d6!", "character 4"),
    (F, "3d6cs", "lacks its number"),
    (F, "4dFx", "only be rerolled"), (F, "2**3", "only roll20"), (F, "1d6 fire", "character 5"),
    (F, "[[/r 1d6]]", "character 3"),
    (R, "3d6x", "character 4"), (R, "3d6xo", "character 4"), (R, "3d6min2", "character 5"),
    (R, "3d6x5=6", "character 4"),
    (R, "3d6sf<3", "needs a test for success"), (R, "{1d6,5}kh1", "cannot mix"), (R, "max(1,2)", "abs, ceil"),
    (R, "1dc", "only foundry"), (R, "1d6 #fire", "macro"), (R, "1t[loot]", "tables"), (R, "4d6 kh3", "character 5"),
    (R, "2d6 3", "character 5"), (R, "1d6+?{Bonus}", "no sheet"), (R, "1d6+%{a|b}", "character 5"),
    (R, "{2*2d6}>5", "simply"), (F, "4d6kh[[3]]", "only roll20"), (R, "4d6kh3[[1]]", "character 7"),
    (R, "4d6kh [[3]]", "character 7"), (R, "4d6kh[[3]]x", "character 11"), (R, "4d6kh[[-1]]", "cannot take"),
    (R, "{1d6,1d6}kh[[-1]]", "cannot take"), (R, "1d6r<[[3+3]]", "for ever"), (R, "1d6kh[[1001d6]]", "1000 dice"),
    (BOTH, "1d20+@abilities.dex.mod", "no sheet"), (BOTH, "4d6kh3zz", "character 7"), (BOTH, "1d6+", "not finished"),
    (BOTH, "", "not finished"), (BOTH, "1d6/(2-2)", "by zero"), (BOTH, "1d6%0", "by zero"), (BOTH, "1d0", "sides"),
    (BOTH, "(-1)d6", "fewer"), (BOTH, "(" * 101 + "1" + ")" * 101, "100 deep"), (BOTH, "600d6k1+401d6", "1000 dice"),
    (F, "1d1x", "for ever"), (F, "1d6rr<7", "for ever"), (R, "1d2r1r2", "for ever"), (R, "1d2r1!", "for ever"),
    (F, "1d1000000rr>1", "likely"), (R, "9**9**9", "no result"), (F, "sqrt(-1)", "no result"),
    (F, "pow(10,20)", "beyond"), (F, "1d6min99999999999999999999dl", "beyond"),
    (BOTH, "-(1*" * 99 + "d6" + ")" * 99, "100 deep"), (R, "1**" * 165 + "d6", "100 deep"),
    (BOTH, "999d6" + "d" * 21, "20 modifiers"), (BOTH, "d6+" * 160 + "1", "500 characters"),
    ((None,), "1d6r1", "name the dialect"), ((None,), "3d6!", "name the dialect"),
    ((None,), "{4d6}k3", "name the dialect"),
]
# fmt: on


@pytest.mark.parametrize(("dialects", "expr", "faces", "wanted"), ROLLS)
def test_totals(dialects, expr, faces, wanted):
    assert [total(expr, dialect, faces) for dialect in dialects] == [wanted] * len(dialects)


@pytest.mark.parametrize(("dialects", "expr", "cause"), REFUSED)
def test_refusals(dialects, expr, cause):
    for dialect in dialects:
        with pytest.raises(Refusal, match=cause):
            read_roll(expr, dialect)


@pytest.mark.parametrize(
    ("expr", "dialect", "mean"),
    [
        ("1d6r<2", "foundry", "3.92"),
        ("1d6r<2", "roll20", "4.50"),
        ("1d6ro<2", "roll20", "4.17"),
        ("1d6r<=2", "foundry", "4.17"),
    ],
)
def test_the_mean_of_a_reroll(expr, dialect, mean):
    """The third face and on is a 3 to 6, which is how rerolling until clear must end."""
    throws = [iter(faces) for faces in product(range(1, 7), range(1, 7), range(3, 7))]
    totals = [roll_out(read_roll(expr, dialect), lambda *_, faces=faces: [next(faces)]).total for faces in throws]
    assert f"{float(sum(totals) / len(totals)):.2f}" == mean


def test_no_text_crashes_it_and_a_printed_roll_reads_back_the_same():
    rng, read = Random(8), 0
    words = re.findall(r"\d+|[a-z]+|\[\[|\]\]|.", " ".join(row[1] for row in ROLLS + REFUSED if len(row[1]) < 99))
    for _ in range(6000):
        text = list(re.findall(r"\d+|.", rng.choice(ROLLS)[1][:60] + rng.choice(["", "+" + rng.choice(ROLLS)[1][:60]])))
        for _ in range(rng.randrange(3)):
            text[(at := rng.randrange(len(text) + 1)) : at + rng.randrange(2)] = [rng.choice(words)]
        with suppress(Refusal):
            formula, read = read_roll("".join(text), dialect := rng.choice(BOTH)), read + 1
            roll_out(formula, lambda count, sides: [rng.randint(1, sides) for _ in range(count)])
            try:
                assert read_roll(str(formula), dialect) == formula, text
            except Refusal as refusal:
                pytest.fail(f"{formula} from {''.join(text)}: {refusal}")
    assert read > 1000


def test_every_die_is_in_the_events_and_the_dialect_is_the_tables_or_the_commands(table):
    assert "core.dialect" in table.refused("roll", expr="2d6r1").message
    table.do("set_option", option="core.dialect", value="roll20")
    done = table.do("roll", expr="3d6r1kh2 to hit", dice={"roll": [1, 4, 4, 1, 5]})
    assert [each["faces"] for each in done.events("dice_rolled")] == [[1, 4, 4], [1], [5]]
    assert Narrator(None, {}).lines(done.entry) == [
        "The GM rolls 3d6r1kh2 for to hit: 9 (1 rerolled, 4 dropped, 4, 1 rerolled, 5 on d6 [entered])"
    ]
    other = table.do("roll", expr="1d6r1/3", dialect="foundry", dice={"roll": [1, 1]}).events("roll_totalled")[0]
    assert (done.events("roll_totalled")[0]["dialect"], other["dialect"], other["total"]) == (
        "roll20",
        "foundry",
        "0.333333",
    )
    assert [verify(table.log(seat)).ok for seat in ("gm", "ann")] == [True, True]
    copy = (entry.for_seat("ann") for entry in forged(table, done.entry.seq, changing(ev.RollTotalled, total=10)))
    assert verify(copy).first_bad.check == "sums"


def test_a_roll_that_fails_on_the_servers_dice_is_kept_so_that_none_can_be_peeked_at(table):
    assert table.do("roll", expr="1/(1d1-1)").events("roll_totalled")[0]["fault"] == "it divides by zero"
    assert "by zero" in table.refused("roll", expr="1/(1d1-1)", dice={"roll": [1]}).message
    table.do("undo", seq=3)
    assert verify(table.log()).ok


@pytest.mark.parametrize("term", ["d%", "d6k"])
def test_a_roll_too_long_to_be_read_back_from_the_log_is_refused(table, term):
    table.do("roll", expr="+".join([term] * 80))
    assert verify(table.log("ann")).ok
    assert table.refused("roll", expr="+".join([term] * 120)).code == "too_large"


def test_a_modifier_that_depends_on_dice_is_logged_and_verifies(table):
    rolled = table.do("roll", expr="3d6kh[[ 1d4 ]]", dialect="roll20", dice={"roll": [2, 1, 5, 6]})
    assert [(each["expr"], each["total"]) for each in rolled.events("roll_totalled")] == [("3d6kh[[1d4]]", 11)]
    for expr, fault in (("3d6kh[[1d1-2]]", "cannot take"), ("9d1!>[[1d1]]", "4000 dice")):
        assert fault in table.do("roll", expr=expr, dialect="roll20").events("roll_totalled")[0]["fault"]
    assert [verify(table.log(seat)).ok for seat in ("gm", "ann")] == [True, True]


@pytest.mark.parametrize("seat", ["gm", "ann"])
def test_an_old_log_keeps_the_failures_that_it_deducted(cli, seat):
    """Release 0.2.0 wrote these logs, and took 6d6cf<3df with two failures for -6."""
    log = Path(__file__).with_name(f"old_failures.{seat}.jsonl")
    assert (cli("verify", log).code, "6d6cf<3df: -6" in cli("replay", log).out) == (0, True)


def test_a_new_log_deducts_only_the_marked_failures(table):
    rolled = table.do("roll", expr="6d6cf<3df", dialect="foundry", dice={"roll": [1, 2, 6, 6, 6, 6]})
    assert (rolled.events("roll_totalled")[0]["total"], verify(table.log()).ok) == (-2, True)


def test_a_die_is_marked_by_its_last_count():
    (term,) = roll_out(read_roll("2d6evenoddodd", "foundry"), lambda *_: [1, 2]).terms
    assert [die.marks for die in term.dice] == [("success",), ()]


def test_on_the_command_line(cli):
    assert cli("roll", "4d6!k3/2", "--dialect", "roll20", "--dice", "6,1,2,3,4", "--json").json["total"] == 6.5
    assert (cli("roll", "4d6!").code, cli("roll", "1/(1d2-1)", "--dice", "1").code) == (2, 2)

import hashlib
import hmac
from collections import Counter

import pytest

from rollwright.engine.state.dice import commitment, faces_of
from rollwright.events.catalogue import Draw, Seed

SEED = bytes(range(32)).hex()


def draws(done):
    return [event["draw"] for event in done.events("dice_rolled")]


def test_a_face_is_the_hmac_of_cut_lane_roll_and_index():
    digests = [hmac.new(bytes(range(32)), b'["ab","ann",7,%d]' % index, hashlib.sha256).hexdigest() for index in (0, 1)]
    assert faces_of(SEED, Draw(Seed.OPEN, "ann", 7, "ab"), 2, 100) == tuple(1 + int(each, 16) % 100 for each in digests)


def test_faces_are_even():
    counts = Counter(faces_of(SEED, Draw(Seed.OPEN, "gm", 1), 30_000, 6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 5000) ** 2 / 5000 for count in counts.values()) < 20.5


def test_each_seat_has_a_lane_for_each_seed_and_audience(table):
    rolls = [("ann", "all"), ("ann", "gm"), ("bob", "all"), ("ann", "all"), ("ann", "blind")]
    drawn = [draws(table.do("roll", seat=seat, expr="1d6", audience=audience))[0] for seat, audience in rolls]
    assert [(each["seed"], each["lane"], each["roll"]) for each in drawn] == [
        ("open", "ann", 1), ("sealed", "ann", 1), ("open", "bob", 1), ("open", "ann", 2), ("sealed", "ann/gm", 1)
    ]  # fmt: skip


def test_the_gm_rolls_with_the_sessions_first_public_cut(table):
    assert "cut" not in draws(table.do("roll", expr="1d6", cut="ff"))[0]
    table.do("roll", seat="ann", expr="1d6", cut="0a", audience="gm")
    table.do("roll", seat="ann", expr="1d6", cut="0b")
    table.do("roll", seat="bob", expr="1d6", cut="0c")
    assert draws(table.do("roll", expr="1d6", cut="ff"))[0]["cut"] == "0b"


def test_only_the_open_seed_is_revealed_and_only_at_the_end(table):
    seeds = table.table.seeds
    table.do("roll", expr="1d6", audience="blind")
    assert seeds.open.encode() not in table.text()
    assert commitment(seeds.open) == table.state.session.open
    assert table.do("end_session").events("session_ended", "ann")[0]["seed"] == seeds.open
    assert seeds.sealed.encode() not in table.text()


def test_a_command_outside_a_session_opens_one(table):
    assert table.refused("start_session").code == "illegal"
    table.do("end_session")
    done = table.do("roll", seat="ann", expr="1d6")
    assert (done.events("session_started")[0]["session"], draws(done)[0]["roll"]) == (2, 1)


@pytest.mark.parametrize(("option", "allowed"), [("all", {"gm", "ann"}), ("gm", {"gm"}), ("none", set())])
@pytest.mark.parametrize("seat", ["gm", "ann"])
def test_an_option_says_who_may_enter_dice(table, option, allowed, seat):
    table.option("core.entered-dice", option)
    roll = {"seat": seat, "expr": "1d6", "dice": {"roll": [4, 5]}}
    if seat in allowed:
        (dice,) = table.do("roll", **roll).events("dice_rolled")
        assert (dice["faces"], dice["source"]) == ([4], "entered")
    else:
        assert table.refused("roll", **roll).code == "forbidden"


@pytest.mark.parametrize(
    ("dice", "code"),
    [({"roll": [1]}, "need_dice"), ({"roll": [1, 7]}, "invalid"), ({"rol": [1]}, "invalid"), ({"roll": 1}, "invalid")],
)
def test_entered_dice_that_do_not_fit(table, dice, code):
    assert table.refused("roll", expr="2d6", dice=dice).code == code


@pytest.mark.parametrize("damage", [[], [11]])
def test_once_the_server_has_drawn_a_die_it_rolls_what_is_missing(table, damage):
    table.edit("kara", ballistic_skill=200)
    done = table.do("attack", actor="kara", target="ork", weapon="lasgun", dice={"damage": damage})
    assert [(event["purpose"], event["source"]) for event in done.events("dice_rolled")][:2] == [
        ("attack", "server"), ("damage", "server")
    ]  # fmt: skip

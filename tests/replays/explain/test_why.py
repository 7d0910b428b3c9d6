from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.replays import fold
from rollwright.replays.explain.preview import preview
from rollwright.replays.explain.why import why
from tests.bench import Bench

SHOT = {"type": "attack", "actor": "kara", "target": "ork", "weapon": "lasgun", "distance": 60}


def asked(table, seat="gm"):
    return why(table.table.system, list(fold(table.log(seat)))[-1])


def odds(check):
    return {each.of: Fraction(each.exact) for each in check.odds}


def test_each_modifier_has_its_rule_and_the_suppressed_their_reason(cli, table):
    table.edit("kara", training=[], talents=["deadeye_shot"])
    table.option("onlywar.prone", False)
    table.shoot(1, 9, location="head")
    Path("log").write_bytes(table.text())
    out = cli("why", "log", 6).out
    for text in ("-20 Called shot", "not counted: not trained", "[onlywar.training, published]: ", "success 5% (1/20)"):
        assert text in out
    assert ("onlywar.prone = false" in out, "-4 Toughness = 6" in out) == (True, True)
    assert ("Toughness" in (own := cli("why", "log", 6, "--seat", "ann").out), "ann may not see" in own) == (
        False,
        True,
    )


def test_a_track_and_a_condition_list_their_entries(cli, table):
    table.shoot(10, 9)
    table.do("undo")
    table.give("ork", "prone")
    Path("log").write_bytes(table.text())
    causes = cli("why", "log", "--piece", "ork", "--track", "damage", "--json").json["causes"]
    assert [(each["seq"], each["change"], each["rule"]["id"]) for each in causes][1:] == [
        (4, "0 -> 6", "onlywar.wounds"), (5, "6 -> 0", "core.ruling"),
    ]  # fmt: skip
    assert "entry 6: gained" in cli("why", "log", "--piece", "ork", "--condition", "prone", "--seat", "ann").out
    assert "cannot see Ork's tracks" in cli("why", "log", "--piece", "ork", "--track", "damage", "--seat", "ann").err
    assert "did you mean 'damage'" in cli("why", "log", "--piece", "ork", "--track", "damge").err
    assert "the ruling in entry 5 is to void it" in cli("why", "log", 4).out


@pytest.mark.parametrize("cut", [lambda text: text[:-40], lambda text: text.replace(b'"faces":[77]', b'"faces":[7]')])
def test_what_comes_before_a_fault_can_be_read(cli, table, cut):
    table.shoot(10, 9)
    table.shoot(77)
    Path("log").write_bytes(b"\n" + cut(table.text()))
    good, bad, page = cli("why", "log", 4), cli("why", "log", 5), cli("report", "log", "-o", "page.html")
    assert (good.code, bad.code, page.code, "line 6" in bad.err, "line 6" in cli("verify", "log").out) == (
        0,
        1,
        1,
        True,
        True,
    )
    assert "only up to entry 4" in Path("page.html").read_text(encoding="utf-8")


def test_the_odds_of_a_pool_are_those_of_all_its_throws():
    table = Bench(load_system("sr5"))
    table.do("add_piece", id="a", sheet={"body": 4, "edge": 1})
    table.do("test", actor="a", attribute="body", threshold=2, limit=3, dice={"test": [5, 1, 1, 2]})
    throws = [(x.count(5) + x.count(6), x.count(1)) for x in product(range(1, 7), repeat=4)]
    wanted = {f"{n} or more hits": Fraction(sum(hits >= n for hits, _ in throws), 6**4) for n in (1, 2, 3)}
    wanted |= {"success": wanted["2 or more hits"], "a glitch": Fraction(sum(ones > 2 for _, ones in throws), 6**4)}
    assert odds(asked(table).checks[0]) == wanted
    table.do("spend_edge", actor="a", use="push", dice={"test": [2]})
    pushed = odds(asked(table).checks[0])
    assert (pushed["success"], pushed["4 or more hits"]) == (Fraction(1, 3), Fraction(1, 6**2 * 3))


def test_the_odds_of_a_power_roll_count_criticals_and_keep_a_closed_armour_secret():
    table = Bench(load_system("skirmish"))
    table.do("add_piece", id="a", owner="ann", sheet="warden_marksman")
    table.do("add_piece", id="b", sheet={"armour": 30})
    table.do("shoot", actor="a", target="b", weapon="long_rifle", distance=9, dice={"power": [1, 1]})
    assert odds(asked(table, "ann").checks[0]) == {"a Critical Hit": Fraction(10, 36)}
    assert odds(asked(table).checks[0])["success"] == Fraction(10, 36)
    table.do("edit_piece", id="b", open=True, sheet={"armour": 13})
    table.do("shoot", actor="a", target="b", weapon="long_rifle", distance=9, dice={"power": [1, 1]})
    assert odds(asked(table, "ann").checks[0])["success"] == Fraction(21, 36)


def test_a_preview_is_the_check_that_would_be_made(table):
    table.edit("kara", hatred=["ork"])
    table.edit("ork", size=6)
    (check,) = preview(table.table.system, table.state, "ann", SHOT).checks
    assert (check.value, check.dice, odds(check)["success"]) == (
        table.shoot(99).check("attack")["value"],
        [],
        Fraction(4, 5),
    )


def test_it_is_refused_as_the_command_would_be(table):
    table.do("edit_piece", id="ork", hidden=True)
    with pytest.raises(Refusal) as caught:
        preview(table.table.system, table.state, "ann", SHOT)
    assert caught.value.message == table.cannot_shoot(seat="ann").message


@pytest.mark.parametrize(
    ("game", "own", "secrets", "fields"),
    [
        ("onlywar", "medic", [{"wounds": 1}, {"wounds": 90, "armour": 9}], {"type": "first_aid"}),
        (
            "sr5",
            "street_samurai",
            [{}, {"vision": ["low_light"]}],
            {"type": "attack", "weapon": "katana", "environment": {"light": "dim"}},
        ),
        ("skirmish", "warden", [{"armour": 3}, {"armour": 30}], {"type": "strike"}),
    ],
)
def test_a_players_preview_does_not_hang_on_a_closed_sheet(game, own, secrets, fields):
    seen = []
    for sheet in secrets:
        table = Bench(load_system(game))
        table.do("add_piece", id="a", owner="ann", sheet=own)
        table.do("add_piece", id="b", sheet=sheet)
        table.do("damage", piece="b", amount=4, soak=False)
        try:
            seen.append(preview(table.table.system, table.state, "ann", {"actor": "a", "target": "b"} | fields))
        except Refusal as refusal:
            seen.append(refusal.message)
    assert seen[0] == seen[1]


def test_a_player_can_preview_a_reroll_of_a_hit_on_a_closed_piece(table):
    table.edit("kara", fate=1)
    table.shoot(10, 9)
    assert (
        preview(table.table.system, table.state, "ann", {"type": "spend_fate", "actor": "kara"}).checks[0].value == 50
    )


def test_a_player_can_preview_a_snap_shot_from_the_gms_wall(table):
    table.do("add_piece", id="wall", sheet="rockcrete_wall")
    table.do("take_cover", actor="kara", cover="wall")
    (check,) = preview(table.table.system, table.state, "ann", SHOT | {"snap": True}).checks
    assert check.value == table.shoot(99, snap=True).check("attack")["value"]


def test_with_no_gm_a_player_previews_what_would_become_a_proposal(table):
    command = {"type": "regroup", "actor": "kara"}
    table.give("kara", "fleeing")
    with pytest.raises(Refusal, match="only the GM"):
        preview(table.table.system, table.state, "ann", command)
    table.option("core.no-gm", True)
    assert list(preview(table.table.system, table.state, "ann", command).lines()) == [
        "It is allowed, and needs no check."
    ]

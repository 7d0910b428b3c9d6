"""A ruling that puts a forgotten command before an old entry."""

from contextlib import suppress
from random import Random

import pytest

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.table import Request
from rollwright.replays import verify
from rollwright.replays.rulings.rerun import rewindable_state
from rollwright.replays.rulings.whatif import WhatIfRequest, what_if
from tests.bench import Bench
from tests.random_play import DEALERS
from tests.replays.rulings.test_undo_law import LEFT_OUT, dealt, play

AIM = {"type": "aim", "actor": "kara", "length": "half"}


def asked(table, **request):
    return what_if(table.table.system, table, table.state.tip.seq, WhatIfRequest(**request))


def test_an_insertion_is_tried_made_kept_by_a_later_ruling_and_withdrawn(table):
    miss = table.shoot(55).entry.seq
    tried = asked(table, seq=miss, insert=AIM)
    assert ([(each.seq, each.inserted) for each in tried.changes], tried.needs_dice) == (
        [(miss, True), (miss, False)],
        ["damage"],
    )
    ruling = table.do("ruling", verdict="insert", seq=miss, command=AIM, dice={"damage": [7]}).entry.seq
    assert table.track("ork", "damage") == 4
    table.do("ruling", verdict="amend", seq=miss, set={"modifiers": [{"check": "damage", "value": 2, "label": "x"}]})
    assert table.track("ork", "damage") == 6
    table.do("undo", seq=ruling)
    assert table.track("ork", "damage") == 0
    assert [verify(table.log(seat)).first_bad for seat in ("gm", "bob")] == [None, None]


def test_an_inserted_attack_keeps_its_dice_and_its_prompt_takes_the_default(table):
    table.do("edit_piece", id="ork", reactions="ask")
    later = table.do("roll", expr="1d6").entry.seq
    shot = {"type": "attack", "actor": "kara", "target": "ork", "weapon": "lasgun", "distance": 60}
    ruling = table.do(
        "ruling", verdict="insert", seq=later, command=shot, dice={"attack": [5], "evade": [99], "damage": [7]}
    )
    assert (table.track("ork", "damage"), table.state.prompts) == (4, {})
    table.do("undo", seq=ruling.entry.seq)
    assert (table.do("undo", seq=-1).rolled("attack"), table.track("ork", "damage")) == (0, 4)
    table.do("undo", seq=3)
    assert "ork" not in table.state.pieces


def test_a_house_rule_is_put_in_from_an_earlier_entry(table):
    first, second = (table.shoot(45, 7).entry.seq for _ in range(2))
    table.do(
        "ruling",
        verdict="insert",
        seq=second,
        command={"type": "add_rule", "id": "r", "text": "So.", "check": "damage", "value": 3},
    )
    assert (first < second, table.track("ork", "damage"), list(table.state.rules)) == (True, 11, ["house.r"])


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"seq": 1, "command": AIM}, "before the table"),
        ({"seq": 3}, "needs a `command`"),
        ({"seq": 3, "command": {"type": "undo"}}, "cannot be inserted"),
        ({"seq": 2, "command": AIM}, "command: no piece 'kara'"),
    ],
)
def test_an_insertion_that_cannot_be_made_says_why(table, fields, words):
    assert words in table.refused("ruling", verdict="insert", **fields).message


def test_a_what_if_claims_nothing_that_hangs_on_a_missing_die(table):
    burst = table.shoot(35, 8, mode="semi_auto").entry.seq
    table.shoot(20, 7)
    tried = asked(table, seq=burst, set={"distance": 2})
    assert (tried.corrections, tried.view, tried.changes[1].after) == ([], table.view(), [])
    assert "depends on a die not yet rolled" in tried.limits[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", DEALERS)
def test_inserting_gives_the_table_that_sending_it_then_would_have(game, seed):
    """Every request has the same faces, so a later command gets the same ones for any dice that it now needs."""
    rng, bench, accepted = Random(seed), Bench(load_system(game)), []
    dice = dealt(rng, bench, 0).dice

    def next_request(at):
        while True:
            request = dealt(rng, at, rng.randrange(10**9))
            kind = request.command["type"]
            # Luck goes with the roll that it was spent on, where a fresh table would spend it on the newest.
            if (
                kind not in (*LEFT_OUT, "answer", "cancel_prompt")
                and "spend" not in kind
                and request.command.get("option") != "core.entered-dice"
            ):
                with suppress(Refusal):
                    at.submit(request := Request("gm", request.id, request.command, dice))
                    return request

    while len(accepted) < 50:
        accepted.append(next_request(bench))
    for index in rng.sample(range(10, 50), 4):
        inserted, ruled = next_request(play(bench.table.system, accepted[:index])), play(bench.table.system, accepted)
        ruled.do("ruling", verdict="insert", seq=index + 2, command=inserted.command, keep_turns=False, dice=dice)
        sent = play(bench.table.system, [*accepted[:index], inserted, *accepted[index:]])
        assert rewindable_state(ruled.state) == rewindable_state(sent.state), inserted.command
        assert verify(ruled.log()).first_bad is None

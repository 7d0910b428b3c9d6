"""After an undo, the table is that on which the command never happened, given the same dice."""

import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.table import RulesFault
from rollwright.replays import verify
from rollwright.replays.entries import NEVER_REWIND
from rollwright.replays.rulings.rerun import rewindable_state
from tests.bench import Bench
from tests.random_play import DEALERS

pytestmark = pytest.mark.slow

LEFT_OUT = (*NEVER_REWIND, "undo", "ruling", "propose", "agree", "reject", "roll", "note")
FACES = {"onlywar": [1, 2, 3, 4, 5], "sr5": [1, 2, 5, 5], "skirmish": [1, 3, 4, 5, 6]}


def dealt(rng, bench, number):
    """Nobody is asked, and all of a purpose's dice show one face, so that the order of dice cannot matter."""
    system = bench.table.system
    request = DEALERS[system.id](rng, bench.table, number).request()
    dice = {
        purpose: [rng.choice(FACES[system.id])] * 250
        for purpose in sorted({*system.purposes, *system.checks, "damage", "healing"})
    }
    dice |= {"attack": [rng.choice([4, 40, 97])] * 9} if system.id == "onlywar" else {}
    dice |= {purpose: [1] * 50 for purpose in ("tie", "stray", "initiative") if purpose in dice}
    quiet = {"reactions": "auto"} if request.command["type"] in ("add_piece", "edit_piece") else {}
    return replace(request, seat="gm", command=request.command | quiet, dice=dice)


def play(system, requests):
    bench = Bench(system)
    for request in requests:
        with suppress(Refusal):
            bench.submit(request)
    return bench


@pytest.mark.parametrize("seed", range(int(os.environ.get("ROLLWRIGHT_TEST_SEEDS", "3"))))
@pytest.mark.parametrize("game", DEALERS)
def test_undoing_any_entry_and_then_another(game, seed):
    rng, bench, accepted = Random(seed), Bench(load_system(game)), {}
    while len(accepted) < 70:
        request = dealt(rng, bench, rng.randrange(10**9))
        if request.command["type"] not in LEFT_OUT and request.command.get("option") != "core.entered-dice":
            try:
                accepted[bench.submit(request).entry.seq] = request
            except RulesFault:
                raise
            except Refusal:
                continue
    fallen = set()
    for _ in range(4):
        seq = rng.choice(sorted(accepted.keys() - fallen))
        del accepted[seq]
        done = bench.do("undo", seq=seq)
        assert not done.events("dice_rolled")
        # Luck that was spent on a roll goes with it, where a fresh table would spend it on the one before.
        amended = done.events("amended")[0]
        fallen = (fallen | set(amended.get("fell", []))) - set(amended.get("restored", []))
        left = [each for key, each in accepted.items() if not (key in fallen and "spend" in each.command["type"])]
        assert rewindable_state(bench.state) == rewindable_state(play(bench.table.system, left).state), seq
    assert verify(bench.log()).first_bad is None

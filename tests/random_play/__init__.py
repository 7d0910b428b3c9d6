"""Seeded random play, of legal and illegal commands, from every seat."""

from random import Random

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.table import RulesFault
from tests.bench import Bench
from tests.random_play.onlywar import OnlyWar
from tests.random_play.skirmish import Skirmish
from tests.random_play.sr5 import Shadowrun

DEALERS = {"onlywar": OnlyWar, "sr5": Shadowrun, "skirmish": Skirmish}


def play_at_random(game, seed, steps):
    """Yields the bench, the table before each request, and its entry or refusal."""
    rng, bench = Random(seed), Bench(load_system(game), seed)
    for number in range(steps):
        before = bench.table
        try:
            yield bench, before, bench.submit(DEALERS[game](rng, before, number).request()).entry
        except RulesFault:
            raise
        except Refusal as refusal:
            yield bench, before, refusal


def played(game, seed, steps):
    *_, (bench, _, _) = play_at_random(game, seed, steps)
    return bench

from itertools import product

import pytest

from rollwright.engine.systems.sr5.checks.dice import Glitch, glitch_in, hits_in


def test_every_throw_of_up_to_five_dice():
    for count in range(1, 6):
        for faces in product(range(1, 7), repeat=count):
            hits, glitch = faces.count(5) + faces.count(6), faces.count(1) > count / 2
            assert (hits_in(faces), glitch_in(faces, count)) == (hits, Glitch(glitch + (glitch and not hits)))


@pytest.mark.parametrize(
    ("faces", "told"), [([1, 1, 5, 2], []), ([1, 1, 1, 5], ["glitch"]), ([1, 1, 1, 4], ["critical_glitch"])]
)
def test_a_glitch_is_logged_and_keeps_its_hits(run, faces, told):
    done = run.do("test", actor="sam", attribute="body", dice={"test": faces})
    assert (done.outcomes()[:-1], done.check("test")["score"]) == (told, faces.count(5))


def test_an_empty_pool_is_not_rolled_and_a_huge_one_is_capped(run):
    done = run.do("test", actor="sam", attribute="body", modifier=-5)
    assert (done.check("test")["value"], done.rolled("test"), done.outcomes()) == (-1, 0, ["failed"])
    assert (
        run.do("test", actor="sam", attribute="body", modifiers=[{"value": 10**9, "label": "x"}]).rolled("test") == 500
    )

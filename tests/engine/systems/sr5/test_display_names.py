import pytest

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.events import catalogue as ev
from rollwright.replays.explain.narrator import Narrator
from tests.random_play import play_at_random

SYSTEM = load_system("sr5")
NAMES = SYSTEM.names
# In random play the GM also invents a track and a condition, which the game cannot have names for.
INVENTED_BY_THE_GM = {"luck", "odd"}


def narrate(run):
    narrator = Narrator(SYSTEM, {})
    return "\n".join(line for entry in run.log() for line in narrator.lines(entry))


@pytest.mark.parametrize("seed", range(3))
def test_every_track_condition_and_check_in_random_play_has_a_display_name(seed):
    entries = [entry for _, _, entry in play_at_random("sr5", seed, 400) if not isinstance(entry, Refusal)]
    events = [event for entry in entries for event in entry.events()]
    tracks = {each.track.partition(":")[0] for each in events if isinstance(each, ev.TrackChanged)}
    conditions = {each.condition.partition(":")[0] for each in events if isinstance(each, ev.ConditionGained)}
    checks = {each.check for each in events if isinstance(each, ev.CheckResolved)}
    assert all([tracks, conditions, checks])
    assert tracks - INVENTED_BY_THE_GM <= NAMES.tracks.keys()
    assert conditions - INVENTED_BY_THE_GM <= NAMES.conditions.keys()
    assert checks <= NAMES.checks.keys()


def test_every_declared_condition_purpose_and_choice_has_a_display_name():
    values = {value for rule in SYSTEM.rulebook.values() if rule.id.startswith("sr5.") for value in rule.values}
    assert set(SYSTEM.conditions) <= NAMES.conditions.keys()
    assert set(SYSTEM.purposes) <= NAMES.checks.keys()
    assert {*SYSTEM.choices, *values} <= NAMES.choices.keys()


def test_the_rolls_of_an_attack_count_hits_and_never_fail(run):
    run.fire(5, 1, 0, weapon="rifle", mode="burst")
    log = narrate(run)
    for phrase in ("Sam's rifle has 39 rounds left", "gets 5 hits", "gets 1 hit,", "gets no hits"):
        assert phrase in log
    assert "fails" not in log


@pytest.mark.parametrize(("hits", "result"), [(1, "fails with 1 hit, "), (2, "succeeds with 2 hits, ")])
def test_a_test_against_a_threshold_succeeds_or_fails(run, hits, result):
    run.roll("test", {"test": hits}, actor="sam", skill="pistols", threshold=2)
    assert result in narrate(run)

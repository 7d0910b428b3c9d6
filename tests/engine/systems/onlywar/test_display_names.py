import pytest

from rollwright.engine.systems.onlywar import SYSTEM
from rollwright.events import catalogue as ev
from tests.random_play import played

NAMES = SYSTEM.names
# Random play has the GM make these up, so the game cannot know them.
MADE_UP = {"luck", "odd"}


@pytest.mark.parametrize("seed", range(3))
def test_every_track_and_condition_in_random_play_has_a_display_name(seed):
    events = [event for entry in played("onlywar", seed, 400).entries for event in entry.events()]
    tracks = {each.track.partition(":")[0] for each in events if isinstance(each, ev.TrackChanged)}
    conditions = {each.condition.partition(":")[0] for each in events if isinstance(each, ev.ConditionGained)}
    assert "damage" in tracks
    assert conditions
    assert tracks - MADE_UP <= NAMES.tracks.keys()
    assert conditions - MADE_UP <= NAMES.conditions.keys()


def test_everything_that_the_game_declares_has_a_display_name():
    checks = {check for command in SYSTEM.commands for check in command.checks}
    options = (rule for rule in SYSTEM.rules if rule.id.startswith("onlywar."))
    values = {value for rule in options for value in rule.values if isinstance(value, str)}
    assert set(SYSTEM.conditions) <= NAMES.conditions.keys()
    assert checks | set(SYSTEM.purposes) <= NAMES.checks.keys()
    assert values | set(SYSTEM.choices) <= NAMES.choices.keys()


def test_a_dropped_weapon_is_told_in_a_players_words(table):
    table.do("drop_weapon", actor="kara", weapon="autogun")
    assert "Kara's autogun is dirty from the drop (Dropped weapon)" in table.lines("ann")


def test_a_shot_is_told_in_a_players_words(table):
    table.shoot(90, weapon="lasgun")
    told = " ".join(table.lines("ann"))
    assert "Kara's lasgun has 59 rounds left" in told
    assert "fails by 5 degrees" in told

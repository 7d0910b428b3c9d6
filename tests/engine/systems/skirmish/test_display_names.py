import pytest

from rollwright.engine.registry import load_system
from rollwright.events.catalogue import ConditionGained
from rollwright.events.entry import Entry
from rollwright.replays.explain.narrator import Narrator
from tests.random_play import play_at_random

SYSTEM = load_system("skirmish")


def test_every_condition_in_random_play_has_a_display_name():
    entries = [entry for seed in range(4) for *_, entry in play_at_random("skirmish", seed, 150)]
    events = [event for entry in entries if isinstance(entry, Entry) for event in entry.events()]
    gained = {event.condition for event in events if isinstance(event, ConditionGained)}
    assert "lightly_damaged" in gained
    # The random GM makes up the condition "odd".
    assert (gained - {"odd"}) | set(SYSTEM.conditions) <= SYSTEM.names.conditions.keys()


def test_every_check_and_dice_purpose_has_a_display_name():
    checks = {check for source in (*SYSTEM.commands, SYSTEM.turns) for check in source.checks}
    assert checks | set(SYSTEM.purposes) == SYSTEM.names.checks.keys()


@pytest.mark.parametrize(
    ("power", "damage", "headline"),
    [
        ([1, 1], [1, 1], "Trooper misses Raider"),
        ([6, 5], [1, 1], "Trooper hits Raider; Raider takes no damage"),
        ([6, 5], [4, 4], "Trooper hits Raider; Raider is severely damaged"),
        ([6, 6], [5, 5], "Trooper scores a Critical Hit on Raider; Raider is out of combat"),
    ],
)
def test_a_shots_headline_gives_its_result(field, power, damage, headline):
    events = field.shoot(power, damage).entry.events()
    assert Narrator(SYSTEM, field.state.pieces).summary(events)[0] == headline

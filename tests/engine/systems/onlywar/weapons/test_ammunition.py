import pytest


def test_a_burst_spends_its_rate_hit_or_miss(table):
    table.shoot(90, weapon="autogun", mode="full")
    assert table.track("kara", "ammo:autogun") == 20


def test_a_burst_fires_only_what_is_left_in_the_clip(table):
    table.do("set_track", piece="kara", track="ammo:autogun", value=2)
    assert table.shoot(6, 1, 1, 1, 1, weapon="autogun", mode="full").rolled("damage") == 2
    assert table.cannot_shoot(weapon="autogun").rule == "onlywar.ammunition"
    table.do("reload", actor="kara", weapon="autogun")
    assert table.track("kara", "ammo:autogun") == 30


def reload(table):
    table.do("reload", seat="ann", actor="kara", weapon="lasgun")
    return table.track("kara", "ammo:lasgun") == 60


def next_turn(table):
    table.do("end_turn")
    table.do("end_turn")


@pytest.fixture
def slow(table):
    """Kara's turn, with an empty lasgun that takes two full actions."""
    table.edit("kara", weapons={"lasgun": {"reload": 4}})
    table.do("set_track", piece="kara", track="ammo:lasgun", value=0)
    table.fight()
    return table


def test_a_long_reload_takes_several_turns(slow):
    assert not reload(slow)
    next_turn(slow)
    assert reload(slow)


def test_another_action_loses_its_progress(slow):
    reload(slow)
    next_turn(slow)
    slow.do("aim", actor="kara")
    next_turn(slow)
    assert not reload(slow)


@pytest.mark.parametrize(
    ("training", "off", "quick"),
    [
        (["las"], [], True),
        ([], [], False),
        ([], ["onlywar.rapid-reload"], False),
        ([], ["onlywar.talent-training"], False),
        ([], ["onlywar.rapid-reload", "onlywar.talent-training"], True),
    ],
)
def test_rapid_reload_halves_the_time_with_training(slow, training, off, quick):
    slow.edit("kara", talents=["Rapid Reload"], training=training)
    for option in off:
        slow.option(option, False)
    assert reload(slow) == quick


def test_rapid_reload_makes_a_half_action_free(slow):
    slow.edit("kara", talents=["rapid_reload"], weapons={"lasgun": {"reload": 1}})
    slow.do("aim", seat="ann", actor="kara", length="full")
    assert reload(slow)

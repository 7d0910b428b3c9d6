"""The Foundry module with the Shadowrun 5e, Dark Heresy and Only War systems."""

import pytest
from playwright.sync_api import expect

from rollwright.events import catalogue as ev
from tests.browser.foundry_world import cards, open_world, say, until
from tests.browser.site import press

pytestmark = pytest.mark.slow


@pytest.fixture
def shadowrun(site):
    with open_world(site, 14, "shadowrun5e") as world:
        yield world


@pytest.fixture
def dark_heresy(site):
    with open_world(site, 13, "dark-heresy") as world:
        yield world


def wait_for_the_log(page):
    """A recorded roll gets no card of its own, so send another command after it."""
    say(page, "/rw 1d1+777")
    expect(cards(page, "777")).to_have_count(1)


def blank_pieces(gm):
    gm.evaluate("pick(['kara', 'ork'])")
    press(gm, "Rollwright: make pieces")
    gm.get_by_label("Start from").select_option(label="A blank sheet")
    press(gm, "Make pieces")
    until(gm, "token('ork').displayBars")


def test_a_shadowrun_test_is_recorded_with_its_dice_under_the_characters_name(shadowrun):
    gm, ann = shadowrun.enter("gm1", "gm"), shadowrun.enter("ann", "ann")
    ann.evaluate("system.test({pools: [[6, 5, 1, 2]], actor: 'karaActor', token: 'kara'})")
    ann.evaluate("system.test({pools: [[6, 5, 1, 2], [5, 3]], actor: 'karaActor', messageUuid: 'ChatMessage.first'})")
    ann.evaluate("system.test({pools: [[4]]})")
    expect(cards(gm)).to_have_count(3)
    wait_for_the_log(gm)
    assert {each.text for each in shadowrun.events(ev.Recorded)} == {"Success Test"}
    assert [each.who for each in shadowrun.events(ev.Recorded)] == ["Kara", "Kara Voss", "ann"]
    assert [each.faces for each in shadowrun.events(ev.DiceRolled)[:-1]] == [(6, 5, 1, 2), (5, 3), (4,)]
    assert [(each.expr, each.total) for each in shadowrun.events(ev.RollTotalled)[:-1]] == [
        ("4ds", 2),
        ("2ds", 1),
        ("1ds", 0),
    ]


def test_a_dark_heresy_test_is_recorded_under_the_speakers_name(dark_heresy):
    gm = dark_heresy.enter("gm1", "gm")
    gm.evaluate("pick(['kara']), system.test(42)")
    wait_for_the_log(gm)
    assert [each.who for each in dark_heresy.events(ev.Recorded)] == ["Kara"]
    assert [each.faces for each in dark_heresy.events(ev.DiceRolled)[:-1]] == [(42,)]


def test_shadowruns_tracker_ends_the_tables_turn_pass_or_round_and_does_nothing_else(shadowrun):
    gm = shadowrun.enter("gm1", "gm")
    blank_pieces(gm)
    for piece in shadowrun.events(ev.PieceAdded):
        say(gm, f'/rw edit_piece id={piece.piece} sheet={{"reaction": 10, "intuition": 10}}')
    say(gm, "/rw start_combat")
    until(gm, "game.combats.contents[0]?.turn === 0")

    def after(method):
        """Double-click a button, and return the round and the count of turns. Each piece has 3 passes."""
        gm.evaluate("name => Promise.all([1, 2].map(() => game.combats.contents[0][name]())).then(() => {})", method)
        turns = shadowrun.events(ev.TurnStarted)
        return turns[-1].round, len(turns)

    assert list(map(after, ["nextPass", "nextTurn", "nextRound"])) == [(1, 3), (1, 4), (2, 7)]
    until(gm, "game.combats.contents[0].round === 2")
    assert [word for word in ("attackedLastTurn", '"pad"', "initiativeRoll") if word in shadowrun.stored()] == []

    gm.evaluate("Combat.create({}).then((other) => other.nextRound())")
    assert "initiativeRoll" in shadowrun.stored()


def test_running_and_sprinting_are_shadowruns_own_status_effects_and_never_both(shadowrun):
    gm = shadowrun.enter("gm1", "gm")
    blank_pieces(gm)
    for condition, status in (("running", "sr5run"), ("sprinting", "sr5sprint")):
        say(gm, f"/rw set_condition condition={condition} active=true")
        until(gm, f"String(token('kara').statuses) === '{status}'")


def test_fire_and_blood_loss_are_dark_heresys_own_status_effects(dark_heresy):
    gm = dark_heresy.enter("gm1", "gm")
    blank_pieces(gm)
    for condition in ("on_fire", "blood_loss", "stunned"):
        say(gm, f"/rw set_condition condition={condition} active=true")
    until(gm, "String(token('kara').statuses.toSorted()) === 'bleeding,fire,stunned'")

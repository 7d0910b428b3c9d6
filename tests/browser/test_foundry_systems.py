"""The Foundry module with the Shadowrun 5e, Dark Heresy and Only War systems."""

import re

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
    """Wait until the commands that this page has sent so far are in the log."""
    before = cards(page, "1d1+777").count()
    say(page, "/rw 1d1+777")
    expect(cards(page, "1d1+777")).to_have_count(before + 1)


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


def acolyte(advance):
    """An actor as Dark Heresy stores it. Totals are not stored, and weapons and talents are items."""
    others = (
        "weaponSkill",
        "strength",
        "toughness",
        "agility",
        "intelligence",
        "perception",
        "willpower",
        "fellowship",
    )
    characteristics = {key: {"base": 30, "advance": 0} for key in others}
    characteristics["ballisticSkill"] = {"base": 37, "advance": advance}
    gun = {"class": "basic", "type": "las", "range": 100, "damage": "1d10+3", "damageType": "energy"}
    gun |= {"rateOfFire": {"single": 1, "burst": 3, "full": 0}, "clip": {"max": 60}, "reload": "Full"}
    return {
        "name": "Secret Inquisitor",
        "type": "acolyte",
        "system": {"characteristics": characteristics, "wounds": {"max": 12, "value": 0}},
        "items": [
            {"name": "Old Faithful", "type": "weapon", "system": gun},
            {"name": "Deadeye Shot", "type": "talent", "system": {}},
            {"name": "<img src=x onerror=hacked=1>", "type": "mutation", "system": {}},
        ],
    }


def convert(gm, **actors):
    gm.evaluate("all => Object.entries(all).forEach(([id, source]) => (token(id).source = source))", actors)
    gm.evaluate("ids => pick(ids)", list(actors))
    press(gm, "Rollwright: make pieces")
    expect(gm.get_by_label("Start from")).to_have_value("actor:")
    expect(gm.get_by_label("Fields")).to_have_count(0)
    press(gm, "Make pieces")


@pytest.mark.parametrize("system", ["dark-heresy", "only-war"])
def test_an_actor_becomes_a_piece_with_its_items_and_can_update_it(site, system):
    with open_world(site, 13, system) as world:
        gm, _ = world.enter("gm1", "gm"), world.enter("ann", "ann")
        convert(gm, ork={"type": "vehicle", "system": {}}, kara=acolyte(5))
        expect(gm.locator("#notes")).to_contain_text("<img src=x onerror=hacked=1>: ")
        expect(gm.get_by_role("dialog")).to_contain_text("<img src=x onerror=hacked=1>")
        press(gm, "Close")
        assert [(each.piece, each.name, each.owner) for each in world.events(ev.PieceAdded)] == [
            ("kara", "Kara", "ann")
        ]
        sheet = world.piece("kara").sheet
        assert (sheet["ballistic_skill"], sheet["weapons"]["old_faithful"]["clip"]) == (42, 60)
        assert "deadeye_shot" in str(sheet).lower().replace(" ", "_")

        convert(gm, kara=acolyte(5))
        expect(gm.locator("#notes")).to_contain_text("Kara is already up to date.")
        for answer, skill in (("Dismiss", 42), ("Update the piece", 47)):
            convert(gm, kara=acolyte(10))
            expect(gm.get_by_role("dialog")).to_contain_text(re.compile("42.*47"))
            press(gm, answer)
            wait_for_the_log(gm)
            assert world.piece("kara").sheet["ballistic_skill"] == skill
        assert (len(world.events(ev.PieceAdded)), gm.evaluate("window.hacked")) == (1, None)


def test_a_hidden_shadowrun_actor_becomes_a_hidden_piece_with_its_skills(shadowrun):
    gm = shadowrun.enter("gm1", "gm")
    names = ("body", "agility", "reaction", "strength", "willpower", "logic", "intuition", "charisma", "edge")
    pistols = {
        "name": "Pistols",
        "type": "skill",
        "system": {"type": "skill", "skill": {"rating": 5, "category": "active"}},
    }
    system = {"metatype": "human", "attributes": {name: {"base": 4} for name in names}}
    gm.evaluate("token('kara').hidden = true")
    convert(gm, kara={"name": "Kara Voss", "type": "character", "system": system, "items": [pistols]})
    until(gm, "token('kara').getFlag('rollwright', 'piece') === 'kara'")
    piece = shadowrun.piece("kara")
    assert (piece.hidden, piece.sheet["agility"], piece.sheet["skills"]["pistols"]) == (True, 4, 5)

"""The downloaded Foundry module, run against a real server and a stand-in for Foundry."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from rollwright.adapters.protocol.lobby import as_the_gm
from rollwright.adapters.store.event_store import Store
from rollwright.events import catalogue as ev
from tests.browser.foundry_world import cards, open_world, say, until
from tests.browser.site import button, press

pytestmark = pytest.mark.slow


@pytest.fixture(params=[13, 14])
def world(site, request):
    with open_world(site, request.param) as world:
        yield world


def make_pieces(gm, mapping="ballistic_skill = system.bs, wounds = system.hp"):
    gm.evaluate("pick(['kara', 'ork'])")
    press(gm, "Rollwright: make pieces")
    gm.get_by_label("Start from").select_option("like:guardsman")
    gm.get_by_label("Fields").fill(mapping)
    press(gm, "Make pieces")


def test_a_fight_from_tokens(world):
    gm, ann = world.enter("gm1", "gm"), world.enter("ann", "ann")
    make_pieces(gm, "wounds = system.health")
    expect(gm.locator("#notes")).to_contain_text("Kara has no value for")
    make_pieces(gm)
    until(gm, "token('ork').getBarAttribute('bar1')?.max === 7654")
    until(ann, "token('kara').getBarAttribute('bar1')?.max === 14 && token('ork').displayBars")
    assert ann.evaluate("token('ork').getBarAttribute('bar1')") is None

    ann.evaluate("pick(['kara'], 'ork')")
    press(ann, "Rollwright: attack the target")
    expect(ann.get_by_role("dialog")).to_contain_text("30.5 m away")
    ann.get_by_role("dialog").get_by_label("Action").select_option("Lasgun: single shot")
    press(ann, "Attack")
    shot = cards(ann, "ballistic skill 47")
    expect(shot.locator(".dice-formula").first).to_have_text("1d100")
    rolled = next(each for each in world.events(ev.DiceRolled) if each.purpose == "attack")
    expect(shot.locator(".dice-total").first).to_have_text(str(rolled.faces[0]))

    button(shot, "Why").click()
    expect(ann.get_by_role("dialog")).to_contain_text("Odds")
    expect(ann.get_by_role("dialog")).not_to_contain_text("onlywar.")
    press(ann, "Close")

    button(shot, "Dispute").click()
    ann.get_by_label("What is wrong").fill("I aimed")
    button(ann.get_by_role("dialog"), "Dispute").click()
    expect(cards(gm, "I aimed")).to_have_count(1)
    button(shot, "Undo").click()
    expect(gm.get_by_role("dialog")).to_contain_text("ann proposes: undo (entry ")
    press(gm, "Agree")
    expect(cards(ann, "is taken back")).to_have_count(1)

    press(ann, "Rollwright: other actions")
    ann.get_by_role("dialog").get_by_label("Action").select_option("Skill test")
    press(ann, "Act")
    ann.get_by_label("Skill").select_option("Awareness")
    press(ann, "Send")
    expect(cards(ann, "awareness")).to_have_count(1)

    # The ork's own roll is only on the GM's card, and Kara's owner is asked.
    with Store(world.site.db) as store:
        shot = {"type": "attack", "actor": world.events(ev.PieceAdded)[1].piece, "target": "kara", "weapon": "lasgun"}
        shot |= {"distance": 30, "modifiers": [{"value": 10, "label": "tripod"}]}
        as_the_gm(store, next(iter(store.tables())), shot, {"attack": [5]})
    expect(cards(gm, "tripod")).to_have_count(1)
    expect(gm.get_by_role("dialog")).to_have_count(0)
    press(ann, "Decline")
    expect(cards(ann, "chooses decline")).to_have_count(1)
    assert [word in world.stored() for word in ("tripod", "7654", "skill 25", "skill 47")] == [
        False,
        False,
        False,
        True,
    ]
    assert not any(link.split("=")[1] in world.stored() for link in world.links.values())
    assert [page.evaluate("window.hacked") for page in (gm, ann)] == [None, None]


def test_conditions_and_turns_show_in_foundry(world):
    gm, ann = world.enter("gm1", "gm"), world.enter("ann", "ann")
    make_pieces(gm)
    until(ann, "token('ork').displayBars")
    for condition in ("prone", "hexed"):
        say(gm, f"/rw set_condition condition={condition} active=true")
    until(ann, "String(token('kara').statuses.toSorted()) === 'prone,rollwright-hexed'")
    say(gm, "/rw set_condition condition=prone active=false")
    until(ann, "String(token('kara').statuses) === 'rollwright-hexed'")
    say(gm, "/rw start_combat")
    until(ann, "game.combats.contents[0]?.turn === 0 && game.combats.contents[0].turns.length === 2")
    first = ann.evaluate("game.combats.contents[0].turns[0].token.getFlag('rollwright', 'piece')")
    assert world.events(ev.TurnStarted)[0].acting == (first,)
    gm.evaluate("game.combats.contents[0].nextTurn().then(() => {})")
    until(ann, "game.combats.contents[0].turn === 1")
    assert len(world.events(ev.TurnStarted)) == 2
    gm.evaluate("game.combats.contents[0].previousTurn().then(() => {})")
    expect(gm.locator("#notes")).to_contain_text("undo its card")
    gm.evaluate("game.combats.contents[0].nextRound().then(() => {})")
    until(ann, "game.combats.contents[0].round === 2")
    gm.evaluate("game.combats.contents[0].nextRound().then(() => {})")
    assert [each.round for each in world.events(ev.TurnStarted)] == [1, 1, 2, 2, 3]
    gm.evaluate("token('ork').update({hidden: true}).then(() => {})")
    until(ann, "game.combats.contents[0].turns.length === 1")
    say(gm, "/rw end_combat")
    until(ann, "game.combats.size === 0")


def test_each_entry_is_posted_once_and_a_private_one_is_never_stored(world):
    pages = gm, other, ann = world.enter("gm1", "gm"), world.enter("gm2", "gm"), world.enter("ann", "ann")
    ann.evaluate("pick(['kara'])")
    say(ann, "/rw 4d6kh3cs>0+@bs")
    expect(cards(gm, "4d6kh3cs>0+47").locator(".dice-total")).to_have_text("50")
    assert ann.evaluate("game.messages.contents.at(-1).rolls[0].dice[0].results.filter(die => !die.active).length") == 1
    setting = "messageMode" if world.generation == 14 else "rollMode"
    for mode, number in (("gm" if world.generation == 14 else "gmroll", 91111), ("blind", 92222), (None, 93333)):
        ann.evaluate("([key, mode]) => game.settings.set('core', key, mode)", [setting, mode])
        say(ann, f"/rw 1d6+{number}")
        expect(cards(gm, str(number))).to_have_count(1)
    expect(cards(ann, "93333")).to_have_count(1)
    assert [cards(ann, number).count() for number in ("91111", "92222")] == [1, 0]

    world.site.kill()
    say(other, "/rw 1d6+94444")
    world.site.start()
    expect(cards(ann, "94444")).to_have_count(1)
    gm.reload()
    expect(cards(gm, "94444").get_by_role("button", name="Undo")).to_be_visible()
    say(gm, "/rw 1d6+95555")
    for page in pages:
        expect(cards(page, "95555")).to_have_count(1)
        assert [cards(page, number).count() for number in ("94444", "+47")] == [1, 1]
    # The first GM's browser has hung, and the second takes over.
    gm.close()
    say(other, "/rw 1d6+96666")
    expect(cards(ann, "96666")).to_have_count(1)
    assert [number for number in ("+91111", "+92222", "+93333") if number in world.stored()] == []


def test_a_card_shows_a_sum_with_its_signs_and_a_join_link_stays_out_of_the_chat(world):
    ann = world.enter("ann", "ann")
    say(ann, f"Mine is {world.links['ann']}")
    expect(ann.locator("#notes")).to_contain_text("some other way")
    for typed, shown in (("1d1-2d1+5", "1d1 - 2d1 + 5"), ("-3d1kh[a-1d]+0.1", "0 - 3d1 + 0.1")):
        say(ann, f"/rw {typed}")
        expect(cards(ann, typed).locator(".dice-formula")).to_have_text(shown)
    assert "#token=" not in world.stored()


def test_a_gm_in_a_browser_with_no_link_is_left_no_work(world):
    gm = world.enter("gm1", "gm")
    gm.evaluate("localStorage.clear()")
    gm.reload()
    ann = world.enter("ann", "ann")
    until(ann, "!game.users.get('gm1').getFlag('rollwright', 'table')")
    ann.evaluate("ChatMessage.create({rolls: [{formula: '7', total: 7, terms: []}]}).then(() => {})")
    say(ann, "/rw 1d1+777")
    expect(cards(ann, "777")).to_have_count(1)
    assert [each.who for each in world.events(ev.Recorded)] == ["ann"]


def test_cards_go_on_after_a_backup_is_restored(world):
    gm, site = world.enter("gm1", "gm"), world.site
    with closing(sqlite3.connect(site.db)) as live, closing(sqlite3.connect(":memory:")) as backup:
        live.backup(backup)
        say(gm, "/rw 1d1+777")
        expect(cards(gm, "777")).to_have_count(1)
        site.kill()
        backup.backup(live)
    site.start()
    press(gm, "Discard my receipt and continue")
    until(gm, "game.user.getFlag('rollwright', 'table')")
    say(gm, "/rw 1d1+888")
    expect(cards(gm, "888")).to_have_count(1)


def test_foundrys_own_rolls_are_recorded_once_as_unverified(world):
    gm, _, ann = world.enter("gm1", "gm"), world.enter("gm2", "gm"), world.enter("ann", "ann")
    for face, whisper in ((3, ["ann"]), (11, ["gm1"]), (17, [])):
        term = {"class": "Die", "faces": 20, "results": [{"result": face}], "evaluated": True}
        data = {
            "rolls": [{"formula": "1d20", "total": face, "terms": [term]}],
            "whisper": whisper,
            "flavor": "<b>Climb</b>",
        }
        ann.evaluate("data => ChatMessage.create(data).then(() => {})", data)
    say(gm, "/rw 1d1+777")
    expect(cards(ann, "777")).to_have_count(1)
    assert [(each.faces, each.source) for each in world.events(ev.DiceRolled)[:-1]] == [
        ((11,), "imported"),
        ((17,), "imported"),
    ]
    assert [(each.who, each.text) for each in world.events(ev.Recorded)] == [("ann", "Climb")] * 2
    assert ann.evaluate("game.messages.size") == 4


def test_a_failure_in_the_background_is_reported_once(world):
    gm = world.enter("gm1", "gm")
    make_pieces(gm)
    until(gm, "token('ork').displayBars")
    gm.evaluate("""() => {
        window.tries = 0;
        ChatMessage.create = async () => { throw new Error("the chat is full") };
        Combat.create = async () => { tries++; throw new Error("<b>no</b> room") };
        token("kara").update = async () => { throw new Error("it is locked") };
        Object.defineProperty(canvas.tokens, "placeables", { get() { throw new Error("no canvas") } });
    }""")
    say(gm, "/rw start_combat")
    say(gm, "/rw set_condition condition=prone active=true")
    notes = gm.locator("#notes li")
    expect(notes).to_have_count(4)
    tries = gm.evaluate("tries")
    say(gm, "/rw 1d1+777")
    until(gm, f"tries > {tries}")
    assert sorted(notes.all_inner_texts()) == [
        "Rollwright could not post a chat card: the chat is full",
        "Rollwright could not show the conditions: it is locked",
        "Rollwright could not update the combat tracker: <b>no</b> room",
        "Rollwright could not update the token bars: no canvas",
    ]
    # The console has each failure too.
    gm.close()
    world.site.faults[:] = [each for each in world.site.faults if not each.startswith("Rollwright:")]


def test_a_first_connection_that_fails_mentions_the_browsers_rule_for_local_networks(world):
    gm = world.enter("gm1", "gm")
    world.site.kill()
    expect(gm.locator("#notes")).to_have_text("Rollwright cannot be reached. Trying again…")
    gm.reload()
    expect(gm.locator("#notes")).to_contain_text("the browser may be blocking it. Use a link through a tunnel.")

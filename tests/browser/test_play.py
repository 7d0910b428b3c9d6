"""Each game, played by a GM and a player through a dispute, a restart and a replay."""

import json
import re
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from rollwright.adapters.files.logfile import read_entries
from rollwright.replays import verify
from tests.browser.site import (
    PHONE,
    Site,
    act,
    add,
    button,
    card,
    choose,
    finish_adding,
    fire,
    lines,
    menu,
    new_table,
    offer,
    press,
    roll,
)

pytestmark = pytest.mark.slow

HOSTILE = '<img src=x onerror="window.hacked=1"><script>window.hacked=1</script>'
SECRET = "Whisperer"


class Game(NamedTuple):
    title: str
    hero: str
    foe: str
    weapon: str
    ammo: str | None


GAMES = [
    Game("Only War", "Guardsman", "Ork boy", "Lasgun", "Lasgun ammunition"),
    Game("Shadowrun 5e", "Street samurai", "Ganger", "Rifle", "Rifle ammunition"),
    Game("The 2d6 skirmish game", "Warden", "Reaver", "Rifle", None),
]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.title)
def test_a_session(site, game, tmp_path):
    links = new_table(site, game.title)
    gm, ann = site.visit(links["gm"]), site.visit(links["ann"])
    add(gm, game.hero, "Hero", "20, 20", "ann")
    add(gm, game.foe, HOSTILE, "20, 40")
    add(gm, game.foe, SECRET, "40, 40", hidden=True)
    gm.get_by_label("Who sees the roll").select_option("Secret")
    roll(gm, "1d6+987654")
    expect(lines(gm).last).to_contain_text("987654")
    assert ("token" in ann.url, ann.evaluate("isSecureContext")) == (False, False)

    # Three clicks, with the odds shown before the third.
    before = card(ann, "Hero").locator(".tracks").inner_text()
    card(ann, HOSTILE).locator(".face").click()
    ann.get_by_role("radio", name=game.weapon, exact=True).check()
    expect(ann.locator(".preview")).to_contain_text("%")
    fire(ann)
    shot = ann.locator(".entry.rolled").filter(has_text="Hero").first
    shot.click()
    expect(ann.get_by_role("dialog").locator(".dice").first).to_be_visible()
    if game.ammo:
        expect(card(ann, "Hero")).to_contain_text(game.ammo)
        assert card(ann, "Hero").locator(".tracks").inner_text() != before
    press(ann, "Dispute…")
    ann.get_by_label("Reason").fill(HOSTILE)
    press(ann, "Dispute it")
    expect(gm.locator(".waiting")).to_contain_text(HOSTILE)

    # A command made while the server is down is sent exactly once when it is back.
    site.kill()
    expect(ann.get_by_role("status")).to_have_text("Offline")
    roll(ann, "1d6+4242")
    expect(ann.get_by_role("status")).to_have_text("Offline, 1 to send")
    site.start()
    for page in (ann, gm):
        expect(lines(page).filter(has_text="4242")).to_have_count(1)

    press(gm, "Settle it")
    gm.get_by_label("It had never happened").check()
    expect(gm.locator(".sides del").first).to_be_visible()
    press(gm, "Void it")
    expect(ann.locator(".entry.void")).to_contain_text("Hero")
    expect(card(ann, "Hero").locator(".tracks")).to_have_text(before, use_inner_text=True)

    press(gm, "Table")
    press(gm, "End the session")
    expect(lines(ann).last).to_contain_text("ends")
    ann.get_by_role("link", name="Replay").click()
    ann.get_by_role("slider").fill("0")
    expect(ann.get_by_text("There are no pieces yet.")).to_be_visible()
    ann.get_by_label("Speed").select_option("Fast")
    press(ann, "Play it")
    expect(card(ann, HOSTILE)).to_be_visible()
    expect(button(ann, "Next")).to_be_disabled()
    with ann.expect_download() as saved:
        press(ann, "Download the log")
    with saved.value.path().open("rb") as file:
        audit = verify(read_entries(file))
    assert (audit.first_bad, audit.counts["uncut"]) == (None, 0)
    press(ann, "Check this session")
    expect(ann.get_by_role("dialog")).to_contain_text("No problems were found")

    for secret in (SECRET.lower(), "987654"):
        assert (secret in str(gm.heard).lower(), secret in str(ann.heard).lower()) == (True, False)
    views = (frame["view"] for frame in map(json.loads, ann.heard) if frame["type"] == "welcome")
    assert not any("sheet" in piece for view in views for piece in view["pieces"].values() if not piece["owner"])
    assert [page.evaluate("window.hacked") for page in (gm, ann)] == [None, None]
    assert not any(link.split("=")[1] in site.db.with_suffix(".stderr").read_text() for link in links.values())


def test_a_prompt_reaches_its_owners_phone_and_the_gm_amends_the_target(site):
    links = site.demo("Only War")
    gm, ann = site.visit(links["gm"]), site.visit(links["ann"], PHONE)
    card(gm, "Kara").locator(".face").click()
    press(gm, "More options")
    act(gm, dice={"Attack": "3"})
    assert (
        len(
            {
                ann.get_by_role("button", name=re.compile(f"^{choice}")).bounding_box()["y"]
                for choice in ("Dodge", "Decline")
            }
        )
        == 1
    )
    expect(ann.get_by_role("button", name="Dodge")).to_contain_text("36%")
    press(ann, "Decline")
    lines(gm).filter(has_text="hits Kara").click()
    press(gm, "What if…")
    gm.get_by_label("The target was…").check()
    gm.get_by_role("dialog").get_by_label("Target", exact=True).select_option("Dorn")
    expect(gm.locator(".sides")).to_contain_text("hits Dorn")
    press(gm, "Amend it")
    expect(ann.locator(".latest")).to_contain_text("is amended: First ork hits Dorn")
    assert ann.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_cards_and_dialogs_show_display_names_and_forms_accept_them(site):
    gm = site.visit(site.demo("Only War")["gm"])
    gm.get_by_label("Act with").select_option("Kara")
    choose(gm, "Drop the lasgun")
    press(gm, "Confirm")
    press(gm, "About Kara")
    gm.get_by_role("combobox", name="Condition").fill("All-out attack")
    press(gm, "Add condition")
    press(gm, "Why Lasgun ammunition?")
    expect(gm.get_by_role("dialog").locator(".lines")).to_contain_text("60 (Starting value)")
    for words in ("Lasgun ammunition", "Lasgun dropped", "All-out attack"):
        expect(card(gm, "Kara")).to_contain_text(words)
        expect(gm.get_by_role("rowheader", name=words)).to_be_visible()
    assert '"all_out"' in str(gm.heard)
    assert re.findall(r"\w+[_:][a-z]\w*", gm.locator("body").inner_text()) == []


def test_the_gm_sees_what_a_player_sees_and_reveals_a_piece(site):
    links = site.demo("Only War")
    gm, ann = site.visit(links["gm"]), site.visit(links["ann"])
    menu(gm, "Seats")
    gm.get_by_role("link", name="See what Ann sees").click()
    expect(gm.get_by_role("heading", name="What Ann sees")).to_be_visible()
    expect(gm.locator(".cast li")).to_have_count(9)
    press(gm, "Back to the table")
    press(gm, "About Lurking ork")
    press(gm, "Reveal")
    press(gm, "Edit")
    gm.get_by_role("dialog").get_by_label("Name", exact=True).fill("Sneak")
    press(gm, "Save")
    expect(card(ann, "Sneak")).to_be_visible()


def test_pieces_come_from_a_file_and_a_wrong_file_is_named(site):
    gm = site.visit(new_table(site, "Only War")["gm"])
    press(gm, "Add pieces")
    for text in (b"pieces: [", b"\xef\xbb\xbfpieces:\r\n- {id: nob, sheet: ork_boy}\r\n"):
        gm.locator("[type=file]").set_input_files({"name": "mob.yaml", "mimeType": "text/plain", "buffer": text})
        expect(
            card(gm, "Nob") if b"nob" in text else gm.get_by_role("dialog").get_by_role("alert").locator("p")
        ).to_be_visible()


def test_with_no_gm_pieces_are_dragged_and_a_template_drifts(site):
    links = site.demo("skirmish")
    ann, bob = site.visit(links["ann"]), site.visit(links["bob"])
    token = bob.locator("[data-id=red_bomber]")
    token.hover()
    bob.mouse.down()
    bob.locator(".ground").hover(position={"x": 200, "y": 90}, force=True)
    bob.mouse.up()
    expect(bob.get_by_role("dialog")).to_contain_text("Red bomber to")
    press(bob, "Close")

    token.focus()
    for _ in range(13):
        bob.keyboard.press("Shift+ArrowDown")
    bob.keyboard.press("Enter")
    offer(bob, "Just place it").click()
    expect(ann.locator(".waiting")).to_contain_text("edit piece (at (54, 37), id Red bomber)")
    press(ann, "Agree")
    expect(ann.locator("[data-id=red_bomber]")).to_have_accessible_name("Red bomber, at 54, 37")
    bob.get_by_label("Act with").select_option("Red bomber")
    bob.locator("[data-id=blue_captain]").click()
    bob.get_by_role("radio", name="grenades").check()
    expect(bob.locator(".preview")).to_contain_text("it catches Blue captain")
    fire(bob)
    expect(ann.locator(".template circle")).to_have_count(2)


def test_a_fourth_game_needs_no_javascript(browser, installed, tmp_path):
    with Site(browser, tmp_path, installed[1]) as site:
        gm = site.visit(new_table(site, "wenty")["gm"])
        for name in ("Hero", "Orc"):
            press(gm, "Add pieces")
            gm.get_by_label("Name").fill(name)
            gm.get_by_label("Armour").fill("15")
            press(gm, "Add")
        card(gm, "Orc").locator(".face").click()
        choose(gm, "Attack")
        gm.get_by_label("Advantage", exact=True).check()
        act(gm, dice={"Attack": "2 19", "Damage": "7"})
        expect(card(gm, "Orc")).to_contain_text("Prone")


def test_a_freeform_table_offers_a_sheets_rolls_and_keeps_a_roll_secret_after_a_reload(site):
    gm = site.visit(new_table(site, "Any other game")["gm"])
    press(gm, "Add pieces")
    for field, text in {"Add to rolls": "sword", "Add to tracks": "hp 12"}.items():
        gm.get_by_label(field).fill(text)
        gm.keyboard.press("Enter")
    gm.get_by_label("Sword", exact=True).fill("1d20+3")
    press(gm, "Add")
    press(gm, "Roll sword")
    expect(lines(gm).last).to_contain_text("1d20+3")
    choose(gm, "Deal damage")
    gm.get_by_label("Amount").fill("5")
    press(gm, "Confirm")
    expect(card(gm, "Figure")).to_contain_text("7 / 12")
    gm.get_by_label("Who sees the roll").select_option("Secret")
    gm.reload()
    expect(gm.get_by_label("Who sees the roll")).to_have_value("gm")


def test_hidden_copies_are_numbered_apart_from_open_ones(site):
    links = new_table(site, "Only War")
    gm, ann = site.visit(links["gm"]), site.visit(links["ann"])
    for hidden in (True, False):
        press(gm, "Add pieces")
        form = gm.get_by_role("dialog")
        form.get_by_label("Name").fill("Ork")
        form.get_by_label("How many").fill("2")
        form.get_by_label("Hidden").set_checked(hidden)
        finish_adding(gm)
        expect(card(gm, "Ork reserve 2" if hidden else "Ork 2")).to_be_visible()
    expect(card(ann, "Ork 1")).to_be_visible()
    assert ('"ork2"' in str(ann.heard), "reserve" in str(ann.heard)) == (True, False)

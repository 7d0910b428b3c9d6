"""A command is neither lost nor doubled, despite lost connections and repeated clicks."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import button, card, lines, new_table, press, roll

pytestmark = pytest.mark.slow


def settle(page):
    """Wait until everything sent so far is in the log. Commands run in order, so one more roll shows that."""
    roll(page, "1d6+999")
    expect(lines(page).last).to_contain_text("999")


def test_a_double_click_or_a_held_key_sends_once(site):
    gm = site.visit(new_table(site, "Only War")["gm"])
    gm.get_by_label("Dice to roll").fill("1d6+111")
    press(gm, "Roll")
    expect(lines(gm)).to_have_count(2)
    gm.mouse.down(click_count=2)
    gm.mouse.up(click_count=2)
    gm.get_by_label("Dice to roll").fill("1d6+222")
    gm.keyboard.down("Enter")
    expect(lines(gm).last).to_contain_text("222")
    gm.keyboard.down("Enter")
    gm.keyboard.up("Enter")
    settle(gm)
    assert lines(gm).count() == 4


def test_a_form_that_is_sent_again_while_offline_counts_once(site):
    gm = site.visit(new_table(site, "Only War")["gm"])
    press(gm, "Add pieces")
    gm.get_by_label("Start from").select_option(label="Ork boy")
    gm.get_by_label("How many").fill("2")
    expect(gm.get_by_label("Its rank in the rules")).not_to_have_value("")
    expect(button(gm, "Add")).to_be_enabled()
    site.kill()
    expect(gm.locator(".status")).to_have_text("Offline")
    for said in ("will be sent when it is back", "already being sent"):
        press(gm, "Add")
        expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text(said)
    site.start()
    expect(gm.locator("dialog, .notice p")).to_have_count(0)
    settle(gm)
    assert gm.locator(".cast li").count() == 2


def test_an_attack_sent_while_offline_survives_leaving_the_page_which_warns_first(site):
    ann, asked = site.visit(site.demo("Only War")["ann"]), []
    ann.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    expect(button(ann, "Single shot")).to_be_visible()
    site.kill()
    expect(ann.get_by_role("status")).to_have_text("Offline")
    card(ann, "First ork").locator(".face").click()
    press(ann, "Single shot")
    expect(ann.get_by_role("status")).to_have_text("Offline, 1 to send")
    address = ann.url
    ann.goto("about:blank")
    site.start()
    ann.goto(address)
    expect(card(ann, "Kara")).to_contain_text("Lasgun ammunition 59")
    assert asked == ["beforeunload"]


def test_typing_in_a_track_is_kept_when_another_seat_sends_a_command(site):
    links = site.demo("Only War")
    gm, ann = site.visit(links["gm"]), site.visit(links["ann"])
    press(gm, "About Kara")
    gm.get_by_role("spinbutton", name="Damage").select_text()
    gm.keyboard.type("7")
    card(ann, "First ork").locator(".face").click()
    press(ann, "Single shot")
    expect(gm.get_by_role("spinbutton", name="Lasgun ammunition")).to_have_value("59")
    gm.keyboard.press("Enter")
    expect(card(ann, "Kara")).to_contain_text("5 / 12")

"""The host's screen, and the links that it hands out."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import button, links_in, press

pytestmark = pytest.mark.slow


def make_table(site):
    host = site.visit(site.link)
    host.get_by_label("Players, separated").fill("ann")
    press(host, "Create the table")
    expect(host.get_by_role("img", name="QR code of ann's link")).to_be_visible()
    return host


def test_players_who_scan_the_screen_cannot_scan_the_gms_code(site):
    host = make_table(site)
    code = host.get_by_role("img", name="QR code of gm's link")
    expect(code).to_be_hidden()
    host.get_by_text("Show the GM's code").click()
    expect(code).to_be_visible()


def test_the_lobby_opens_the_gms_seat_after_a_new_link(site):
    host = make_table(site)
    press(host, "Close")
    press(host, "Join links")
    press(host, "New link for gm")
    assert list(links_in(host)) == ["gm"]
    press(host, "Close")
    host.get_by_role("link", name="Play as gm").click()
    expect(button(host, "Add pieces")).to_be_visible()


def test_a_shared_computer_forgets_the_hosts_link_and_its_seats(site):
    host = make_table(site)
    press(host, "Close")
    press(host, "Forget the GM's link")
    press(host, "Forget")
    kept = host.evaluate("Object.values(localStorage)")
    assert set(kept) == {"null", "[]"}


def test_the_first_game_on_offer_has_a_demo(site):
    expect(button(site.visit(site.link), "Or try its demo fight")).to_be_visible()

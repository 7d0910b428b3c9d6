"""The attack panel on a phone, and with pieces that have no position."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import PHONE, add, aim, fire, new_table, press

pytestmark = pytest.mark.slow

GAMES = {"Shadowrun 5e": "Street samurai", "The 2d6 skirmish game": "Warden"}


@pytest.mark.parametrize("game", GAMES)
def test_a_phone_shows_the_odds_and_a_distance_belongs_to_its_target(site, game):
    links = new_table(site, game)
    gm, ann = site.visit(links["gm"]), site.visit(links["ann"], PHONE)
    for name, owner in {"Hero": "ann", "Sidekick": "ann", "Near": None, "Far": None}.items():
        add(gm, GAMES[game], name, "", owner)
    aim(ann, "Near")
    ann.get_by_label("Distance").fill("12")
    expect(ann.locator(".preview:not(.stale) .total").first).to_be_in_viewport(ratio=1)
    aim(ann, "Far")
    expect(ann.get_by_label("Distance")).to_have_value("")
    aim(ann, "Near")
    expect(ann.get_by_label("Distance")).to_have_value("12")
    fire(ann)
    expect(ann.get_by_label("Distance")).to_have_value("")


def test_a_phone_on_its_side_has_room_to_fire(site):
    ann = site.visit(site.demo("Shadowrun")["ann"], {"width": PHONE["height"], "height": PHONE["width"]})
    aim(ann, "Guard 1")
    for part in (ann.locator(".total").first, ann.locator(".fire")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_distance_is_asked_for_and_used_only_while_a_position_is_missing(site):
    gm = site.visit(site.demo("Only War")["gm"])
    add(gm, "Ork boy", "Stray", "")
    gm.get_by_label("Act with").select_option("Kara")
    aim(gm, "Stray")
    gm.get_by_label("Distance").fill("250")
    expect(gm.locator(".preview")).to_contain_text("Range (long")
    press(gm, "About Stray")
    press(gm, "Edit")
    gm.get_by_label("Position", exact=True).fill("0, 20")
    press(gm, "Save")
    expect(gm.locator(".preview")).to_contain_text("Range (short")

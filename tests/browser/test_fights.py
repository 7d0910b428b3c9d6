"""A whole fight in each game, through the buttons and the board alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.site import (
    DESKTOP,
    WIDTHS,
    add,
    aim,
    button,
    card,
    centre,
    choose,
    drag,
    fire,
    new_table,
    offer,
    press,
    step,
    tab,
)

pytestmark = pytest.mark.slow

# A click that comes sooner than this after another seat's command counts as late.
REACTION_MS = 600


def turn_bar(page):
    return page.get_by_role("region", name="Turn")


def end_turn(page):
    page.wait_for_timeout(REACTION_MS)
    before = turn_bar(page).inner_text()
    turn_bar(page).get_by_role("button", name=re.compile("^End")).click()
    expect(turn_bar(page)).not_to_have_text(before, use_inner_text=True)


def start_combat(gm, initiative):
    press(gm, "Start combat")
    gm.get_by_text("Real dice").click()
    gm.get_by_label("Dice for initiative", exact=True).fill(initiative)
    press(gm, "Confirm")
    expect(turn_bar(gm)).to_contain_text("Round 1")


def attack(page, **dice):
    """Make the attack that is lined up, with real dice."""
    press(page, "More options")
    page.get_by_text("Real dice").click()
    for purpose, faces in dice.items():
        page.get_by_label(re.compile(f"^Dice for {purpose}( Roll| Check)?$", re.I)).fill(faces)
    press(page, "Confirm")
    expect(page.get_by_role("dialog")).to_have_count(0)


def seats(site, game, viewport):
    links = new_table(site, game, real_dice=True)
    return site.visit(links["gm"]), site.visit(links["ann"], viewport)


@WIDTHS
def test_only_war_with_a_player_crewing_the_gms_vehicle(site, viewport):
    gm, ann = seats(site, "Only War", viewport)
    add(gm, "Guardsman", "Kara", "0, 0", "ann")
    add(gm, "Ork boy", "Ork", "0, 16")
    add(gm, "New cover", "Sandbags", "-3, 0")
    add(gm, "Chimera", "Tank", "0, -3")
    start_combat(gm, "10 1")
    expect(turn_bar(ann)).to_contain_text("2 half actions left")
    tab(ann, "Board")
    drag(ann, "kara", "sandbags")
    offer(ann, "Half move into cover behind Sandbags").click()
    expect(ann.locator("[data-id=kara]")).to_have_accessible_name(re.compile("behind Sandbags"))
    ann.mouse.click(*centre(ann, "ork"))
    expect(ann.get_by_role("group", name="Mode").get_by_role("radio")).to_have_count(2)
    attack(ann, attack="90")
    expect(turn_bar(ann)).to_contain_text("no actions left")
    end_turn(ann)
    end_turn(gm)

    step(ann, "kara", "ArrowRight", "ArrowDown")
    offer(ann, "Half move").click()
    expect(turn_bar(ann)).to_contain_text("1 half action left")
    drag(ann, "kara", "tank")
    offer(ann, "Board Tank as driver").click()
    expect(card(gm, "Kara")).to_contain_text("driving Tank")
    end_turn(ann)
    end_turn(gm)

    step(ann, "tank", "Shift+ArrowRight")
    offer(ann, "Drive").click()
    expect(gm.locator("[data-id=kara]")).to_have_accessible_name(re.compile("Kara, at 5, -3"))
    ann.get_by_role("radio", name=re.compile("multi.?laser", re.I)).check()
    expect(ann.locator(".preview:not(.stale)")).to_contain_text("%")
    attack(ann, attack="1", damage="9 9 9 9 9 9", evasion="99")
    expect(card(gm, "Ork")).to_contain_text("Dead")
    expect(gm.locator(".entry.rolled").last).to_contain_text("damage")
    choose(gm, "End combat")
    expect(turn_bar(ann)).to_contain_text("No combat")
    assert ann.evaluate("document.documentElement.scrollWidth") == viewport["width"]


@WIDTHS
def test_shadowrun(site, viewport):
    gm, ann = seats(site, "Shadowrun 5e", viewport)
    add(gm, "Street samurai", "Razor", "0, 0", "ann")
    add(gm, "Ganger", "Punk", "0, 20")
    start_combat(gm, "6 6 6 1")
    tab(ann, "Board")
    step(ann, "razor", "Shift+ArrowUp")
    offer(ann, "Walk").click()
    press(ann, "Take aim")
    expect(turn_bar(ann)).to_contain_text("1 Simple Action and a Free Action left")
    ann.mouse.click(*centre(ann, "punk"))
    attack(ann, attack="2 " + "6 " * 30, defence="2 " * 30, soak="2 " * 30)
    expect(card(gm, "Punk")).to_contain_text(re.compile("Dying|Dead|Unconscious"))
    expect(button(ann, re.compile("Second chance"))).to_be_visible()
    expect(card(gm, "Razor")).to_contain_text("may spend Edge")
    choose(gm, "End combat")
    expect(turn_bar(ann)).to_contain_text("No combat")


@WIDTHS
def test_skirmish(site, viewport):
    gm, ann = seats(site, "The 2d6 skirmish game", viewport)
    add(gm, "Warden", "Blue", "50, 15", "ann")
    tab(ann, "Board")
    step(ann, "blue", *["Shift+ArrowUp"] * 5)
    expect(offer(ann, "Deploy")).to_contain_text("must deploy within")
    press(ann, "Close")
    step(ann, "blue", "ArrowUp")
    offer(ann, "Deploy").click()
    expect(gm.locator("[data-id=blue]")).to_have_accessible_name("Blue, at 50, 16")
    add(gm, "Reaver", "Red", "50, 45")
    press(gm, "Start combat")
    press(gm, "Confirm")
    expect(turn_bar(gm)).to_contain_text("Round 1")
    if "Red to act" in turn_bar(gm).inner_text():
        end_turn(gm)
    expect(turn_bar(ann)).to_contain_text("Blue to act")
    ann.mouse.click(*centre(ann, "red"))
    for _ in range(4):
        attack(ann, power="6 6", damage="6 6")
        gm.wait_for_timeout(300)
        if "has won" in turn_bar(gm).inner_text():
            break
        end_turn(ann)
        end_turn(gm)
    expect(turn_bar(ann)).to_contain_text("Ann has won the game")


def test_a_late_click_on_end_turn_skips_nobody(site):
    gm, ann = seats(site, "Only War", DESKTOP)
    for name, owner in {"Kara": "ann", "Ork": None, "Nob": None}.items():
        add(gm, "Guardsman", name, "", owner)
    start_combat(gm, "10 6 1")
    ann.wait_for_timeout(REACTION_MS)
    # The GM's click lands just after the page has changed, before a person could have noticed.
    gm.evaluate(
        """() => new MutationObserver((_, watcher) => {
            watcher.disconnect();
            document.querySelector("section.turn button").click();
        }).observe(document.querySelector("section.turn p"), {subtree: true, characterData: true})"""
    )
    press(ann, "End Kara's turn")
    expect(gm.get_by_role("alert")).to_contain_text("That turn has already ended")
    expect(turn_bar(gm)).to_contain_text("Nob to act")


def test_a_click_picks_the_nearest_token_and_a_grenade_is_picked_for_one_throw(site):
    gm = site.visit(site.demo("Only War")["gm"])
    expect(gm.locator("[data-id=dorn]")).to_be_visible()
    gm.mouse.click(*centre(gm, "dorn"))
    expect(gm.locator(".aimed-at")).to_have_text("at Dorn")
    gm.get_by_label("Act with").select_option("Sergeant Voss")
    aim(gm, "Mira")
    gm.get_by_role("radio", name="Frag grenade").check()
    expect(gm.locator(".preview")).to_contain_text("it catches Mira")
    fire(gm)
    expect(gm.locator(".template circle").first).to_be_visible()
    expect(gm.get_by_role("radio", name="Laspistol")).to_be_checked()

"""Preparing and running a campaign from the page: sheets, encounters, house rules and the time between sessions."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.site import WIDTHS, add, button, card, menu, new_table, press, tab

pytestmark = pytest.mark.slow

SAMURAI = Path(__file__).parents[1] / "engine/systems/sr5/importers/files/samurai.chum5"


def top(page):
    return page.get_by_role("dialog").last


def enter(page, label, text):
    top(page).get_by_label(label).first.fill(text)
    page.keyboard.press("Enter")


def assert_plain(page):
    """The screen shows no id and no JSON, and fits the page's width."""
    assert re.findall(r"\w+_\w+|[{}]|\w:[a-z]", top(page).inner_text()) == []
    assert top(page).evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")


@WIDTHS
def test_a_player_builds_edits_and_rolls_a_character(site, viewport):
    links = new_table(site, "Only War")
    gm, ann = site.visit(links["gm"]), site.visit(links["ann"], viewport)
    press(ann, "New character")
    ann.get_by_label("Start from").select_option(label="New character")
    ann.get_by_label("Name", exact=True).fill("Kara")
    ann.get_by_label("Wounds").fill("-4")
    expect(top(ann).locator(".problem")).to_have_text("Expected a whole number of at least 0, not -4")
    ann.get_by_label("Wounds").fill("14")
    ann.get_by_label("Head", exact=True).fill("3")
    enter(ann, "Add to skills", "Dodge +10, Awareness")
    enter(ann, "Add to talents", "Marksman, Ork Hunter")
    enter(ann, "Add to weapons", "Knife")
    enter(ann, "Or paste its line", "Long Las Basic 150m S/-/- 1d10+3 E 1 40 Full Accurate, Reliable 4.5kg Scarce")
    expect(top(ann).get_by_role("group", name="Long-las")).to_contain_text("Range 150")
    ann.keyboard.press("Escape")
    ann.reload()
    press(ann, "New character")
    expect(ann.get_by_label("Dodge", exact=True)).to_have_value("10")
    expect(top(ann).get_by_text("Not applied by the referee")).to_have_count(1)
    assert_plain(ann)
    press(ann, "Propose it")
    expect(gm.locator(".waiting")).to_contain_text("Skills: adds dodge 10")
    press(gm, "Agree")

    press(gm, "About Kara")
    press(gm, "Define Ork hunter")
    top(gm).get_by_label("It changes").select_option(label="Damage")
    top(gm).get_by_label("By", exact=True).fill("2")
    press(gm, "Save the ability")
    press(ann, "About Kara")
    expect(top(ann).get_by_role("listitem").filter(has_text="Ork Hunter")).to_contain_text("Add 2 to damage.")
    expect(top(ann).locator(".sheet .label").first).to_have_text("Weapon skill")
    top(ann).get_by_role("button", name="Dodge 10").click()
    expect(top(ann).get_by_role("status")).to_contain_text(re.compile("Kara.*degree"))
    assert_plain(ann)
    press(ann, "Edit")
    top(ann).get_by_role("textbox", name="Notes").fill("Owes Dorn a drink")
    press(ann, "Save")
    expect(top(gm)).to_contain_text("Owes Dorn a drink")

    press(gm, "Close")
    add(gm, "Ork boy", "Ork", "")
    press(ann, "About Kara")
    top(ann).get_by_role("button", name=re.compile("^Long-las")).click()
    top(ann).get_by_label("Target", exact=True).select_option(label="Ork")
    top(ann).get_by_label("Distance").fill("100")
    press(ann, "Confirm")
    expect(card(gm, "Kara")).to_contain_text("Long-las ammunition 39")
    press(ann, "About Kara")
    press(ann, "Edit")
    press(ann, "Remove Long-las")
    press(ann, "Propose the changes")
    expect(gm.locator(".waiting")).to_contain_text("Weapons: removes long las")
    press(gm, "Agree")
    expect(card(gm, "Kara")).not_to_contain_text("ammunition")


@WIDTHS
def test_an_encounter_is_prepared_saved_revealed_and_removed(site, viewport):
    links = new_table(site, "Only War")
    gm, ann = site.visit(links["gm"], viewport), site.visit(links["ann"])
    press(gm, "Encounters")
    enter(gm, "Name of a new encounter", "Ambush")
    top(gm).get_by_label("Start from").select_option(label="Guardsman")
    for label, text in {"Name": "Traitor", "How many": "12", "Position": "20, 20"}.items():
        top(gm).get_by_label(label, exact=True).fill(text)
    press(gm, "Add")
    expect(top(gm).locator(".problem")).to_contain_text("choose one")
    top(gm).get_by_label("Its rank in the rules").select_option(label="An elite")
    press(gm, "Add")
    press(gm, "Add to it")
    top(gm).get_by_label("Start from").select_option(label="Sandbags")
    top(gm).get_by_label("Position", exact=True).fill("20, 20")
    press(gm, "Add")
    expect(top(gm).get_by_role("listitem", name="Ambush")).to_contain_text("12 \u00d7 Traitor")
    press(gm, "Save")
    assert "Traitor" not in str(ann.heard)
    press(gm, "Reveal")
    expect(ann.locator(".token")).to_have_count(13)
    assert len({each.get_attribute("transform") for each in ann.locator(".token").all()}) == 13
    assert_plain(gm)
    before = ann.locator("[data-id=sandbags_reserve]").get_attribute("aria-label")
    press(gm, "Move")
    gm.locator(".map").click(position={"x": 20, "y": 60})
    expect(ann.locator("[data-id=sandbags_reserve]")).not_to_have_attribute("aria-label", before)

    tab(gm, "Play")
    press(gm, "About Sandbags")
    press(gm, "Edit")
    top(gm).get_by_role("spinbutton", name="Armour").fill("16")
    press(gm, "Save")
    press(gm, "About Sandbags")
    expect(top(gm).get_by_role("spinbutton")).to_have_value("16")
    top(gm).get_by_role("spinbutton").fill("-5")
    gm.keyboard.press("Tab")
    expect(top(gm)).to_contain_text("does not usually go below 0")
    press(gm, "Cancel")
    expect(top(gm).get_by_role("spinbutton")).to_have_value("16")
    press(gm, "Close")
    press(gm, "Encounters")
    press(gm, "Remove")
    press(gm, "Remove them")
    expect(ann.locator(".cast li")).to_have_count(0)
    press(gm, "Use it again")
    expect(top(gm).get_by_role("listitem", name="Ambush", exact=True)).to_contain_text("hidden")


@WIDTHS
def test_house_rules_imports_and_the_time_between_sessions(site, viewport):
    links = new_table(site, "Shadowrun 5e")
    gm, ann = site.visit(links["gm"], viewport), site.visit(links["ann"], viewport)
    menu(gm, "Rules")
    gm.get_by_label("Players edit their sheets").click()
    for value in ("1", "2"):
        press(gm, "Add a rule or an ability")
        top(gm).get_by_label("Name").fill("Night fighters")
        top(gm).get_by_label("It changes").select_option(label="Attack")
        top(gm).get_by_label("By", exact=True).fill(value)
        top(gm).get_by_role("combobox", name="Only when").select_option(label="The target counts as")
        enter(gm, "Add to the target counts as", "trol")
        expect(top(gm).get_by_role("status")).to_contain_text("nothing at the table has yet: trol")
        assert_plain(gm)
        press(gm, "Save the rule")
        rule = gm.get_by_role("listitem", name="Night fighters")
        expect(rule).to_contain_text(f"Add {value} to attack when the target counts as trol.")
        expect(rule.get_by_label("On")).to_be_checked()
        rule.get_by_label("On").click()
        expect(rule.locator(".tag.void")).to_have_text("off")
    press(gm, "Remove Night fighters")
    press(gm, "Remove it")
    expect(gm.get_by_text("There are none yet.")).to_be_visible()

    press(ann, "New character")
    ann.locator("[type=file]").set_input_files(SAMURAI)
    expect(ann.get_by_label("Start from")).to_have_value("file:0")
    ann.get_by_label("Name", exact=True).fill("Razor")
    ann.get_by_label("Karma").fill("0")
    assert_plain(ann)
    press(ann, "Add")
    press(gm, "Session")
    gm.get_by_label("Razor", exact=True).select_option(label="GM")
    expect(gm.get_by_label("Razor, lent by Ann")).to_be_visible()
    press(gm, "End the session")
    expect(card(ann, "Razor")).to_contain_text("Ann")
    press(gm, "Award Karma")
    top(gm).get_by_label("Amount").fill("7")
    top(gm).get_by_label("Reason").fill("The dock job")
    press(gm, "Confirm")
    press(ann, "About Razor")
    press(ann, "Spend Karma")
    top(ann).get_by_label("Amount").fill("4")
    top(ann).get_by_label("Reason").fill("Pistols 2")
    press(ann, "Confirm")
    expect(ann.get_by_role("region", name="Awards and spending")).to_contain_text(
        re.compile("3.*dock job.*Pistols 2", re.S)
    )
    assert_plain(ann)
    press(gm, "Start a session")
    expect(button(gm, "End the session")).to_be_visible()
    press(gm, "Close")
    press(gm, "About Razor")
    top(gm).get_by_label("Stun damage", exact=True).fill("2")
    gm.keyboard.press("Enter")
    expect(card(ann, "Razor")).to_contain_text("Stun 8 / 10")
    press(gm, "Close")
    menu(gm, "Session")
    press(gm, "Let days pass for the party")
    top(gm).get_by_label("Days").fill("2")
    press(gm, "Confirm")
    expect(gm.get_by_role("dialog")).to_have_count(1)
    expect(card(ann, "Razor")).to_contain_text("Stun 10 / 10")
    assert "Edge is refilled" in str(ann.heard)


@pytest.mark.parametrize("game", ["The 2d6 skirmish game", "Any other game"])
def test_every_blank_sheet_is_a_plain_form(site, game):
    gm = site.visit(new_table(site, game)["gm"])
    press(gm, "Add pieces")
    for label in gm.locator("optgroup[label='A blank sheet'] option").all_inner_texts():
        gm.get_by_label("Start from").select_option(label=label)
        expect(top(gm).locator(".sheet input").first).to_be_visible()
        assert_plain(gm)
    press(gm, "Close")

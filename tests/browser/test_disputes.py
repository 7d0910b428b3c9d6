"""Disputes, rulings, undo, notes and the record, on the page."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from rollwright.adapters.store import Store
from tests.bench import KARA, ORK, Bench
from tests.browser.site import DESKTOP, WIDTHS, button, card, lines, press, roll, tab

pytestmark = pytest.mark.slow


@pytest.fixture
def bench():
    bench = Bench()
    bench.do("add_piece", id="kara", name="Kara", owner="ann", sheet=KARA, reactions="never")
    bench.do("add_piece", id="ork", name="Ork", sheet=ORK | {"wounds": 3}, reactions="never")
    bench.do("add_piece", id="wall", name="Wall", sheet="rockcrete_wall")
    return bench


def seated(site, bench, viewport, *seats):
    with Store(site.db) as store:
        tokens = store.create(bench.entries, bench.state, bench.table.seeds)
    pages = [site.visit(f"{site.url}#token={tokens[seat]}", viewport) for seat in seats]
    for page in pages:
        tab(page, "Log")
    return pages


def row(page, seq):
    return lines(page).filter(has=page.locator(".seq", has_text=re.compile(f"^{seq}$")))


@WIDTHS
def test_i_was_in_cover_and_i_rolled_otherwise(site, bench, viewport):
    hit = bench.shoot(20, 9, actor="ork", target="kara", weapon="shoota").entry.seq
    miss = bench.shoot(82, seat="ann").entry.seq
    gm, ann = seated(site, bench, viewport, "gm", "ann")
    row(ann, hit).click()
    press(ann, "Dispute…")
    ann.get_by_label("Reason").fill("I said so")
    ann.get_by_label("I was in cover").check()
    ann.get_by_label("Cover", exact=True).select_option(label="Wall")
    press(ann, "Dispute it")
    press(gm, "Settle it")
    expect(gm.locator(".sides")).to_contain_text("Wall")
    press(gm, "Insert it")
    expect(row(ann, hit)).to_contain_text("amended")
    expect(row(ann, hit)).not_to_contain_text("takes")
    expect(card(ann, "Kara")).to_contain_text("50 / 50")

    row(gm, miss).click()
    press(gm, "What if…")
    expect(gm.get_by_role("list", name="Earlier rulings")).to_contain_text("I said so")
    gm.get_by_label("I rolled…").check()
    gm.get_by_label("Dice for attack").fill("28")
    expect(gm.get_by_text("depends on a die not yet rolled.")).to_be_visible()
    press(gm, "Amend it")
    expect(row(ann, miss)).to_contain_text(re.compile("Kara hits Ork.*28", re.S))
    row(ann, miss).click()
    ann.get_by_text("As it was played").click()
    expect(ann.get_by_text("Kara misses Ork")).to_be_visible()
    ann.get_by_text("Add a note").last.click()
    ann.get_by_label("Note", exact=True).fill("Read the dice wrong")
    press(ann, "Save the note")
    expect(ann.locator(".notes")).to_contain_text("Ann: Read the dice wrong")

    press(gm, "Search, rulings and statistics")
    gm.get_by_label("Words").fill("DICE wrong")
    expect(gm.get_by_role("list", name="Found").get_by_role("button")).to_have_count(1)
    press(gm, "Statistics")
    expect(gm.get_by_role("row", name=re.compile("^Kara"))).to_contain_text("100%")
    with gm.expect_download() as saved:
        press(gm, "Download as CSV")
    assert saved.value.path().read_bytes().startswith(b"\xef\xbb\xbfseq")
    press(gm, "Rulings")
    button(gm, "Make it a house rule").last.click()
    expect(gm.get_by_label("Name", exact=True)).to_have_value("I said so")
    press(gm.get_by_role("dialog").last, "Close")


def test_undoing_a_kill_names_its_entry_and_keeps_the_later_shot(site, bench):
    bench.do("add_piece", id="nob", name="Nob", sheet=ORK, reactions="never")
    bench.do("set_track", piece="ork", track="damage", value=9)
    bench.fight("kara", "ork", "nob")
    kill = bench.shoot(20, 9, seat="ann").entry.seq
    bench.next_round()
    later = bench.shoot(20, 7, seat="ann", target="nob").entry.seq
    gm, ann = seated(site, bench, DESKTOP, "gm", "ann")
    expect(button(gm, f"Undo {later}")).to_be_visible()
    gm.evaluate(
        """() => new MutationObserver((_, watcher) => {
            watcher.disconnect();
            document.querySelector(".record button").click();
        }).observe(document.querySelector(".log ol"), {childList: true})"""
    )
    roll(ann, "1d6")
    expect(gm.get_by_role("dialog", name=f"Undo entry {later}?")).to_be_visible()
    press(gm, "Close")

    row(gm, kill).click()
    press(gm, "Undo…")
    keep = gm.get_by_label("Keep later actions")
    keep.uncheck()
    expect(gm.get_by_text(f"Entry {later} would stop counting.")).to_be_visible()
    keep.check()
    press(gm, "Undo it")
    expect(row(ann, kill)).to_contain_text("void")
    expect(card(gm, "Nob")).to_contain_text("46 / 50")
    expect(gm.get_by_role("region", name="Turn")).to_contain_text("Round 2")


def test_a_replays_address_works_for_another_player_and_a_secret_entry_is_named(site, bench):
    secret = bench.do("roll", expr="1d6", audience="blind").entry.seq
    shot = bench.shoot(82).entry.seq
    ann, bob = seated(site, bench, DESKTOP, "ann", "bob")
    ann.get_by_role("link", name="Replay").click()
    expect(ann).to_have_url(re.compile(f"seat=ann&entry={shot}"))
    expect(lines(bob).last).to_be_visible()
    bob.goto(ann.url)
    expect(bob.locator(".latest")).to_contain_text("Kara misses")
    bob.goto(ann.url.replace(f"entry={shot}", f"entry={secret}"))
    expect(bob.get_by_text(f"Entry {secret} does not exist, or this seat may not see it")).to_be_visible()


def test_a_server_that_stops_answering_is_noticed(site, bench):
    (ann,) = seated(site, bench, DESKTOP, "ann")
    ann.get_by_text("set-up entries").click()
    server = psutil.Process(site.server.pid)
    server.suspend()
    lines(ann).last.click()
    expect(ann.get_by_role("dialog")).to_contain_text("Waiting for the server")
    expect(ann.locator(".status")).to_have_text("Offline", timeout=14_000)
    server.resume()
    expect(ann.get_by_role("dialog")).to_contain_text("What happened")


def test_a_claim_cannot_be_ruled_on_until_it_is_filled_in(site, bench):
    miss = bench.shoot(55, seat="ann").entry.seq
    (gm,) = seated(site, bench, DESKTOP, "gm")
    row(gm, miss).click()
    press(gm, "What if…")
    gm.get_by_label("Kara: I had aimed").check()
    expect(button(gm, "Insert it")).to_be_disabled()
    gm.get_by_label("Length").select_option(label="For a full action")
    press(gm, "Insert it")
    expect(row(gm, miss)).to_contain_text("Kara hits Ork")

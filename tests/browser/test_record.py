"""Receipts, log files, long logs, and use without a mouse or a screen."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rollwright.adapters.store.event_store import Store
from tests.bench import Bench
from tests.browser.site import DESKTOP, PHONE, button, card, lines, new_table, press, roll

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
EXAMPLES, AXE = ROOT / "replays/examples", ROOT / "node_modules/axe-core/axe.min.js"


def copy(source, target):
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        one.backup(other)


@pytest.mark.parametrize("rewritten", [0, 1, 3])
def test_the_page_warns_if_history_contradicts_its_receipt(site, tmp_path, cli, rewritten):
    ann = site.visit(new_table(site, "Only War")["ann"])
    copy(site.db, tmp_path / "backup")
    roll(ann, "1d6+111")
    expect(lines(ann).last).to_contain_text("111")
    site.kill()
    copy(tmp_path / "backup", site.db)
    table = cli("table", "list", "--db", site.db, "--json").json[0]["table"]
    for _ in range(rewritten):
        assert cli("table", "send", table, "roll expr: 1d6+222", "--db", site.db).code == 0
    site.start()
    expect(ann.get_by_text("The log has changed.")).to_be_visible()
    ann.reload()
    press(ann, "Discard my receipt and continue")
    roll(ann, "1d6+333")
    expect(lines(ann)).to_have_count(rewritten + 2)
    expect(lines(ann).filter(has_text="111")).to_have_count(0)
    site.kill()
    expect(ann.get_by_role("status")).to_have_text("Offline")
    assert lines(ann).count() == rewritten + 2


def test_a_command_whose_answer_is_lost_is_not_doubled(site):
    ann = site.visit(new_table(site, "Only War")["ann"])
    sent = []

    def relay(socket):
        server = socket.connect_to_server()

        def upward(frame):
            server.send(frame)
            if '"command"' in frame:
                sent.append(frame)
                if len(sent) == 1:
                    server.on_message(lambda _: socket.close())

        socket.on_message(upward)

    expect(lines(ann)).to_have_count(1)
    ann.route_web_socket("**/ws*", relay)
    ann.reload()
    roll(ann, "1d6+111")
    expect(lines(ann)).to_have_count(2)
    roll(ann, "1d6+222")
    expect(lines(ann).last).to_contain_text("222")
    assert (lines(ann).count(), sent[0]) == (3, sent[1])


def test_a_log_file_is_replayed_and_a_damaged_one_as_far_as_it_goes(site):
    host, log = site.visit(site.link), (EXAMPLES / "crossroads.jsonl").read_bytes()

    def drop(data):
        host.locator("[type=file]").set_input_files({"name": "a.jsonl", "mimeType": "text/plain", "buffer": data})

    drop(b"Dear diary")
    expect(host.get_by_role("alert").last).to_contain_text("line 1")
    drop(log)
    host.get_by_role("slider").press("End")
    expect(host.get_by_role("region", name="Turn")).to_contain_text("has won the game")
    expect(host.locator(".token.fallen").first).to_be_visible()
    with host.expect_download() as saved:
        press(host, "Download the report")
    assert b"<svg" in saved.value.path().read_bytes()
    drop(b"Dear diary")
    expect(host.get_by_role("alert").last).to_contain_text("line 1")
    press(host, "Dismiss")
    host.locator(".latest").click()
    expect(host.get_by_text("What happened")).to_be_visible()
    host.keyboard.press("Escape")
    drop(log[: len(log) // 2])
    expect(host.get_by_text("can be read only up to entry")).to_be_visible()
    press(host, "Download the log")
    press(host, "Cancel")
    press(host, "Check this session")
    expect(host.get_by_role("dialog")).to_contain_text("Something is wrong. At entry")


def test_a_phone_picks_a_session_and_then_follows_a_link_into_another(site):
    gm = site.visit(new_table(site, "Only War")["gm"], PHONE)
    press(gm, "Table")
    press(gm, "End the session")
    press(gm, "Close")
    press(gm, "Log")
    roll(gm, "1d6+111")
    lines(gm).filter(has_text="111").click()
    link = gm.get_by_label("Link to this entry").input_value()
    press(gm, "Close")
    gm.get_by_role("link", name="Replay").click()
    gm.get_by_label("Session").select_option("1")
    expect(gm.locator(".latest")).to_contain_text("New table for Only War")
    assert gm.get_by_label("Session").bounding_box()["width"] > 110
    gm.goto(link)
    expect(gm.locator(".latest")).to_contain_text("111")


def test_ten_thousand_entries_are_scrubbed_with_a_few_dozen_rows(site):
    bench = Bench()
    bench.do("add_piece", id="kara", owner="ann", sheet={})
    for number in range(10_000):
        bench.do("set_track", piece="kara", track="luck", value=number + 3)
    with Store(site.db) as store:
        token = store.create(bench.entries, bench.state, bench.table.seeds)["ann"]
    ann = site.visit(f"{site.url}#token={token}&entry=7000")
    expect(card(ann, "Kara")).to_contain_text("Luck 7000")
    expect(ann.get_by_role("slider")).to_have_attribute("max", "10001")
    for seq in (9999, 12, 5000):
        ann.get_by_role("slider").fill(str(seq - 1))
        expect(card(ann, "Kara")).to_contain_text(f"Luck {seq}")
        expect(ann.locator(".log [aria-current] .seq")).to_have_text(str(seq))
        assert lines(ann).count() < 50


def test_an_attack_by_keyboard(site):
    ann = site.visit(site.demo("Only War")["ann"])
    for control in (card(ann, "First ork").locator(".face"), button(ann, "Single shot")):
        expect(control).to_be_enabled()
        assert any(
            ann.keyboard.press("Tab") or control.evaluate("it => it === document.activeElement") for _ in range(60)
        )
        ann.keyboard.press("Enter")
    expect(card(ann, "Kara")).to_contain_text("Lasgun ammunition 59")
    expect(button(ann, "Single shot")).to_be_focused()


@pytest.mark.skipif(not AXE.exists(), reason="`npm install` brings axe-core")
@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_no_screen_breaks_a_rule_of_accessibility(site, viewport, scheme):
    def look(page, ready):
        expect(page.locator(ready).first).to_be_visible()
        expect(page.locator(".stale")).to_have_count(0)
        found = page.evaluate(
            f"async () => {{ {AXE.read_text(encoding='utf-8')}; return (await axe.run()).violations }}"
        )
        assert [(each["id"], node["html"]) for each in found for node in each["nodes"]] == []

    start, host, gm = (
        site.visit(link, viewport, color_scheme=scheme) for link in (site.url, site.link, site.demo("Only War")["gm"])
    )
    look(start, "form")
    look(host, "form:visible")
    card(gm, "Kara").locator(".face").click()
    look(gm, ".preview table")
    for name in ("More options", "All actions", "About Kara", "Add pieces", "Table"):
        press(gm, name)
        look(gm, "dialog button")
        press(gm, "Close")
    gm.get_by_role("link", name="Replay").click()
    look(gm, "[type=range]")
    gm.locator(".latest").click()
    press(gm, "What if…")
    gm.get_by_label("It had never happened").check()
    look(gm, ".sides")

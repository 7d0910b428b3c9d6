"""The host's screen, and the links that it hands out."""

import io
import socket

import pytest
import trustme
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from rollwright.adapters.files.logfile import read_entries
from rollwright.replays import verify
from tests.browser.site import WIDTHS, Site, button, lines, links_in, menu, new_table, press, roll

pytestmark = pytest.mark.slow


def make_table(host, name=""):
    host.get_by_label("Name of the table").fill(name)
    host.get_by_label("Players, separated").fill("ann")
    press(host, "Create the table")
    expect(host.get_by_role("img", name="QR code of Ann's link")).to_be_visible()
    return links_in(host)


@WIDTHS
def test_a_table_is_named_archived_and_deleted_with_its_log_saved(site, viewport):
    host = site.visit(site.link, viewport)
    expect(button(host, "Or try its demo fight")).to_be_visible()
    players = host.get_by_label("Players, separated")
    players.fill("Ann Bob Cy")
    expect(host.get_by_role("status", name="Seats").locator(".tag")).to_have_text(["GM", "Ann Bob Cy"])
    players.fill(" , ")
    press(host, "Create the table")
    expect(host.get_by_text("Name at least one player.")).to_be_visible()
    ann = site.visit(make_table(host, "The Ridge")["ann"])
    code = host.get_by_role("img", name="QR code of GM's link")
    expect(code).to_be_hidden()
    host.get_by_text("Show the GM's code").click()
    expect(code).to_be_visible()
    press(host, "Close")
    expect(host.get_by_role("listitem", name="The Ridge")).to_contain_text("last played")
    host.get_by_text("Rename, archive or delete").click()
    host.get_by_label("Name of The Ridge").fill("<b>Hill</b>")
    press(host, "Rename")
    expect(ann.get_by_role("heading", level=1)).to_have_text("<b>Hill</b>")
    press(host, "Archive")
    host.get_by_text("Archived tables (1)").click()
    host.get_by_text("Rename, archive or delete").click()
    press(host, "Delete…")
    with host.expect_download() as saved:
        press(host, "Download its log first")
    with saved.value.path().open("rb") as file:
        assert verify(read_entries(file)).first_bad is None
    press(host, "Delete it")
    expect(host.get_by_text("Archived tables")).to_have_count(0)
    expect(ann.get_by_role("alert").first).to_contain_text("no longer works")


def test_a_second_browser_takes_the_gms_seat_and_then_forgets_it(site):
    first = site.visit(new_table(site, "Only War")["gm"])
    second = site.visit(site.link)
    press(second, "Take the GM's seat")
    roll(second, "1d6+111")
    roll(first, "1d6+222")
    expect(lines(second).last).to_contain_text("222")
    second.goto(f"{site.url}#")
    press(second, "Forget the GM's link")
    press(second, "Forget it")
    expect(second.get_by_label("Join link or token")).to_be_visible()
    assert second.evaluate("[localStorage['rollwright:host'], localStorage['rollwright:seats']]") == ["null", "[]"]


@WIDTHS
def test_seats_are_renamed_replaced_and_retired(site, viewport):
    links = new_table(site, "Only War")
    gm, ann = site.visit(links["gm"], viewport), site.visit(links["ann"])
    menu(gm, "Seats")
    for taken in ("Ann", "gm"):
        gm.get_by_label("Another player's name").fill(taken)
        press(gm, "Add a seat")
        expect(gm.get_by_text("That name is taken.")).to_be_visible()
    gm.get_by_label("Display name of Ann").fill("Annika")
    gm.keyboard.press("Enter")
    expect(ann.locator(".who")).to_have_text("Annika")
    press(gm, "Replace the link…")
    press(gm, "Replace it")
    expect(ann.get_by_role("alert").first).to_contain_text("no longer works")
    roll(ann, "1d6+111")
    ann.goto(links_in(gm)["annika"])
    roll(ann, "1d6+222")
    expect(lines(ann).last).to_contain_text("222")
    expect(lines(ann).filter(has_text="111")).to_have_count(0)

    stranger = site.visit(links["ann"])
    press(stranger, "Back to the start")
    stranger.reload()
    expect(stranger.get_by_label("Join link or token")).to_be_visible()
    press(gm, "Retire…")
    press(gm, "Retire the seat")
    expect(gm.get_by_text("Annika is retired.")).to_be_visible()
    expect(ann.get_by_role("alert").first).to_contain_text("no longer works")


def test_a_qr_code_leads_to_the_public_address_over_tls(browser, tmp_path):
    trustme.CA().issue_cert("table.test").private_key_and_cert_chain_pem.write_to_path(pem := tmp_path / "tls.pem")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = str(spare.getsockname()[1])
    public = f"https://table.test:{port}/"
    with Site(browser, tmp_path, options=("--port", port, "--tls-cert", pem, "--public-url", public)) as site:
        host = site.visit(site.link.replace("http://table.test", "https://127.0.0.1"), ignore_https_errors=True)
        link = make_table(host)["ann"]
        picture = Image.open(io.BytesIO(host.get_by_role("img", name="QR code of Ann's link").screenshot()))
        assert (zxingcpp.read_barcode(picture).text, link.partition("#")[0]) == (link, public)
        expect(site.visit(link, ignore_https_errors=True).locator(".status")).to_have_text("Online")

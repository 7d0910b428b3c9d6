"""A real server and the browsers that visit it, with helpers for the steps that many tests share."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.adapters.wire import server_process

DESKTOP, PHONE = {"width": 1360, "height": 820}, {"width": 390, "height": 780}
WIDTHS = pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])


class Site(ExitStack):
    """A server and its visitors, each with a separate browser profile.

    On exit it checks that no page threw an error, broke its content security policy or contacted another site.
    """

    def __init__(self, browser, folder, env=None, options=()):
        super().__init__()
        self.browser, self.folder, self.db, self.env = browser, folder, folder / "site.db", env
        self.port, self.faults, self.options = "0", [], options
        self.start()

    def __exit__(self, kind, *rest):
        super().__exit__(kind, *rest)
        assert self.faults == []

    def start(self):
        self.server = self.enter_context(server_process(self.db, "--port", self.port, *self.options, env=self.env))
        self.port = self.server.port
        self.url = f"http://table.test:{self.port}/"
        self.link = self.url + next(filter(None, (re.search(r"#host=\S+", line) for line in self.server.stdout)))[0]

    def kill(self):
        self.server.kill()
        self.server.wait()

    def visit(self, link, viewport=DESKTOP, **options):
        """Open a link in a new profile. The page's `heard` lists every websocket frame that it receives."""
        context = self.browser.new_context(viewport=viewport, **options)
        self.callback(context.close)
        page = context.new_page()
        page.heard = heard = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda said: re.search("Policy|Trusted", said.text) and self.faults.append(said.text))
        page.on(
            "request",
            lambda sent: (
                re.match(r"(blob:)?https?://(table.test|127.0.0.1):", sent.url) or self.faults.append(sent.url)
            ),
        )
        page.goto(link)
        return page

    def demo(self, game):
        """Create a demo table and return each seat's join link."""
        host = self.visit(self.link)
        host.get_by_role("radio", name=game).check()
        press(host, "Or try its demo fight")
        return links_in(host)


def links_in(page):
    boxes = page.get_by_role("textbox", name="Join link for")
    expect(boxes.first).to_be_visible()
    return {box.get_attribute("aria-label").split(" for ")[1].lower(): box.input_value() for box in boxes.all()}


def tab(page, name):
    if page.viewport_size == PHONE:
        press(page, name)


def menu(page, part):
    """Open a part of the Table dialog."""
    press(page, "Table")
    press(page.get_by_role("dialog"), part)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def card(page, name):
    return page.locator(".cast li").filter(has=page.get_by_text(name, exact=True))


def lines(page):
    return page.get_by_role("list", name="Entries").get_by_role("button")


def roll(page, expr):
    page.get_by_label("Dice to roll").fill(expr)
    press(page, "Roll")


def new_table(site, game, real_dice=False):
    host = site.visit(site.link)
    host.get_by_role("radio", name=game).check()
    host.get_by_label("Players, separated").fill("ann")
    if real_dice:
        host.get_by_label("Physical dice").select_option("all")
    press(host, "Create the table")
    return links_in(host)


def add(gm, roster, name, at, owner=None, hidden=False):
    press(gm, "Add pieces")
    form = gm.get_by_role("dialog")
    form.get_by_label("Start from").select_option(label=roster)
    form.get_by_label("Name", exact=True).fill(name)
    form.get_by_label("Position", exact=True).fill(at)
    form.get_by_label("Played by").select_option(label=owner.title() if owner else "GM")
    form.get_by_label("Hidden").set_checked(hidden)
    finish_adding(gm)
    expect(card(gm, name)).to_be_visible()


def finish_adding(gm):
    """Press Add. If the form asks for the rank of a GM's piece, it is treated as a player character."""
    expect(button(gm, "Add")).to_be_enabled()
    if (rank := gm.get_by_label("Its rank in the rules")).count() and not rank.input_value():
        rank.select_option(label="Treated as a player character")
    press(gm, "Add")


def act(page, dice):
    """Send the open form with real dice."""
    form = page.get_by_role("dialog")
    form.get_by_text("Real dice").click()
    for purpose, faces in dice.items():
        form.get_by_label(f"Dice for {purpose}").fill(faces)
    press(form, "Confirm")


def aim(page, name):
    card(page, name).locator(".face").click()


def fire(page):
    page.locator(".fire").click()


def choose(page, label):
    """Take an action from the searchable list."""
    press(page, "All actions")
    page.get_by_label("Search the actions").fill(label)
    offer(page, label).click()


def offer(page, label):
    return page.locator(".offer").filter(has=page.get_by_text(label, exact=True))


def centre(page, piece):
    box = page.locator(f"[data-id={piece}] .body").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, piece, onto):
    page.mouse.move(*centre(page, piece))
    page.mouse.down()
    page.mouse.move(*centre(page, onto), steps=3)
    page.mouse.up()


def step(page, piece, *keys):
    """Move a token with the arrow keys, and drop it."""
    page.locator(f"[data-id={piece}]").focus()
    for key in (*keys, "Enter"):
        page.keyboard.press(key)

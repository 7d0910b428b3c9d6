"""A stand-in for a Foundry world that runs the downloaded module against a real server."""

import json
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

from playwright.sync_api import expect

from rollwright.adapters.store.event_store import Store
from tests.adapters.protocol.test_lobby import get
from tests.browser.site import new_table, press


class World:
    """A Foundry world and its table. `generation` is the major version of Foundry, and `system` its game system."""

    def __init__(self, site, address, generation, system):
        self.site, self.address, self.generation, self.system = site, address, generation, system
        self.links = new_table(site, "Shadowrun" if system == "shadowrun5e" else "Only War")
        self.hub = site.visit(f"{address}/world.html")

    def enter(self, user, seat=None):
        page = self.hub.context.new_page()
        page.on("pageerror", lambda error: self.site.faults.append(error.stack))
        page.on("console", lambda said: said.text.startswith("Rollwright:") and self.site.faults.append(said.text))
        page.goto(f"{self.address}/client.html?user={user}&v={self.generation}&system={self.system}")
        expect(page.locator("body.ready")).to_be_visible()
        if seat:
            say(page, "/rw link")
            page.get_by_label("Your own join link").fill(self.links[seat])
            press(page, "Join")
            until(page, "game.user.getFlag('rollwright', 'table')")
        return page

    def stored(self):
        """Everything that Foundry has sent to all players."""
        return json.dumps(self.hub.evaluate("changes"))

    def piece(self, key):
        with Store(self.site.db) as store:
            return store.load(next(iter(store.tables()))).pieces[key]

    def events(self, kind):
        with Store(self.site.db) as store:
            return [
                x
                for table in store.tables()
                for entry in store.entries(table)
                for x in entry.events()
                if isinstance(x, kind)
            ]


@contextmanager
def open_world(site, generation, system="worldbuilding"):
    folder = shutil.copytree(Path(__file__).parent / "foundry", site.folder / "foundry")
    with (
        get(f"http://127.0.0.1:{site.port}/foundry/module.json") as manifest,
        get(json.load(manifest)["download"]) as zipped,
    ):
        ZipFile(BytesIO(zipped.read())).extractall(folder / "module")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield World(site, f"http://127.0.0.1:{server.server_port}", generation, system)
        finally:
            server.shutdown()


def say(page, line):
    page.get_by_label("Chat").fill(line)
    page.keyboard.press("Enter")


def until(page, script):
    page.wait_for_function(script, polling=50)


def cards(page, text=None):
    return page.locator("#chat > li").filter(has_text=text)

"""A short run in Firefox and WebKitGTK, which Selenium drives."""

import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.adapters.wire import server_process

pytestmark = pytest.mark.slow


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on the PATH")


def firefox(_stack, _monkeypatch):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(stack, monkeypatch):
    service, options = webdriver.WebKitGTKService(program("WebKitWebDriver")), webdriver.WebKitGTKOptions()
    screen = subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"], stdout=subprocess.PIPE
    )
    stack.enter_context(screen)
    stack.callback(screen.terminate)
    monkeypatch.setenv("DISPLAY", f":{int(screen.stdout.readline())}")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_shot_and_a_move(launch, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with ExitStack() as stack:
        browser = stack.enter_context(launch(stack, monkeypatch))
        server = stack.enter_context(server_process(tmp_path / "db", "--port", "0", "--demo"))
        link = next(line.split()[-1] for line in server.stdout if "#token=" in line and "ann" in line.split()[0])

        def find(path):
            return WebDriverWait(browser, 30).until(lambda _: browser.find_element("xpath", path))

        browser.set_window_size(1360, 860)
        browser.get(link)
        find("//button[@class='face'][contains(., 'First ork')]").click()
        find("//*[contains(@class, 'preview')][contains(., 'success 72%')]")
        find("//button[contains(@class, 'fire')]").click()
        find("//*[contains(@class, 'rolled')][contains(., 'on 72')]")
        # WebKit's driver cannot aim at a part of an SVG, so the drag is given in pixels.
        box = browser.execute_script(
            "return arguments[0].getBoundingClientRect()", find("//*[@data-id='mira']/*[@class='body']")
        )
        x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        drag = webdriver.ActionChains(browser).w3c_actions
        drag.pointer_action.move_to_location(x, y).pointer_down().move_to_location(x + 60, y - 40).pointer_up()
        drag.perform()
        find("//button[contains(@class, 'offer')]").click()
        assert "Mira moves" in find("//button[contains(@class, 'entry')][contains(., 'moves')]").text

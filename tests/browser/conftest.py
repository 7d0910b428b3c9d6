import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.site import Site

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A name that is not localhost makes the page an insecure context, as on a home network.
HOME_NETWORK = "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


# Playwright holds the thread's event loop while it runs, so it must stop before the next module's async tests.
@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("Chromium is not on the PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, HOME_NETWORK, "--no-proxy-server"])


@pytest.fixture
def site(browser, tmp_path):
    with Site(browser, tmp_path) as site:
        yield site

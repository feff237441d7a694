import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import DESKTOP, chromium_path, launch, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not chromium_path(playwright):
            give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            give_up("no Chromium: run `apt-get install chromium` or `playwright install chromium`")
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(browser):
    with serving() as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture
def visit(browser):
    """Opens an address as a new visitor. A script error or an outside request fails the test."""
    contexts, faults = [], []

    def note_outside_request(request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            faults.append(request.url)

    def open_address(url, **options):
        contexts.append(browser.new_context(**{"viewport": DESKTOP, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", note_outside_request)
        page.goto(url)
        return page

    yield open_address
    for context in contexts:
        context.close()
    assert faults == []

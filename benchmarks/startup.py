"""From launching the server to the first picture, and opening each page on a warm server.

    python -m benchmarks.startup

Chromium is already running. Its cache is empty for the first picture, and warm after that. A page
counts as open when its board is drawn, or for the Data page its uploader. Medians of three.
"""

import statistics
import time

from playwright.sync_api import sync_playwright

from benchmarks.classroom import cold_server
from svmcore.ui.shell import PAGES
from tests.browser.driving import DESKTOP, launch

REPEATS = 3
PICTURE = "[data-testid=board][data-revision]"


def first_picture(browser, name):
    with browser.new_context(viewport=DESKTOP) as context:
        page, start = context.new_page(), time.perf_counter()
        with cold_server() as server:
            page.goto(f"{server.url}/{name}", wait_until="commit")
            page.locator(PICTURE).wait_for()
            return time.perf_counter() - start


def warm_opening(page, server, name):
    start = time.perf_counter()
    page.goto(f"{server.url}/{name}", wait_until="commit")
    page.locator("[data-testid=stFileUploader]" if name == "data" else PICTURE).first.wait_for()
    elapsed = time.perf_counter() - start
    page.locator("[data-test-script-state=notRunning]").wait_for()
    return elapsed


def main():
    print("| From | To | Seconds |\n|---|---|---|")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name in ("margin", "primal"):
            median = statistics.median(first_picture(browser, name) for _ in range(REPEATS))
            print(f"| Launch | first picture of /{name} | {median:.2f} |", flush=True)
        with cold_server() as server:
            page = browser.new_page(viewport=DESKTOP)
            for name in PAGES:
                _, *times = (warm_opening(page, server, name) for _ in range(1 + REPEATS))
                print(f"| Its address, warm | /{name} | {statistics.median(times):.2f} |")


if __name__ == "__main__":
    main()

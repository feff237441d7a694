"""From launching the server to the first picture, and opening each page on a warm server.

    python -m benchmarks.startup

Chromium is already running. Its cache is empty for the first picture, and warm after that. A warm
page counts as open when its run has ended and its board is drawn, or for the Data page its
uploader. Medians of three.
"""

import statistics
import time

from playwright.sync_api import sync_playwright

from benchmarks.classroom import cold_server
from svmcore.text import Message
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


def warm_opening(page, name, go):
    start = time.perf_counter()
    go(page, name)
    page.get_by_role("heading", level=1, name=Message(f"shell.{name}.title").plain()).wait_for()
    page.locator("[data-testid=stFileUploader]" if name == "data" else PICTURE).first.wait_for()
    page.locator("[data-test-script-state=notRunning]").wait_for()
    return time.perf_counter() - start


def by_menu(page, name):
    page.get_by_role("link", name=Message(f"shell.{name}").plain(), exact=True).click()


def main():
    print("| From | To | Seconds |\n|---|---|---|")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name in ("margin", "primal"):
            median = statistics.median(first_picture(browser, name) for _ in range(REPEATS))
            print(f"| Launch | first picture of /{name} | {median:.2f} |", flush=True)
        with cold_server() as server:
            page = browser.new_page(viewport=DESKTOP)

            def by_address(page, name):
                page.goto(f"{server.url}/{name}", wait_until="commit")

            for name in PAGES:  # warms the server and the browser's cache
                warm_opening(page, name, by_address)
            for origin, go in [("Its address", by_address), ("The menu", by_menu)]:
                tours = [[warm_opening(page, name, go) for name in PAGES] for _ in range(REPEATS)]
                for name, times in zip(PAGES, zip(*tours, strict=True), strict=True):
                    print(f"| {origin} | /{name} | {statistics.median(times):.2f} |", flush=True)


if __name__ == "__main__":
    main()

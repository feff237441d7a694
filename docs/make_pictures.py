"""Records the README's animation from the running app: python -m docs.make_pictures"""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driving import DESKTOP, centre_of, launch, point, serving, settle

TARGET = Path(__file__).with_name("svm-lab.webp")
FRAME_MS = 90


def snapshot(page):
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize((1092, 614))


def dragging(page, url):
    page.goto(f"{url}/dual")
    settle(page)
    x, y = centre_of(point(page, 12))
    page.mouse.move(x, y)
    page.mouse.down()
    for turn in np.linspace(0, 2 * np.pi, 26):
        page.mouse.move(x - 55 * (1 - np.cos(turn)), y + 60 * np.sin(turn))
        page.wait_for_timeout(300)
        yield snapshot(page)
    page.mouse.up()


def throwing(page, url):
    page.goto(f"{url}/lift")
    page.locator("[data-testid=stage][data-frames]").wait_for()
    settle(page)
    scrubber = page.get_by_test_id("stage").locator("input[type=range]")
    for share in np.linspace(0, 1, 56):
        scrubber.evaluate("(bar, share) => { bar.value = share * bar.max; }", share)
        scrubber.dispatch_event("input")
        page.wait_for_timeout(250)
        yield snapshot(page)


def main():
    with serving() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        frames = [
            frame
            for scene in (dragging, throwing)
            for frame in scene(browser.new_page(viewport=DESKTOP), server.url)
        ]
    durations = [FRAME_MS] * (len(frames) - 1) + [1500]
    frames[0].save(TARGET, save_all=True, append_images=frames[1:], duration=durations, quality=70)


if __name__ == "__main__":
    main()

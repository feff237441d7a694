"""From a move of the pointer to the solved picture, in Chromium, beside a plain Streamlit app.

python -m benchmarks.drag
"""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from svmcore.ui.points import Preset
from svmcore.ui.scene import KERNEL, MARGIN, Scene
from svmcore.ui.share import link
from svmcore.ui.share.document import Shared
from tests.browser.driving import DESKTOP, centre_of, launch, serving, settle

MOVES = 60
SECONDS = 3

# Both clocks start at the input event and stop at the first frame after the new picture.
STOPWATCH = """([eventName, watched]) => {
  window.lap = () => new Promise((resolve) => {
    document.addEventListener(eventName, ({ timeStamp }) => {
      const node = window.target, before = eval(watched);
      new MutationObserver((_, observer) => {
        if (eval(watched) === before) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - timeStamp));
      }).observe(node, { attributes: true, childList: true, subtree: true, characterData: true });
    }, { once: true, capture: true });
  });
}"""

SWEEP = """(board, [x, y, seconds]) => new Promise((resolve) => {
  const plot = board.querySelector(".plot"), start = performance.now();
  let pictures = 0;
  new MutationObserver(() => pictures++).observe(board, { attributeFilter: ["data-answers"] });
  const timer = setInterval(() => {
    const t = performance.now() - start;
    const at = { clientX: x + 25 * Math.cos(t / 150), clientY: y + 25 * Math.sin(t / 150) };
    plot.dispatchEvent(new PointerEvent("pointermove", { ...at, isPrimary: true }));
    if (t > 1000 * seconds) { clearInterval(timer); resolve(1000 * pictures / t); }
  }, 8);
})"""


def timed(page, act):
    page.evaluate("() => { window.running = window.lap(); }")
    act()
    return page.evaluate("window.running")


def plain_app_ms(browser):
    with tempfile.TemporaryDirectory() as folder:  # away from this project's settings
        script = Path(shutil.copy(Path(__file__).with_name("plain_app.py"), folder))
        with serving("--browser.gatherUsageStats=false", script=script) as server:
            page = browser.new_page(viewport=DESKTOP)
            page.goto(server.url)
            page.locator(".gtitle").wait_for()
            page.evaluate("window.target = document.body")
            page.evaluate(STOPWATCH, ["pointerup", "node.querySelector('.gtitle')?.textContent"])
            track = page.locator("[data-testid=stSlider]").bounding_box()
            laps = []
            for move in range(MOVES // 2):
                thumb = page.locator("[data-testid=stSliderThumbValue]").bounding_box()
                y = thumb["y"] + thumb["height"] + 6
                page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
                page.mouse.down()
                page.mouse.move(track["x"] + track["width"] * (0.2 + move / 50), y, steps=2)
                page.wait_for_timeout(30)
                laps.append(timed(page, page.mouse.up))
                page.wait_for_timeout(250)
            page.close()
    return median(laps[3:])


def board_figures(browser, url):
    """The median wait for one move, and the pictures a second under a moving hand."""
    page = browser.new_page(viewport=DESKTOP)
    page.goto(url)
    settle(page)
    page.wait_for_timeout(1500)
    board = page.locator("[data-testid=board]")
    board.evaluate("(node) => { window.target = node; }")
    page.evaluate(STOPWATCH, ["pointermove", "node.dataset.answers"])
    supports = page.locator("[data-point]:has(.ring:not([r='0']))")
    x, y = centre_of((supports if supports.count() else page.locator("[data-point]")).first)
    page.mouse.move(x, y)
    page.mouse.down()
    laps = []
    for move in range(MOVES):
        laps.append(timed(page, lambda k=move: page.mouse.move(x - 8 - 4 * (k % 7), y + 6)))
        page.wait_for_timeout(40)
    rate = board.evaluate(SWEEP, [x, y, SECONDS])
    page.close()
    return median(laps[5:]), rate


def soft_scene(preset, size, kernel):
    scene = Scene(Preset(preset, size).points()).with_setting(MARGIN, "soft")
    return link.pack(Shared(scene.with_setting(KERNEL, kernel)))


def main():
    cases = {f"{name}, default points": name for name in ("margin", "primal", "dual")}
    for size in (100, 500):
        cases[f"primal, {size} points"] = f"primal?s={soft_scene('overlap', size, 'linear')}"
        cases[f"dual, RBF, {size} points"] = f"dual?s={soft_scene('moons', size, 'rbf')}"
    with sync_playwright() as playwright:
        browser = launch(playwright)
        peer = plain_app_ms(browser)
        print("| Page | Move to picture | Against the plain app | Pictures a second |")
        print("|---|---|---|---|")
        print(f"| plain Streamlit app, on release | {peer:.0f} ms | 1x | none while held |")
        with serving() as server:
            for name, address in cases.items():
                wait, rate = board_figures(browser, f"{server.url}/{address}")
                print(f"| {name} | {wait:.0f} ms | {peer / wait:.1f}x | {rate:.0f} |", flush=True)


if __name__ == "__main__":
    main()

"""The Data page in a real browser, beside the same work in scikit-learn.

    python -m benchmarks.data_page

The page is timed from the upload, or the click on Tune, until the score is on screen. Both sides
are warm, and scikit-learn has two worker processes.
"""

import io
import time

from playwright.sync_api import sync_playwright

from benchmarks.workbench import PEER, synthetic_csv, timed
from svmcore.tables import read_table
from svmcore.workbench.examples import select_examples
from svmcore.workbench.grid import grid_for
from svmcore.workbench.settings import Settings
from tests.browser.driving import DESKTOP, launch, serving

IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"


def seconds_until(page, text, act):
    start = time.perf_counter()
    act()
    page.wait_for_function("text => document.body.innerText.includes(text)", arg=text, polling=25)
    return time.perf_counter() - start


def upload(page, data):
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": data}
    box = page.locator(".st-key-data_upload_file input")
    box.wait_for(state="attached")
    page.locator(IDLE).wait_for()
    return seconds_until(page, "Majority baseline", lambda: box.set_input_files(file))


def tune(page, data):
    upload(page, data)
    page.locator("[class*=st-key-data_view] button").filter(has_text="Tune").click()
    page.locator(".st-key-data_grid .main-svg").first.wait_for()
    return seconds_until(page, "Chosen:", page.locator(".st-key-tune button").click)


def on_the_page(jobs):
    """For each job, the best of three visits; the first also warms the server."""
    with serving() as server, sync_playwright() as playwright:
        context = launch(playwright).new_context(viewport=DESKTOP)
        context.set_default_timeout(120_000)

        def visit(job, data):
            page = context.new_page()
            page.goto(f"{server.url}/data")
            seconds = job(page, data)
            page.close()
            return seconds

        return [min(visit(job, data) for _ in range(3)) for job, data in jobs]


def main():
    mixed = synthetic_csv(20_000, 10, 5, classes=3, gaps=0.02)
    numeric = synthetic_csv(2_000, 15, 0, classes=2, gaps=0)
    ours = on_the_page([(upload, mixed), (tune, numeric)])

    peer = {"__name__": "peer"}
    exec(PEER, peer)
    peer["cross_validate"](io.BytesIO(synthetic_csv(500, 10, 5, classes=3, gaps=0.02)))
    grid = grid_for(select_examples(read_table(numeric)), Settings())
    same_grid = {"C": grid.Cs, "gamma": grid.values}
    theirs = [
        timed(lambda: peer["cross_validate"](io.BytesIO(mixed)))[0],
        timed(lambda: peer["grid_search"](io.BytesIO(numeric), same_grid))[0],
    ]
    works = [
        "20,000 x 15 mixed, 3 classes: upload to cross-validated score",
        "2,000 x 15, 7 x 7 grid, 5 folds (a fifth held out on the page): click to tuned score",
    ]
    print("| Work | Data page, s | scikit-learn, s | Speed-up |\n|---|---|---|---|")
    for work, seconds, peer_seconds in zip(works, ours, theirs, strict=True):
        print(f"| {work} | {seconds:.2f} | {peer_seconds:.2f} | {peer_seconds / seconds:.1f}x |")


if __name__ == "__main__":
    main()

"""Server time to open each lesson step for the first time: python -m benchmarks.steps"""

import time

from svmcore.ui.points import Preset
from svmcore.ui.scene import KERNEL, MARGIN, Scene
from tests.ui.app import open_page
from tests.ui.test_pages import LESSONS, steps_of

SOFT_RBF = {MARGIN.name: "soft", KERNEL.name: "rbf"}
SCENES = {
    "24 points": Scene(Preset("blobs", 24, 0.5, seed=3).points()),
    "500 points, soft RBF": Scene(Preset("moons", 500, 0.5, seed=3).points(), SOFT_RBF),
}


def timed_steps(scene):
    for page in LESSONS:
        app = open_page(page)
        for step in steps_of(page):
            app.session_state["history"].show(scene.at_step(page, step.name))
            app.session_state["memory"].kept.clear()
            start = time.perf_counter()
            app.run()
            yield 1000 * (time.perf_counter() - start), step.key


def main():
    print("| Scene | Median step | The slowest three |\n|---|--:|---|")
    for name, scene in SCENES.items():
        times = sorted(timed_steps(scene), reverse=True)
        slowest = ", ".join(f"`{key}` {ms:.0f} ms" for ms, key in times[:3])
        print(f"| {name} | {times[len(times) // 2][0]:.0f} ms | {slowest} |")


if __name__ == "__main__":
    main()

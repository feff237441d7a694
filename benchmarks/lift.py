"""Server time from an edit to the 3D view, at 200 points. The target is under 300 ms."""

import json
import statistics
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svmcore.ui.figures.film import Film
from svmcore.ui.lessons.lift import bumps, explicit, views
from svmcore.ui.moment import Moment
from svmcore.ui.points import Preset
from svmcore.ui.scene import Scene
from svmcore.ui.step import Step
from tests.ui.app import open_page

POINTS = 200
EDITS = 9

SOFT = {"model.margin": "soft"}
CASES = [
    ("Paraboloid", explicit.THROW, "rings", {}, lambda m: explicit.film(m, "paraboloid", "en")),
    (
        "Paraboloid, not separable",
        explicit.THROW,
        "xor",
        {},
        lambda m: explicit.film(m, "paraboloid", "en"),
    ),
    ("Quadratic, soft", explicit.MAPS, "xor", SOFT, lambda m: explicit.film(m, "quadratic", "en")),
    ("Height, RBF", views.HEIGHT, "spirals", {}, lambda m: views.film(m, "height", "en")),
    ("Height, RBF, soft", views.HEIGHT, "overlap", SOFT, lambda m: views.film(m, "height", "en")),
    (
        "Projection, RBF, soft",
        views.PROJECTION,
        "overlap",
        SOFT,
        lambda m: views.film(m, "projection", "en"),
    ),
    ("RBF bumps", bumps.STEP, "moons", {}, lambda m: bumps.film(m, "en")),
]


def edits(scene: Scene) -> list[Scene]:
    """The scene with one point moved, a different one each time, so that nothing is cached."""
    X, y = scene.points.X, scene.points.y
    moved = (X * np.where(np.arange(len(y)) == row, 0.97, 1)[:, None] for row in range(EDITS))
    return [scene.with_points(replace(scene.points, X=new)) for new in moved]


def to_film(step: Step, scene: Scene, film_of: Callable[[Moment], Film]) -> tuple[float, int]:
    """Seconds to solve, draw the board and encode the film, and the film's size in bytes."""
    start, moment = time.perf_counter(), Moment(scene)
    step.draw(moment)
    size = len(json.dumps(film_of(moment).as_json()))
    return time.perf_counter() - start, size


def whole_page(step: Step, scenes: list[Scene]) -> list[float]:
    """Seconds for each full run of the script, with Streamlit's test harness on top."""
    app, seconds = open_page("lift", step.name, scenes[-1]), []
    for scene in scenes:
        app.session_state["history"].show(scene.at_step("lift", step.name))
        start = time.perf_counter()
        app.run()
        seconds.append(time.perf_counter() - start)
        assert not app.exception
    return seconds


def main() -> None:
    print(f"| View, {POINTS} points | Data | Edit to film (ms) | Whole page (ms) | Film (kB) |")
    print("|---|---|--:|--:|--:|")
    for name, step, preset, settings, film_of in CASES:
        scenes = edits(Scene(Preset(preset, POINTS).points(), settings))
        page = statistics.median(whole_page(step, scenes))
        seconds, size = np.median([to_film(step, scene, film_of) for scene in scenes], axis=0)
        print(f"| {name} | {preset} | {1e3 * seconds:.0f} | {1e3 * page:.0f} | {size / 1e3:.0f} |")


if __name__ == "__main__":
    main()

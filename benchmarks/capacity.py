"""The VC explorer and the homework solver: `python -m benchmarks.capacity`."""

import statistics
import time
from collections.abc import Callable
from dataclasses import asdict

import numpy as np

from svmcore import RBF, enclosing_ball
from svmcore.capacity.dichotomies import dichotomies
from svmcore.capacity.experiment import SWEEPS, Setting, fresh_samples, run_experiment
from svmcore.datasets import sample
from svmcore.homework.answer import answer_to
from svmcore.homework.exercise import read_exercise
from svmcore.homework.textbook import TEXTBOOK
from svmcore.ui.lessons.vc import ball, experiment
from svmcore.ui.moment import Moment
from svmcore.ui.scene import Scene

RUNS = 3


def median_seconds(work: Callable[[], object]) -> float:
    work()  # late imports are not the work
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    chance = np.random.default_rng(0)
    twelve, many = chance.normal(size=(12, 2)), chance.normal(size=(20_000, 20))
    labellings = dichotomies(twelve)
    source = fresh_samples(experiment.DATA.default, experiment.NOISE, seed=0)
    typed = "\n".join(f"{a}, {b}, {y}" for (a, b), y in zip(*sample("moons", 30), strict=True))
    dragging = Moment(Scene(), held=True)
    tasks: list[tuple[str, str, Callable[[], object]]] = [
        ("All labellings of 12 points", "200 ms", lambda: dichotomies(twelve)),
        ("Counting them at another ρ", "", lambda: labellings.count(0.1)),
        (
            "The default experiment",
            "3,000 ms",
            lambda: run_experiment(source, Setting(), "gamma", SWEEPS["gamma"]),
        ),
        ("Ball and street, one frame of a drag", "", lambda: ball.draw_in_the_plane(dragging)),
        ("The same with the RBF kernel", "", lambda: ball.draw_in_feature_space(dragging)),
        ("RBF ball of 20,000 × 20, γ = 0.05", "", lambda: enclosing_ball(many, RBF(0.05))),
        (
            "The same at γ = 5, where every point touches",
            "",
            lambda: enclosing_ball(many, RBF(5.0)),
        ),
        (
            "Textbook exercise of 7 points, in fractions",
            "",
            lambda: answer_to(read_exercise(**asdict(TEXTBOOK["seven_points"]))),
        ),
        (
            "30 points, cubic kernel, C = 10, in fractions",
            "",
            lambda: answer_to(read_exercise(typed, "poly", "10", degree=3)),
        ),
    ]
    print(f"| Task | Median of {RUNS} | Target |\n|---|--:|--:|")
    for name, target, work in tasks:
        print(f"| {name} | {1000 * median_seconds(work):,.3f} ms | {target} |", flush=True)


if __name__ == "__main__":
    main()

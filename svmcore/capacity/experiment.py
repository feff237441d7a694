"""Does R²/rho² matter? Fit on fresh samples while one setting varies, and measure what happens."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from svmcore.arrays import Floats
from svmcore.capacity.ball import enclosing_ball
from svmcore.capacity.leave_one_out import leave_one_out_errors
from svmcore.datasets import sample
from svmcore.errors import InputError, TooCloseToDecide
from svmcore.kernels import RBF, Kernel, Polynomial
from svmcore.problem import Problem
from svmcore.solution import Solution
from svmcore.solvers import solve
from svmcore.threads import Progress, Pulse, ignore

Sweep = Literal["gamma", "C", "degree", "n"]
SWEEPS: dict[Sweep, tuple[float, ...]] = {
    "gamma": (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100),
    "C": (0.01, 0.1, 1, 10, 100, 1_000, 10_000),
    "degree": (1, 2, 3, 4, 5, 6, 8),
    "n": (10, 20, 40, 80, 160),
}
REPEATS = 5
TEST_POINTS = 2_000
FEWEST_PER_CLASS = 4


@dataclass(frozen=True, eq=False)
class Split:
    X: Floats
    y: Floats
    test_X: Floats
    test_y: Floats

    def test_error(self, solution: Solution) -> float:
        return float(np.mean(self.test_y * solution.decision(self.test_X) <= 0))


Source = Callable[[int, int], Split]  # (training size, repeat) -> points


@dataclass(frozen=True)
class Setting:
    kernel: Kernel = RBF(1.0)  # noqa: RUF009 (frozen)
    C: float = 10.0
    n: int = 40

    def varied(self, sweep: Sweep, value: float) -> "Setting":
        match sweep:
            case "gamma":
                return replace(self, kernel=RBF(value))
            case "degree":
                return replace(self, kernel=Polynomial(int(value), gamma=0.5))
            case "C":
                return replace(self, C=value)
            case "n":
                return replace(self, n=int(value))


@dataclass(frozen=True)
class Measures:
    """R²‖w‖², and shares from 0 to 1."""

    ratio: float
    support: float
    leave_one_out: float
    test_error: float
    violations: float


@dataclass(frozen=True)
class Trial:
    """The mean over the repeats at one value, or None if a fit there could not be certified."""

    value: float
    dimension: float
    measures: Measures | None


def fresh_samples(name: str, noise: float, seed: int) -> Source:
    """A new cloud for each repeat. Presets are evenly spread, so training takes a random part."""

    def draw(n: int, repeat: int) -> Split:
        X, y = sample(name, n + TEST_POINTS, noise, seed * REPEATS + repeat)
        return random_splits(X, y, seed)(n, repeat)

    return draw


def random_splits(X: Floats, y: Floats, seed: int) -> Source:
    """Train on n of these points, each class in proportion, and test on the rest."""
    classes = [np.flatnonzero(y == label) for label in (-1, 1)]
    if min(map(len, classes)) < FEWEST_PER_CLASS:
        raise InputError("vc.error.few_per_class", fewest=FEWEST_PER_CLASS)

    def draw(n: int, repeat: int) -> Split:
        chance = np.random.default_rng([seed, repeat])
        training = np.zeros(len(y), dtype=bool)
        for rows in classes:
            share = np.clip(round(n * len(rows) / len(y)), 2, len(rows) - 1)
            training[chance.permutation(rows)[:share]] = True
        return Split(X[training], y[training], X[~training], y[~training])

    return draw


def run_experiment(
    source: Source,
    setting: Setting,
    sweep: Sweep,
    values: Sequence[float],
    progress: Progress = ignore,
) -> list[Trial]:
    trials = []
    for position, value in enumerate(values):
        varied = setting.varied(sweep, value)
        splits = [source(varied.n, repeat) for repeat in range(REPEATS)]
        repeats = []
        try:
            for repeat, split in enumerate(splits):
                pulse = partial(progress, (position + repeat / REPEATS) / len(values))
                repeats.append(astuple(_measure(split, varied, pulse)))
            measures = Measures(*np.mean(repeats, axis=0).tolist())
        except TooCloseToDecide:
            measures = None
        trials.append(Trial(value, varied.kernel.dimension(splits[0].X.shape[1]), measures))
    progress(1.0)
    return trials


def _measure(split: Split, setting: Setting, pulse: Pulse) -> Measures:
    pulse()
    solution = solve(Problem(split.X, split.y, setting.kernel, setting.C))
    return Measures(
        ratio=(enclosing_ball(split.X, setting.kernel).radius / solution.margin) ** 2,
        support=len(solution.support) / len(split.y),
        leave_one_out=float(leave_one_out_errors(solution, lambda _: pulse()).mean()),
        test_error=split.test_error(solution),
        violations=float(np.mean(solution.slack > 0)),
    )

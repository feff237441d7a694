"""The widest line against a perceptron's, on many small samples from one source."""

from dataclasses import dataclass
from functools import cache

from svmcore import datasets
from svmcore.arrays import Floats
from svmcore.geometry.lines import Line
from svmcore.problem import Problem
from svmcore.solvers import solve
from svmcore.solvers.perceptron import perceptron_lines

DRAWS = 100
TRAINING_SIZE = 8
TEST_SIZE = 2_000
_NOISE = 0.9


@dataclass(frozen=True, eq=False)
class Draw:
    X: Floats
    y: Floats
    widest: Line
    perceptron: Line
    widest_error: float
    perceptron_error: float


@cache
def unseen_points() -> tuple[Floats, Floats]:
    return datasets.sample("blobs", TEST_SIZE, _NOISE, seed=DRAWS)


@cache
def repeated_draws() -> tuple[Draw, ...]:
    return tuple(_draw(seed) for seed in range(DRAWS))


def _draw(seed: int) -> Draw:
    problem = Problem(*datasets.sample("blobs", TRAINING_SIZE, _NOISE, seed))
    widest = Line.of(solve(problem))
    (perceptron,) = perceptron_lines(problem, runs=1, seed=seed)
    errors = (line.mistakes(*unseen_points()) / TEST_SIZE for line in (widest, perceptron))
    return Draw(problem.X, problem.y, widest, perceptron, *errors)

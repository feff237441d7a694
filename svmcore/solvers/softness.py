"""The soft-margin solution as C runs over a range."""

import math
from collections.abc import Iterable
from contextlib import suppress

from svmcore.errors import NotSeparable, TooCloseToDecide
from svmcore.problem import Problem
from svmcore.solution import Solution
from svmcore.solvers import solve


def path_over_C(problem: Problem, costs: Iterable[float]) -> list[Solution]:
    """A solution for each C that float64 can certify, each started from the one before."""
    path: list[Solution] = []
    for C in costs:
        with suppress(TooCloseToDecide):
            at_C = Problem(problem.X, problem.y, problem.kernel, C)
            path.append(solve(at_C, near=path[-1] if path else None))
    return path


def hardening_C(problem: Problem) -> float | None:
    """A C from which the soft margin is the hard one: the hard margin's largest α."""
    try:
        return float(solve(Problem(problem.X, problem.y, problem.kernel, math.inf)).alpha.max())
    except (NotSeparable, TooCloseToDecide):
        return None

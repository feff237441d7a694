"""One training set solved for each of several C, by the fastest solver that meets `tol`.

`solve` owes a lesson an exact answer. Training and tuning do not, so here SMO takes small problems
too, and shares its kernel matrix and its multipliers between the values of C.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from svmcore.arrays import Floats
from svmcore.errors import TooCloseToDecide
from svmcore.kernels import Kernel
from svmcore.problem import Problem
from svmcore.solution import NotConverged, Solution
from svmcore.solvers.decomposition import Decomposition
from svmcore.solvers.exact import solve_exactly
from svmcore.solvers.large import solution_of, suits_screening
from svmcore.solvers.screening import solve_by_screening
from svmcore.solvers.separability import refuse_equal_rows
from svmcore.threads import Progress

_EXACT_ROWS = 40  # the active set is quick on these, and needs no compiler
_EASY_FOR_SMO = 2e4  # rows × C × the features' variance, which SMO's steps grow with


class _Borrowed(Problem):
    """A problem over arrays that are already checked, and are too large to copy for no reason."""

    def __init__(self, X: Floats, y: Floats, kernel: Kernel, C: float, weights: Floats) -> None:
        vars(self).update(X=X, y=y, kernel=kernel, C=float(C), costs=float(C) * weights)


def solve_path(
    X: Floats,
    y: Floats,
    kernel: Kernel,
    Cs: Sequence[float],
    weights: Floats,
    tol: float,
    progress: Progress,
) -> Iterator[tuple[Solution, float]]:
    """Each solution with its KKT gap, which only for a soft margin may be `tol` or more."""
    smo: Decomposition | None = None
    for step, C in enumerate(Cs):

        def report(fraction: float, step: int = step) -> None:
            progress((step + fraction) / len(Cs))

        problem = _Borrowed(X, y, kernel, C, weights)
        if solution := _exact_if_quick(problem, report):
            yield solution, 0.0
            continue
        if problem.is_hard:
            refuse_equal_rows(problem)
        smo = smo or Decomposition(problem, tol, fits=len(Cs))
        outcome = smo.solve(problem, report)
        solution = solution_of(problem, outcome)
        if problem.is_hard and not outcome.gap < tol:
            raise NotConverged(solution, outcome.gap, tol)
        yield solution, outcome.gap
    progress(1.0)


def _exact_if_quick(problem: Problem, progress: Progress) -> Solution | None:
    """None also where a soft margin cannot be certified as exact: it may still meet `tol`."""
    try:
        if len(problem) <= _EXACT_ROWS:
            if problem.is_hard:
                refuse_equal_rows(problem)
            return solve_exactly(problem, on_step=lambda: progress(0.0))
        if suits_screening(problem) and not _is_easy_for_smo(problem):
            return solve_by_screening(problem, progress)
    except TooCloseToDecide:
        if problem.is_hard:
            raise
    return None


def _is_easy_for_smo(problem: Problem) -> bool:
    if len(problem) > 5_000:
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        variance = problem.kernel.features(problem.X).var(axis=0).sum()
        return bool(problem.costs.sum() * variance < _EASY_FOR_SMO)

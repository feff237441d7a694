"""`solve`: one door to every solver."""

from functools import partial
from numbers import Real
from typing import Literal

from svmcore.arrays import Floats
from svmcore.errors import InputError
from svmcore.problem import Problem
from svmcore.solution import NotConverged, Route, Solution
from svmcore.solvers.decomposition import Decomposition
from svmcore.solvers.exact import feasible, solve_exactly
from svmcore.solvers.head_start import head_start
from svmcore.solvers.large import solution_of, suits_screening
from svmcore.solvers.screening import solve_by_screening
from svmcore.solvers.separability import refuse_equal_rows
from svmcore.threads import Progress, ignore

Method = Literal["auto", "primal", "dual"]

DEFAULT_TOL = 1e-3
MOST_EXACT_ROWS = 500  # any lesson fits in this, whatever its kernel


def solve(
    problem: Problem,
    method: Method = "auto",
    *,
    near: Solution | None = None,
    tol: float = DEFAULT_TOL,
    progress: Progress | None = None,
) -> Solution:
    """Solve and certify. "primal" and "dual" go through cvxpy; "auto" takes the fastest route.

    Only a large kernel problem is not solved exactly: its KKT gap ends under `tol`. `near` is the
    solution of a similar problem, such as the last frame of a drag; "auto" starts from it.
    `progress` is told the fraction done, and cancels by raising. Raises `NotSeparable`,
    `TooCloseToDecide` or `NotConverged` rather than return an unchecked answer.
    """
    if method not in ("auto", "primal", "dual"):
        raise InputError("core.bad_method", value=repr(method))
    check_tol(tol)
    report = progress or ignore
    report(0.0)
    if method == "auto" and len(problem) > MOST_EXACT_ROWS:
        solution = _solve_large(problem, near, tol, report)
    else:
        solution = _solve_small(problem, method, near, report)
    report(1.0)
    return solution


def check_tol(tol: object) -> None:
    if not isinstance(tol, Real) or not 0 < float(tol) < 2:  # at α = 0 the gap is 2
        raise InputError("solvers.bad_tol", value=repr(tol))


def _solve_small(
    problem: Problem, method: Method, near: Solution | None, report: Progress
) -> Solution:
    refuse_equal_rows(problem)
    pulse = partial(report, 0.0)
    if method != "auto":
        from svmcore.solvers.clarabel import estimate_alpha  # cvxpy is slow to import

        estimate = estimate_alpha(problem, method)
        route = Route.PRIMAL if method == "primal" else Route.DUAL
    elif (estimate := _carried_over(near, problem)) is not None:
        route = Route.ACTIVE_SET
    else:
        estimate, route = head_start(problem, pulse)
    return solve_exactly(problem, estimate, route, pulse)


def _solve_large(problem: Problem, near: Solution | None, tol: float, report: Progress) -> Solution:
    if suits_screening(problem):
        return solve_by_screening(problem, report)
    refuse_equal_rows(problem)
    estimate = _carried_over(near, problem)
    start = None if estimate is None else feasible(problem, estimate)
    outcome = Decomposition(problem, tol).solve(problem, report, start)
    solution = solution_of(problem, outcome)
    if not outcome.gap < tol:
        raise NotConverged(solution, outcome.gap, tol)
    return solution


def _carried_over(near: Solution | None, problem: Problem) -> Floats | None:
    if near is None or len(near.problem) != len(problem):
        return None
    if problem.is_hard or near.problem.is_hard:
        return near.alpha
    return near.alpha * (problem.C / near.problem.C)  # rows at the old bound land on the new one

"""`solve`: one door to every solver."""

from typing import Literal

from svmcore.arrays import Floats
from svmcore.errors import InputError
from svmcore.problem import Problem
from svmcore.solution import Route, Solution
from svmcore.solvers.exact import solve_exactly
from svmcore.solvers.separability import refuse_equal_rows

Method = Literal["auto", "primal", "dual"]


def solve(problem: Problem, method: Method = "auto", *, near: Solution | None = None) -> Solution:
    """Solve and certify. "primal" and "dual" go through cvxpy; "auto" takes the fastest route.

    `near` is the solution of a similar problem, such as the last frame of a drag; "auto" starts
    from it. Raises `NotSeparable` or `TooCloseToDecide` rather than return an unchecked answer.
    """
    if method not in ("auto", "primal", "dual"):
        raise InputError("core.bad_method", value=repr(method))
    if problem.is_hard:
        refuse_equal_rows(problem)
    if method == "auto":
        return solve_exactly(problem, _carried_over(near, problem))

    from svmcore.solvers.clarabel import estimate_alpha  # cvxpy is slow to import

    route = Route.PRIMAL if method == "primal" else Route.DUAL
    return solve_exactly(problem, estimate_alpha(problem, method), route)


def _carried_over(near: Solution | None, problem: Problem) -> Floats | None:
    if near is None or len(near.problem) != len(problem):
        return None
    if problem.is_hard or near.problem.is_hard:
        return near.alpha
    return near.alpha * (problem.C / near.problem.C)  # rows at the old bound land on the new one

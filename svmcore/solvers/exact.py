"""From any estimate of α, or none, to a certified solution."""

from collections.abc import Callable

import numpy as np

from svmcore.arrays import EPSILON, Floats
from svmcore.decision import KernelSum, Plane, Score
from svmcore.errors import InputError, TooCloseToDecide
from svmcore.problem import Problem
from svmcore.solution import Route, Solution, middle_offset
from svmcore.solvers import active_set
from svmcore.solvers.separability import verdict_on_overlap

CERTIFIED_TO = 1e-6

# Coordinates that come from a Gram matrix err by ε(scale/rho)². Past this ratio of scale to rho,
# even the checks mislead.
_THINNEST_FROM_GRAM = 1e6


def solve_exactly(
    problem: Problem,
    estimate: Floats | None = None,
    route: Route = Route.ACTIVE_SET,
    on_step: Callable[[], None] | None = None,
) -> Solution:
    """Finish `estimate` by the active-set method. A start that leads nowhere is dropped."""
    if estimate is not None:
        try:
            return _finish(problem, feasible(problem, estimate), route, on_step)
        except TooCloseToDecide:
            pass
    return _finish(problem, np.zeros(len(problem)), Route.ACTIVE_SET, on_step)


def are_moderate(least_cost: float, greatest_cost: float) -> bool:
    """The fast solvers square their multipliers before they know the data's scale."""
    return 1e-100 < least_cost <= greatest_cost < 1e100


def refuse_extreme_costs(problem: Problem) -> None:
    if not problem.is_hard and not are_moderate(problem.costs.min(), problem.costs.max()):
        raise InputError("core.C_out_of_range", C=problem.C)


def _finish(
    problem: Problem, start: Floats, route: Route, on_step: Callable[[], None] | None
) -> Solution:
    embedding = problem.embedding
    area = embedding.scale**2
    if not problem.is_hard and not 1e-150 < problem.C * area < 1e150:
        raise InputError("core.C_out_of_range", C=problem.C)
    lower, upper = problem.box
    box = lower * area, upper * area
    found = active_set.maximise(embedding.points, problem.y, box, start * area, on_step)
    if isinstance(found, active_set.Unbounded):
        raise verdict_on_overlap(problem, found.rows)
    alpha = np.abs(found.c) / area
    score = _score(problem, found)
    offset = middle_offset(problem, alpha, score(problem.X))
    return _certified(Solution(problem, alpha, score, offset, route))


def _score(problem: Problem, found: active_set.Optimum) -> Score:
    embedding = problem.embedding
    size = np.linalg.norm(found.w)
    is_zero = size <= min(1e-7, 16 * EPSILON * np.abs(found.c).sum())
    if embedding.origin is not None:
        w = np.where(is_zero | (np.abs(found.w) < 4 * EPSILON * size), 0, found.w)
        return Plane(problem.kernel, w / embedding.scale, embedding.origin)
    if size > _THINNEST_FROM_GRAM:
        raise TooCloseToDecide("core.too_close")
    support = np.flatnonzero(found.c)
    coefficients = np.where(is_zero, 0, found.c[support]) / embedding.scale**2
    return KernelSum(problem.kernel, problem.X[support], coefficients)


def _certified(solution: Solution) -> Solution:
    gap_closes = abs(solution.duality_gap) <= CERTIFIED_TO * solution.objective
    if not (gap_closes and solution.kkt.worst <= CERTIFIED_TO):
        raise TooCloseToDecide("core.too_close")
    return solution


def feasible(problem: Problem, estimate: Floats) -> Floats:
    """The signed multipliers nearest to hand that lie in the box and add up to zero."""
    costs, y = problem.costs, problem.y
    near = 1e-6 * estimate.max()
    alpha = np.select([estimate < near, estimate > costs * (1 - 1e-6)], [0, costs], estimate)
    surplus = alpha @ y
    if abs(surplus) > len(y) * EPSILON * alpha.max():
        heavy = np.flatnonzero(y * surplus > 0)
        heavy = heavy[np.lexsort((-alpha[heavy], alpha[heavy] == costs[heavy]))]  # free rows first
        before = np.cumsum(alpha[heavy]) - alpha[heavy]
        alpha[heavy] -= (abs(surplus) - before).clip(0, alpha[heavy])
    return np.asarray(alpha * y)

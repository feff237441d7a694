"""Leave-one-out error, by really refitting."""

import numpy as np

from svmcore.arrays import Mask
from svmcore.problem import Problem
from svmcore.solution import Solution
from svmcore.solvers.exact import solve_exactly
from svmcore.threads import Progress, ignore


def can_leave_one_out(problem: Problem) -> bool:
    """Whether both classes remain, whichever point is left out."""
    return all(np.count_nonzero(problem.y == label) >= 2 for label in (-1, 1))


def leave_one_out_errors(solution: Solution, progress: Progress = ignore) -> Mask:
    """Which points the model gets wrong when it is fitted without them. A tie counts as wrong."""
    # Leaving a point out never lowers its loss, so one that is wrong already stays wrong.
    wrong = solution.functional_margins <= solution.resolution
    low, high = solution.b_interval
    # A point with α = 0 changes nothing, unless it holds one end of an interval of b.
    may_matter = (solution.alpha > 0) | (low < high)
    for row in np.flatnonzero(may_matter & ~wrong).tolist():
        refit = solve_exactly(_without(solution.problem, row), np.delete(solution.alpha, row))
        score = refit.decision(solution.problem.X[[row]])[0]
        wrong[row] = solution.problem.y[row] * score <= refit.resolution
        progress(row / len(wrong))
    return wrong


def _without(problem: Problem, row: int) -> Problem:
    X, y, costs = (np.delete(part, row, axis=0) for part in (problem.X, problem.y, problem.costs))
    weights = None if problem.is_hard else costs / problem.C
    return Problem(X, y, problem.kernel, problem.C, weights)

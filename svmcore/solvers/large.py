"""Which solver takes a problem that is too large for the active set alone."""

import numpy as np

from svmcore.decision import TiledSum, score_of
from svmcore.kernels import Kernel, Polynomial
from svmcore.problem import Problem
from svmcore.solution import Route, Solution
from svmcore.solvers.decomposition import Outcome

_SHORT_POLYNOMIAL = 20  # features; with more, kernel values are the cheaper way
_WIDEST_INTERIOR_POINT = 2_000


def is_written_out(kernel: Kernel, inputs: int) -> bool:
    """Whether a large model is best kept as its normal w, and not as a sum over support vectors."""
    if isinstance(kernel, Polynomial):
        return kernel.dimension(inputs) <= max(_SHORT_POLYNOMIAL, inputs)
    return kernel.has_features(inputs)


def suits_screening(problem: Problem) -> bool:
    inputs = problem.X.shape[1]
    is_tall = problem.kernel.dimension(inputs) <= min(_WIDEST_INTERIOR_POINT, len(problem) / 2)
    return is_tall and is_written_out(problem.kernel, inputs)


def solution_of(problem: Problem, outcome: Outcome) -> Solution:
    X, kernel, c = problem.X, problem.kernel, outcome.alpha * problem.y
    if not is_written_out(kernel, X.shape[1]):
        support = np.flatnonzero(c)
        score = TiledSum(kernel, X[support], c[support])
        return Solution(problem, outcome.alpha, score, outcome.offset, Route.SMO)
    plane = score_of(kernel, X, c)
    shift = float(np.mean(outcome.scores - plane(X)))  # the two measure from different origins
    return Solution(problem, outcome.alpha, plane, outcome.offset + shift, Route.SMO)

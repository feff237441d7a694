"""Bounds on the error of a fitted SVM. Each is given only where its conditions on the fit hold.

All of them also need independent draws from one distribution, and a kernel chosen beforehand,
which no code can check.
"""

import math
from dataclasses import dataclass

import numpy as np

from svmcore.capacity.dichotomies import cover_count
from svmcore.kernels import RBF
from svmcore.solution import Solution


@dataclass(frozen=True)
class Bound:
    """An upper bound on an error rate, or else the name of the condition that is not met."""

    name: str
    value: float | None = None
    unmet: str | None = None

    @property
    def says_something(self) -> bool:
        return self.value is not None and self.value < 1


def vc_term(n: int, dimension: int, delta: float) -> float:
    """√((8/n) ln(4 m(2n)/δ)), where m is Cover's count."""
    return math.sqrt(8 / n * (math.log(4 * cover_count(2 * n, dimension)) - math.log(delta)))


def rademacher_term(n: int, reach: float, delta: float) -> float:
    """For a margin chosen after seeing the data. `reach` is r/rho, at least 1."""
    choice_of_margin = math.sqrt(math.log(math.log2(2 * reach)) / n)
    return 8 * reach / math.sqrt(n) + choice_of_margin + math.sqrt(math.log(2 / delta) / (2 * n))


def compression_term(n: int, kept: int, delta: float) -> float:
    """For a model without errors that `kept` of the n points suffice to rebuild."""
    return (math.log(math.comb(n, kept)) + math.log(n / delta)) / (n - kept)


def training_error(solution: Solution) -> float:
    return float(np.mean(solution.functional_margins <= solution.resolution))


def ramp_loss(solution: Solution) -> float:
    """The mean of min(1, ξ): what the points inside the street add to any margin bound."""
    return float(np.minimum(1, solution.slack).mean())


def error_bounds(solution: Solution, delta: float) -> list[Bound]:
    """Bounds on the true error of this fit. Each holds with probability at least 1 - δ."""
    return [_vc(solution, delta), _rademacher(solution, delta), _compression(solution, delta)]


def leave_one_out_bounds(solution: Solution, radius: float) -> list[Bound]:
    """Bounds on the share of leave-one-out errors. `radius` is that of the enclosing ball."""
    n = len(solution.problem)
    by_support = Bound("support", len(solution.support) / n)
    if solution.slack.any():
        return [by_support, Bound("radius_margin", unmet="slack")]
    return [by_support, Bound("radius_margin", 4 * (radius / solution.margin) ** 2 / n)]


def _vc(solution: Solution, delta: float) -> Bound:
    problem = solution.problem
    dimension = problem.kernel.dimension(problem.X.shape[1])
    if dimension == math.inf:
        return Bound("vc", unmet="infinite")
    return Bound("vc", training_error(solution) + vc_term(len(problem), int(dimension), delta))


def _rademacher(solution: Solution, delta: float) -> Bound:
    # Only the RBF kernel comes with a ball known to hold every point ever drawn: r = 1.
    if not isinstance(solution.problem.kernel, RBF):
        return Bound("rademacher", unmet="no_ball")
    if solution.margin > 1 or abs(solution.b) * solution.margin > 1:
        return Bound("rademacher", unmet="outside_ball")
    term = rademacher_term(len(solution.problem), 1 / solution.margin, delta)
    return Bound("rademacher", ramp_loss(solution) + term)


def _compression(solution: Solution, delta: float) -> Bound:
    n, kept = len(solution.problem), len(solution.support)
    if solution.slack.any():
        return Bound("compression", unmet="slack")
    if kept == n:
        return Bound("compression", unmet="all_support")
    return Bound("compression", compression_term(n, kept, delta))

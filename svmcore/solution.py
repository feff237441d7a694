"""A solved problem that checks itself, whichever solver made it."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmcore.arrays import EPSILON, Floats, Indices, Mask, as_points
from svmcore.decision import Plane, Score
from svmcore.errors import InputError, SvmError
from svmcore.kernels import Polynomial
from svmcore.problem import Problem
from svmcore.uniqueness import another_alpha


class Route(StrEnum):
    PRIMAL = "cvxpy primal + active set"
    DUAL = "cvxpy dual + active set"
    ACTIVE_SET = "active set"
    INTERIOR_POINT = "interior point + active set"
    SMO_AND_ACTIVE_SET = "SMO + active set"
    SMO = "SMO"


class Role(StrEnum):
    OUTSIDE = "outside"  # yf > 1, so α = 0
    TOUCHING = "touching"  # yf = 1 and yet α = 0
    ON_MARGIN = "on_margin"  # yf = 1 and α > 0
    INSIDE = "inside"  # 0 < yf < 1, so α = C
    WRONG = "wrong"  # yf ≤ 0, so α = C


@dataclass(frozen=True, eq=False)
class KKTResiduals:
    """How far each optimality condition is from holding. All are zero at the optimum."""

    feasibility: Floats  # yf + ξ ≥ 1, for each point
    box: Floats  # 0 ≤ α ≤ C, for each point, as a share of the largest α
    margin_slackness: Floats  # α > 0 only where yf + ξ = 1
    cost_slackness: Floats  # ξ > 0 only where α = C
    balance: float  # Σ αy = 0, as a share of Σ α
    stationarity: float  # w = Σ αy phi(x), as a share of the size of that sum's terms

    @property
    def worst(self) -> float:
        return float(np.max([np.max(residual) for residual in vars(self).values()]))


@dataclass(frozen=True, eq=False)
class Solution:
    """The multipliers `alpha` and the model f(x) = score(x) + offset."""

    problem: Problem
    alpha: Floats
    score: Score
    offset: float
    route: Route

    # The model

    def decision(self, X: ArrayLike) -> Floats:
        points = as_points(X)
        expected = self.problem.X.shape[1]
        if points.shape[1] != expected:
            raise InputError("core.bad_width", found=points.shape[1], expected=expected)
        return self.score(points) + self.offset

    @property
    def w(self) -> Floats | None:
        """The normal, or None where phi is not written out in full."""
        kernel = self.problem.kernel
        omits_constant = isinstance(kernel, Polynomial) and kernel.coef0 > 0
        return self.score.w if isinstance(self.score, Plane) and not omits_constant else None

    @property
    def b(self) -> float:
        return self.offset + self.score.at_zero

    @cached_property
    def b_interval(self) -> tuple[float, float]:
        """Every optimal b. The ends differ only when no α lies strictly between 0 and C."""
        low, high = _offset_interval(self.problem, self.alpha, self._scores)
        if high - low <= self.resolution:
            return self.b, self.b
        return low + self.score.at_zero, high + self.score.at_zero

    @property
    def margin(self) -> float:
        """rho = 1/‖w‖, half the width of the street."""
        squared_norm = self.score.squared_norm
        return 1 / math.sqrt(squared_norm) if squared_norm else math.inf

    # The points

    @property
    def support(self) -> Indices:
        return np.flatnonzero(self.alpha > 0)

    @cached_property
    def functional_margins(self) -> Floats:
        """yᵢ f(xᵢ)"""
        return self.problem.y * (self._scores + self.offset)

    @cached_property
    def on_margin(self) -> Mask:
        return np.abs(self.functional_margins - 1) <= self.resolution

    @cached_property
    def slack(self) -> Floats:
        """ξᵢ. Rounding is left out, since a large C would turn it into a visible cost."""
        if self.problem.is_hard:
            return np.zeros(len(self.problem))
        is_rounding = self.on_margin & (self.alpha < self.problem.costs)
        return np.where(is_rounding, 0, np.maximum(0, 1 - self.functional_margins))

    @property
    def roles(self) -> list[Role]:
        margins, supports = self.functional_margins, self.alpha > 0
        held_on_margin = supports & (self.on_margin | (self.alpha < self.problem.costs))
        names = np.select(
            [held_on_margin, self.on_margin, ~supports, margins > self.resolution],
            [Role.ON_MARGIN, Role.TOUCHING, Role.OUTSIDE, Role.INSIDE],
            default=Role.WRONG,
        )
        return [Role(name) for name in names]

    @cached_property
    def other_alpha(self) -> Floats | None:
        """A different α that is just as optimal, if there is one."""
        return another_alpha(self.problem, self.alpha, self.on_margin)

    @property
    def alpha_is_unique(self) -> bool:
        return self.other_alpha is None

    # The certificate

    @property
    def objective(self) -> float:
        """The primal value ½‖w‖² + Σ Cᵢξᵢ."""
        paying = self.slack > 0
        return self.score.squared_norm / 2 + float(self.problem.costs[paying] @ self.slack[paying])

    @property
    def dual_objective(self) -> float:
        """Σα - ½‖Σ αy phi(x)‖², from α alone."""
        if isinstance(self.score, Plane):
            return float(self.alpha.sum() - self._rebuilt_w @ self._rebuilt_w / 2)
        return float(self.alpha.sum()) - self.score.squared_norm / 2

    @property
    def duality_gap(self) -> float:
        return self.objective - self.dual_objective

    @property
    def kkt_gap(self) -> float:
        """How far the rows disagree about b. This is what a solver's `tol` bounds."""
        low, high = _offset_interval(self.problem, self.alpha, self._scores)
        return max(0.0, low - high)

    @cached_property
    def kkt(self) -> KKTResiduals:
        alpha, costs = self.alpha, self.problem.costs
        excess = self.functional_margins + self.slack - 1
        total = alpha.sum() or 1.0
        return KKTResiduals(
            feasibility=np.maximum(0, -excess),
            box=np.abs(alpha - alpha.clip(0, costs)) / (np.abs(alpha).max() or 1.0),
            margin_slackness=np.where(alpha > 0, np.abs(excess), 0),
            cost_slackness=np.where(alpha < costs, self.slack, 0),
            balance=float(abs(alpha @ self.problem.y) / total),
            stationarity=self._stationarity,
        )

    @cached_property
    def resolution(self) -> float:
        """Two values of f closer than this differ only by rounding."""
        if isinstance(self.score, Plane):
            terms = (np.abs(self._support_features) @ np.abs(self.score.w)).max(initial=0)
        else:
            centres = self.score.centres
            values = self.score.kernel.varying_part(centres[:1], centres)
            terms = np.abs(values).max(initial=0) * self.alpha.sum()
        return float(np.clip(64 * EPSILON * terms, 1e-9, 1e-6))

    @cached_property
    def _scores(self) -> Floats:
        return self.score(self.problem.X)

    @cached_property
    def _support_features(self) -> Floats:
        assert isinstance(self.score, Plane)
        return self.problem.kernel.features(self.problem.X[self.support]) - self.score.origin

    @cached_property
    def _rebuilt_w(self) -> Floats:
        return (self.alpha * self.problem.y)[self.support] @ self._support_features

    @property
    def _stationarity(self) -> float:
        if not isinstance(self.score, Plane):
            return 0.0  # a kernel sum is Σ αy phi(x) by construction
        terms = self.alpha[self.support] @ np.linalg.norm(self._support_features, axis=1)
        return float(np.linalg.norm(self.score.w - self._rebuilt_w) / (terms or 1.0))


class NotConverged(SvmError):
    """The solver's work ran out. `solution` is as far as it got, and `gap` its KKT gap."""

    def __init__(self, solution: Solution, gap: float, tol: float) -> None:
        key = "solvers.hard_not_converged" if solution.problem.is_hard else "solvers.not_converged"
        super().__init__(key, gap=gap, tol=tol)
        self.solution, self.gap = solution, gap


def middle_offset(problem: Problem, alpha: Floats, scores: Floats) -> float:
    return sum(_offset_interval(problem, alpha, scores)) / 2


def _offset_interval(problem: Problem, alpha: Floats, scores: Floats) -> tuple[float, float]:
    """The least and the greatest offset that the KKT conditions allow, given the scores."""
    lower, upper = problem.box
    signed, wanted = alpha * problem.y, problem.y - scores
    return float(wanted[signed < upper].max()), float(wanted[signed > lower].min())

"""The answer to an exercise: exact and verified where it can be, otherwise in certified floats."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from svmcore.arrays import Indices, Mask
from svmcore.errors import NotSeparable, TooCloseToDecide
from svmcore.homework.exercise import Exercise, Number, Numbers
from svmcore.homework.rational import Ray, Unwieldy, optimal_alpha
from svmcore.solvers import solve
from svmcore.uniqueness import another_alpha


@dataclass(frozen=True, eq=False)
class Answer:
    """`margins` holds each yᵢf(xᵢ), with b in the middle of its interval."""

    exercise: Exercise
    alpha: Numbers
    w: Numbers | None
    b_interval: tuple[Number, Number]
    margins: Numbers
    squared_norm: Number

    @property
    def is_exact(self) -> bool:
        return isinstance(self.squared_norm, Fraction)

    @property
    def b(self) -> Number:
        return sum(self.b_interval) / 2

    @property
    def margin(self) -> float:
        return 1 / math.sqrt(self.squared_norm) if self.squared_norm else math.inf

    @property
    def slack(self) -> Numbers:
        return np.where(self.margins < 1, 1 - self.margins, self.margins * 0)

    @property
    def at_C(self) -> Mask:
        C = self.exercise.C
        return np.asarray(self.alpha == (C if self.is_exact else self.exercise.problem.C))

    @property
    def free(self) -> Indices:
        """The rows with 0 < α < C."""
        return np.flatnonzero((self.alpha > 0) & ~self.at_C)

    @property
    def objective(self) -> Number:
        value: Number = self.squared_norm / 2 + (self.exercise.C or 0) * self.slack.sum()
        return value

    @property
    def dual_objective(self) -> Number:
        value: Number = self.alpha.sum() - self.squared_norm / 2
        return value

    @cached_property
    def alpha_is_unique(self) -> bool:
        alpha = self.alpha.astype(np.float64)
        return another_alpha(self.exercise.problem, alpha, self.margins == 1) is None


@dataclass(frozen=True, eq=False)
class Overlap:
    """No hard margin exists: `weights` sum to 1 in each class, and give both the same mean."""

    exercise: Exercise
    weights: Numbers

    @property
    def is_exact(self) -> bool:
        return isinstance(self.weights[0], Fraction)


def answer_to(exercise: Exercise) -> Answer | Overlap:
    """Raises `TooCloseToDecide` rather than return anything unverified."""
    if exercise.is_rational:
        try:
            return _in_fractions(exercise)
        except (Unwieldy, OverflowError):
            pass
    return _in_floats(exercise)


def _in_fractions(exercise: Exercise) -> Answer | Overlap:
    y, C = exercise.y, exercise.C
    found = optimal_alpha(exercise.gram, y, C)
    if isinstance(found, Ray):
        c = found.weights * y
        _require(c.sum() == 0 and c @ exercise.gram @ c == 0 and found.weights.sum() == 2)
        return Overlap(exercise, found.weights)
    alpha, c = found, found * y
    scores = exercise.gram @ c
    can_grow, can_shrink = alpha != C, alpha > 0
    low = (y - scores)[np.where(y > 0, can_grow, can_shrink)].max()
    high = (y - scores)[np.where(y > 0, can_shrink, can_grow)].min()
    w = None if exercise.features is None else c @ exercise.features
    answer = Answer(exercise, alpha, w, (low, high), y * (scores + (low + high) / 2), c @ scores)

    # Both sides are feasible and their values are equal, so both are optimal.
    _require(c.sum() == 0 and alpha.min() >= 0)
    _require(answer.margins.min() >= 1 if C is None else alpha.max() <= C)
    _require(answer.objective == answer.dual_objective)
    return answer


def _in_floats(exercise: Exercise) -> Answer | Overlap:
    try:
        solution = solve(exercise.problem)
    except NotSeparable as error:
        weights = np.zeros(len(exercise))
        weights[error.witness.rows] = error.witness.weights
        return Overlap(exercise, weights)
    low, high = (0.0 if abs(b) < solution.resolution else b for b in solution.b_interval)
    return Answer(
        exercise,
        solution.alpha,
        None if exercise.features is None else solution.w,
        (low, high),
        np.where(solution.on_margin, 1.0, solution.functional_margins),
        solution.score.squared_norm,
    )


def _require(holds: bool) -> None:
    if not holds:
        raise TooCloseToDecide("core.too_close")

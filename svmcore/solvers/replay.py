"""SMO one pair at a time, for the lesson: the solver's own two functions, run uncompiled."""

import math
from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats
from svmcore.decision import score_of
from svmcore.errors import InputError
from svmcore.lanes import padded
from svmcore.problem import Problem
from svmcore.solution import Route, Solution, middle_offset
from svmcore.solvers import smo
from svmcore.solvers.separability import refuse_equal_rows

CLOSED_GAP = 1e-9


@dataclass(frozen=True, eq=False)
class SmoStep:
    """αᵢyᵢ rose by `step` and αⱼyⱼ fell by it. The last three fields describe the result."""

    i: int
    j: int
    before: Floats  # every α
    after: Floats
    step: float
    unclipped: float  # the step to the top of the parabola; infinite where the points coincide
    unclipped_pair: tuple[float, float]  # the (αᵢ, αⱼ) that it would reach
    curvature: float  # ‖phi(xᵢ) - phi(xⱼ)‖²
    dual_objective: float
    gap: float
    offset: float  # b

    @property
    def clipped(self) -> bool:
        return self.step < self.unclipped

    @property
    def converged(self) -> bool:
        return self.gap < CLOSED_GAP


def replay(problem: Problem, most_steps: int) -> list[SmoStep]:
    """The steps from α = 0 until the gap closes, which on inseparable points needs a finite C."""
    refuse_equal_rows(problem)
    y, count = problem.y, len(problem)
    K, drift = _centred_matrix(problem)
    c = np.zeros(count)
    state = smo.begin(K, y, c, problem.box)
    slopes = state[smo.SLOPES, :count]
    i, j, gap = smo.choose_pair(K, state)
    steps: list[SmoStep] = []
    while gap >= CLOSED_GAP and len(steps) < most_steps:
        before, curvature = np.abs(c), max(0.0, smo.curvature_between(K, state, i, j))
        step, unclipped = map(float, smo.step_pair(K, state, c, problem.box, i, j))
        unclipped = unclipped if curvature else math.inf
        reach = float(before[i] + y[i] * unclipped), float(before[j] - y[j] * unclipped)
        moved = i, j, before, np.abs(c), step, unclipped, reach, curvature
        i, j, gap = smo.choose_pair(K, state)
        offset = middle_offset(problem, np.abs(c), y - slopes) - float(c @ drift)
        steps.append(SmoStep(*moved, float(c @ (y + slopes)) / 2, float(gap), offset))
    return steps


def model_after(problem: Problem, step: SmoStep) -> Solution:
    """The model as this step leaves it, which is not yet optimal: see its `kkt_gap`."""
    score = score_of(problem.kernel, problem.X, step.after * problem.y)
    return Solution(problem, step.after, score, step.offset - score.at_zero, Route.SMO)


def _centred_matrix(problem: Problem) -> tuple[Floats, Floats]:
    """K for points moved to the origin, which keeps its digits, and what each c then adds to f."""
    X, kernel, count = problem.X, problem.kernel, len(problem)
    K, drift = np.zeros((count, padded(count))), np.zeros(count)
    with np.errstate(over="ignore", invalid="ignore"):
        if kernel.has_features(X.shape[1]):
            features = kernel.features(X)
            origin = np.median(features, axis=0)
            centred = features - origin
            K[:, :count], drift = centred @ centred.T, centred @ origin
        else:
            K[:, :count] = kernel.varying_part(X, X)
    if not np.isfinite(K).all():
        raise InputError("core.out_of_range")
    return K, drift

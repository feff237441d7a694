"""Three exact ways to draw feature space in three dimensions.

In each, a point's signed distance from the sheet is f(x)/‖w‖, its true distance in feature space,
so the sheet cuts the lifted table exactly on the boundary. They differ in what else is true.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats
from svmcore.decision import Plane
from svmcore.geometry.sheet import UP, Sheet
from svmcore.kernels import Kernel, Paraboloid, Polynomial
from svmcore.solution import Solution

QUADRATIC = Polynomial(degree=2, gamma=1.0, coef0=0.0)

# The quadratic map's cross term points up, because it is the coordinate that parts XOR.
AXIS_ORDER: dict[Kernel, list[int]] = {Paraboloid(): [0, 1, 2], QUADRATIC: [0, 2, 1]}

# A direction with less than this share of the variance is rounding.
_NO_VARIANCE = 1e-10


@dataclass(frozen=True, eq=False)
class Lift:
    """Where each point of the table goes, and the sheet if there is one."""

    place: Callable[[Floats], Floats]
    sheet: Sheet | None
    straight_up: bool  # the first two coordinates stay those of the table
    to_scale: bool  # all three axes share a unit, and the sheet is the best for the drawn points


@dataclass(frozen=True, eq=False)
class Projection(Lift):
    variance_drawn: float  # the share of the points' variance in feature space


def explicit_lift(kernel: Kernel, solution: Solution | None) -> Lift:
    """Feature space itself, for the paraboloid or `QUADRATIC`. It exists even without a model."""
    order, sheet = AXIS_ORDER[kernel], None
    if solution is not None and solution.w is not None and math.isfinite(rho := solution.margin):
        sheet = Sheet(solution.w[order] * rho, solution.b * rho, rho)
    return Lift(
        lambda X: kernel.features(X)[:, order],
        sheet,
        straight_up=kernel == Paraboloid(),
        to_scale=True,
    )


def height_lift(solution: Solution) -> Lift | None:
    """The table raised to w·phi(x)/‖w‖. Only heights are true to scale. None if w = 0."""
    rho, b = solution.margin, solution.b
    if math.isinf(rho):
        return None
    return Lift(
        lambda X: np.column_stack([X, (solution.decision(X) - b) * rho]),
        Sheet(UP, b * rho, rho),
        straight_up=True,
        to_scale=False,
    )


def projection_lift(solution: Solution) -> Projection | None:
    """Feature space projected on w and the two widest directions across it. None if w = 0."""
    rho, X = solution.margin, solution.problem.X
    if math.isinf(rho):
        return None
    inner_products = _inner_products(solution)
    gram = _centred(_centred(inner_products(X)).T)
    heights = _centred(solution.decision(X) * rho)
    variances, vectors = np.linalg.eigh(gram - np.outer(heights, heights))
    widest = [j for j in (-1, -2) if variances[j] > _NO_VARIANCE * gram.trace()]
    weights = np.zeros((len(X), 2))
    weights[:, : len(widest)] = _centred(vectors[:, widest]) / np.sqrt(variances[widest])

    def across(Z: Floats) -> Floats:
        return inner_products(Z) @ weights - np.outer(solution.decision(Z) * rho, heights @ weights)

    floor = across(X)
    centre = floor.mean(axis=0)
    turn = _turn_towards(floor - centre, _centred(X))
    return Projection(
        lambda Z: np.column_stack([(across(Z) - centre) @ turn, solution.decision(Z) * rho]),
        Sheet(UP, 0.0, rho),
        straight_up=False,
        to_scale=True,
        variance_drawn=min(1.0, (variances[widest].sum() + heights @ heights) / gram.trace()),
    )


def paraboloid_circle(solution: Solution) -> tuple[Floats, float] | None:
    """The centre and radius of a paraboloid model's boundary. None if that is a line or empty."""
    w = solution.w
    if w is None or w[2] == 0:
        return None
    centre = -w[:2] / (2 * w[2])
    squared_radius = centre @ centre - solution.b / w[2]
    return (centre, math.sqrt(squared_radius)) if squared_radius > 0 else None


def _inner_products(solution: Solution) -> Callable[[Floats], Floats]:
    """k(z, xᵢ) for every training point, up to terms that centring removes."""
    kernel, X, score = solution.problem.kernel, solution.problem.X, solution.score
    if not isinstance(score, Plane):
        return lambda Z: kernel.varying_part(Z, X)
    # Measuring from an origin among the data keeps the digits when the points lie far from zero.
    features = kernel.features(X) - score.origin
    return lambda Z: (kernel.features(Z) - score.origin) @ features.T


def _centred(values: Floats) -> Floats:
    return np.asarray(values - values.mean(axis=0))


def _turn_towards(points: Floats, target: Floats) -> Floats:
    """The rotation or reflection that best lays `points` on `target`.

    Eigenvectors flip and swap at the slightest edit; turning them to face the table undoes that.
    """
    left, _, right = np.linalg.svd(points.T @ target)
    return np.asarray(left @ right)

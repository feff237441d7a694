"""Convex hulls in the plane, whole or reduced, and the dual's nearest points on them."""

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from svmcore.arrays import Floats
from svmcore.solution import Solution


def hull(X: Floats, cap: float = 1.0) -> Floats:
    """The corners, in order, of all means Σλx with Σλ = 1 and 0 ≤ λ ≤ cap.

    A cap of 1 gives the convex hull. A lower cap shrinks it towards the centroid.
    """
    if cap < 1:
        return _reduced_hull(X, cap)
    try:
        return X[ConvexHull(X - X[0]).vertices]
    except QhullError:  # a segment or a single point
        along = X[:, np.ptp(X, axis=0).argmax()]
        return X[[along.argmin(), along.argmax()]]


def _reduced_hull(X: Floats, cap: float) -> Floats:
    weights = (1 - cap * np.arange(len(X))).clip(0, cap)
    noise = 1e-9 * float(np.ptp(X, axis=0).max())

    def farthest(direction: Floats) -> Floats:
        return weights @ X[np.argsort(-X @ direction, kind="stable")]

    # An edge is final once nothing lies beyond it; otherwise the farthest mean splits it.
    slant = np.array([np.cos(1.0), np.sin(1.0)])
    corners = [farthest(slant)]
    ahead = [corners[0], farthest(-slant)]
    while ahead:
        dx, dy = ahead[-1] - corners[-1]
        outward = np.array([dy, -dx])
        beyond = farthest(outward)
        if (beyond - corners[-1]) @ outward > noise * np.hypot(dx, dy):
            ahead.append(beyond)
        else:
            corners.append(ahead.pop())
    return np.array(corners[:-1])


def nearest_points(solution: Solution) -> tuple[Floats, Floats]:
    """Each class's mean with weights α, the positive class first."""
    X, y = solution.problem.X, solution.problem.y
    weights = 2 * solution.alpha / solution.alpha.sum()
    return weights[y > 0] @ X[y > 0], weights[y < 0] @ X[y < 0]


def hull_cap(solution: Solution) -> float:
    """The cap on λ for which `nearest_points` are the nearest: α ≤ C, rescaled as α is."""
    return min(1.0, 2 * solution.problem.C / float(solution.alpha.sum()))

"""A rough α for a small soft margin.

From zero the active set takes a step for each support vector, and from near the answer only a few.
"""

import numpy as np

from svmcore.arrays import Floats
from svmcore.lanes import padded
from svmcore.problem import Problem
from svmcore.solution import Route
from svmcore.solvers import interior_point, smo
from svmcore.threads import Pulse

_FEWEST_ROWS = 40  # below this there are too few steps to save
_MOST_COORDINATES = 128  # an interior-point step is cubic in their number
_INTERIOR_GAP, _SMO_GAP = 1e-9, 0.1


def head_start(problem: Problem, pulse: Pulse) -> tuple[Floats | None, Route]:
    """The estimate, if one is worth making, and the route that it begins."""
    if problem.is_hard or len(problem) <= _FEWEST_ROWS:
        return None, Route.ACTIVE_SET
    points, area = problem.embedding.points, problem.embedding.scale**2
    with np.errstate(all="ignore"):
        if points.shape[1] <= _MOST_COORDINATES:
            costs, route = problem.costs * area, Route.INTERIOR_POINT
            _, alpha = interior_point.estimate(points, problem.y, costs, _INTERIOR_GAP, pulse)
        else:
            box, route = (problem.box[0] * area, problem.box[1] * area), Route.SMO_AND_ACTIVE_SET
            alpha = _by_smo(points, problem.y, box)
    return (alpha / area, route) if np.isfinite(alpha).all() else (None, Route.ACTIVE_SET)


def _by_smo(points: Floats, y: Floats, box: smo.Box) -> Floats:
    """Uncompiled, so that no lesson waits for numba."""
    K, c = np.zeros((len(y), padded(len(y)))), np.zeros(len(y))
    K[:, : len(y)] = points @ points.T
    state = smo.begin(K, y, c, box)
    for _ in range(2 * len(y)):
        i, j, gap = smo.choose_pair(K, state)
        if not gap >= _SMO_GAP:
            break
        smo.step_pair(K, state, c, box, i, j)
    return np.abs(c)

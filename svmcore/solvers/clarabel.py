"""Clarabel's estimate of α, by way of cvxpy. It is a start for the exact finish, not an answer."""

import math
import warnings
from typing import Literal

import cvxpy as cp
import numpy as np

from svmcore.arrays import Floats
from svmcore.problem import Problem
from svmcore.solvers.programs import dual_qp, primal_qp

# The certificate judges accuracy here. `catch_warnings` would not be safe across visitors' threads.
warnings.filterwarnings("ignore", "Solution may be inaccurate", module=r"svmcore\.|cvxpy\.")

_LARGEST_DUAL_COST = 1e3  # from about 1e6, Clarabel takes the dual for unbounded
_FAINTEST = 1e-3  # a kernel's fainter directions take most of the time, and barely move α


def estimate_alpha(problem: Problem, method: Literal["primal", "dual"]) -> Floats | None:
    """None where Clarabel gives up. Its "infeasible" proves nothing, so it is not passed on."""
    embedding = problem.embedding
    area = embedding.scale**2
    if method == "dual" and not problem.is_hard:
        area = min(area, _LARGEST_DUAL_COST / problem.costs.max())
    # Shrinking the points by √area multiplies each α by area, and leaves the model as it was.
    points = embedding.points * (embedding.scale / math.sqrt(area))
    if embedding.origin is None and not problem.is_hard:
        points = points[:, np.abs(points).max(axis=0) >= _FAINTEST * np.abs(points).max()]
    scaled = points, problem.y, problem.costs * area
    try:
        found = primal_qp(*scaled)[2] if method == "primal" else dual_qp(*scaled)
    except cp.SolverError:
        return None
    alpha = np.asarray(found, dtype=float)  # cvxpy's None becomes NaN
    return alpha / area if np.isfinite(alpha).all() else None

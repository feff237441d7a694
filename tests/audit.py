"""Data for the fast solvers, and a check of their answers that shares no code with them."""

import numpy as np


def overlapping(rows, columns=2, seed=0, noise=0.5):
    """Two classes either side of a wavy boundary."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns))
    side = X[:, 0] + np.sin(2 * X[:, -1]) + noise * random.normal(size=rows)
    return X, np.where(side > 0, 1.0, -1.0)


def blobs(rows, classes, columns=4, seed=0):
    random = np.random.default_rng(seed)
    labels = random.permutation(np.arange(rows) % classes)
    centres = 1.2 * random.normal(size=(classes, columns))
    return centres[labels] + random.normal(size=(rows, columns)), labels


def audited_gap(problem, alpha):
    """The KKT gap of α, from the kernel's definition in float64. α must be feasible."""
    X, y, costs = problem.X, problem.y, problem.costs
    assert (alpha >= 0).all() and (alpha <= costs).all()
    assert abs(alpha @ y) <= 1e-9 * alpha.sum()
    held = alpha > 0
    slopes = y - problem.kernel(X, X[held]) @ (alpha * y)[held]
    can_rise = np.where(y > 0, alpha < costs, held)
    can_fall = np.where(y > 0, held, alpha < costs)
    return slopes[can_rise].max() - slopes[can_fall].min()

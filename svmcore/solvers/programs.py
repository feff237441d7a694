"""The primal and the dual as cvxpy programs. The pages show this code, so it stands alone."""

import cvxpy as cp
import numpy as np

from svmcore.arrays import Floats


def primal_qp(
    X: Floats,
    y: Floats,
    C: Floats,
) -> tuple[Floats, float, Floats]:
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    if np.isinf(C).all():  # hard margin
        cost = cp.sum_squares(w) / 2
        margins = cp.multiply(y, X @ w + b) >= 1
    else:
        slack = cp.Variable(len(y), nonneg=True)
        cost = cp.sum_squares(w) / 2 + C @ slack
        margins = cp.multiply(y, X @ w + b) >= 1 - slack
    program = cp.Problem(cp.Minimize(cost), [margins])
    program.solve(solver=cp.CLARABEL)
    return w.value, b.value, margins.dual_value


def dual_qp(X: Floats, y: Floats, C: Floats) -> Floats:
    alpha = cp.Variable(len(y), nonneg=True)
    w = X.T @ cp.multiply(alpha, y)
    gain = cp.sum(alpha) - cp.sum_squares(w) / 2
    constraints = [alpha @ y == 0]
    if np.isfinite(C).all():  # soft margin
        constraints.append(alpha <= C)
    cp.Problem(cp.Maximize(gain), constraints).solve(solver=cp.CLARABEL)
    return np.asarray(alpha.value, dtype=float)

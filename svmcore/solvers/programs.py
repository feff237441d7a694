"""The primal and the dual as cvxpy programs. A page shows the primal's code, so it stands alone."""

import cvxpy as cp
import numpy as np

from svmcore.arrays import Floats


def primal_qp(
    X: Floats,
    y: Floats,
    C: Floats,
) -> tuple[Floats, float, Floats]:
    w = cp.Variable(X.shape[1])
    b = cp.Variable()
    yf = cp.multiply(y, X @ w + b)
    cost = cp.sum_squares(w) / 2
    if np.isinf(C).all():  # hard margin
        rules = [yf >= 1]
    else:
        xi = cp.Variable(len(y))
        cost += C @ xi
        rules = [yf >= 1 - xi, xi >= 0]
    goal = cp.Minimize(cost)
    qp = cp.Problem(goal, rules)
    qp.solve(solver=cp.CLARABEL)
    alpha = rules[0].dual_value
    return w.value, b.value, alpha


def dual_qp(X: Floats, y: Floats, C: Floats) -> Floats:
    alpha = cp.Variable(len(y), nonneg=True)
    w = X.T @ cp.multiply(alpha, y)
    gain = cp.sum(alpha) - cp.sum_squares(w) / 2
    rules = [alpha @ y == 0]
    if np.isfinite(C).all():  # soft margin
        rules.append(alpha <= C)
    qp = cp.Problem(cp.Maximize(gain), rules)
    qp.solve(solver=cp.CLARABEL)
    return np.asarray(alpha.value, dtype=float)

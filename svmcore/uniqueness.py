"""Whether the optimal α is one of many."""

import numpy as np
from scipy.linalg import null_space

from svmcore.arrays import Floats, Mask
from svmcore.embedding import embed
from svmcore.problem import Problem

_NEGLIGIBLE = 1e-9


def another_alpha(problem: Problem, alpha: Floats, on_margin: Mask) -> Floats | None:
    """Another optimal α, or None.

    Only points on the margin can trade weight, and a trade must leave both w and Σαy alone.
    """
    rows = np.flatnonzero(on_margin | ((alpha > 0) & (alpha < problem.costs)))
    if len(rows) < 2:
        return None
    trades = null_space(_invariants(problem, problem.X[rows]).T, rcond=_NEGLIGIBLE)
    trades *= problem.y[rows, None]
    own, costs = alpha[rows], problem.costs[rows]
    trade = _allowed_trade(trades, may_only_rise=own == 0, may_only_fall=own == costs)
    if trade is None:
        return None
    moving = np.abs(trade) > _NEGLIGIBLE
    room = np.where(trade > 0, costs - own, own)
    traded = own + np.where(moving, trade, 0) * (room[moving] / np.abs(trade[moving])).min()
    other = alpha.copy()
    other[rows] = np.where(traded < _NEGLIGIBLE * own.max(), 0, traded.clip(0, costs))
    return other


def _invariants(problem: Problem, X: Floats) -> Floats:
    """A row for each point, such that the rows depend on each other as (phi(x), 1) do."""
    distinct, which = np.unique(X, axis=0, return_inverse=True)
    if problem.kernel.separates_any(len(distinct)):
        return np.eye(len(distinct))[which.ravel()]
    points = embed(X, problem.kernel).points
    sizes = np.abs(points).max(axis=0)
    return np.column_stack([points[:, sizes > 0] / sizes[sizes > 0], np.ones(len(X))])


def _allowed_trade(trades: Floats, may_only_rise: Mask, may_only_fall: Mask) -> Floats | None:
    """A mix of the columns of `trades` that pushes no α through a bound."""
    if trades.shape[1] == 0:
        return None
    inward = np.vstack([trades[may_only_rise], -trades[may_only_fall]])
    inward[np.abs(inward) < _NEGLIGIBLE] = 0
    among_free = null_space(inward) if len(inward) else np.eye(trades.shape[1])
    if among_free.shape[1]:
        return np.asarray(trades @ among_free[:, 0])

    from scipy.optimize import linprog  # slow to import, and only degenerate layouts get here

    mix = linprog(
        np.zeros(trades.shape[1]),
        A_ub=-inward,
        b_ub=np.zeros(len(inward)),
        A_eq=inward.sum(axis=0, keepdims=True),
        b_eq=[1],
        bounds=(None, None),
    )
    if not mix.success:
        return None
    trade: Floats = trades @ mix.x
    trade[may_only_rise] = trade[may_only_rise].clip(min=0)
    trade[may_only_fall] = trade[may_only_fall].clip(max=0)
    return trade

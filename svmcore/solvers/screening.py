"""Exact solutions for many rows in few written-out features, from the rows near the margin.

Rows well outside the margin are left out. Rows well inside it all have α = C, so each class's are
merged into one heavy point. That smaller problem can only have a lower optimum; if every row turns
out to be on the side that was guessed, its solution solves the whole. Otherwise the wrong guesses
join the near rows. The guess comes from a sample, and is sharpened by the same reduction.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from svmcore.arrays import Floats, Indices, Mask
from svmcore.decision import Plane
from svmcore.errors import InputError, NotSeparable, TooCloseToDecide
from svmcore.kernels import Linear
from svmcore.problem import Problem
from svmcore.solution import Route, Solution, middle_offset
from svmcore.solvers import interior_point
from svmcore.solvers.exact import refuse_extreme_costs, solve_exactly
from svmcore.solvers.separability import refuse_equal_rows, verdict_on_overlap
from svmcore.threads import Progress, Pulse

_SAMPLE = 4  # one row in this many
_MOST_ROUNDS = 200
_WRONG_SIDE = 1e-7
_ROUGH, _FINE = 1e-4, 1e-11  # the relative duality gaps of a guess, and of a start for the finish


@dataclass(frozen=True, eq=False)
class _Fit:
    """f(x) = w·(x - origin) + offset"""

    alpha: Floats
    w: Floats
    origin: Floats
    offset: float

    @property
    def v(self) -> Floats:
        """(w, b)"""
        return np.append(self.w, self.offset - self.origin @ self.w)


@dataclass(frozen=True, eq=False)
class _Rows:
    features: Floats
    y: Floats
    costs: Floats

    def __len__(self) -> int:
        return len(self.y)

    @property
    def near_count(self) -> int:
        """About how many rows change sides between a sample's margin and the true one."""
        return int(max(300, 2.5 * math.sqrt(len(self) * (self.features.shape[1] + 1))))

    @property
    def are_few(self) -> bool:
        return len(self) <= max(1500, 3 * self.near_count)

    def take(self, rows: Indices) -> "_Rows":
        return _Rows(self.features.take(rows, axis=0), self.y[rows], self.costs[rows])

    def excess(self, v: Floats) -> Floats:
        """yf - 1"""
        return np.asarray(self.y * (self.features @ v[:-1] + v[-1]) - 1)

    def nearest(self, excess: Floats, count: int) -> Mask:
        """The rows nearest their margin, among them some of each class."""
        distance = np.abs(excess)
        near = np.zeros(len(self), bool)
        near[np.argpartition(distance, count)[:count]] = True
        for members in self.y > 0, self.y < 0:
            if not (near & members).any():
                near[np.argmin(np.where(members, distance, np.inf))] = True
        return near

    def reduced(self, near: Mask, inside: Mask) -> tuple["_Rows", Floats]:
        """The near rows, then a point for each class's other inside rows; and their costs in it."""
        kept, merged = self.take(np.flatnonzero(near)), inside & ~near
        signs = [sign for sign in (1, -1) if (merged & (self.y == sign)).any()]
        shares = np.zeros((len(signs), len(self)))
        for share, sign in zip(shares, signs, strict=True):
            np.multiply(self.costs, merged & (self.y == sign), out=share)
        totals = shares.sum(axis=1)
        features = np.vstack([kept.features, shares @ self.features / totals[:, np.newaxis]])
        return _Rows(features, np.append(kept.y, signs), np.append(kept.costs, totals)), shares


def solve_by_screening(problem: Problem, progress: Progress) -> Solution:
    refuse_extreme_costs(problem)
    features, origin = _features(problem)
    rows = _Rows(features, problem.y, problem.costs)
    if problem.is_hard:
        fit = _hard_margin(problem, rows, lambda: progress(0.0))
    elif rows.are_few:
        fit = _exactly(rows, lambda: progress(0.0))
    else:
        _, excess = _guess(rows, 8, lambda: progress(0.0))
        fit = _soft_margin(rows, excess, lambda: progress(0.8))
    plane = Plane(problem.kernel, fit.w, origin + fit.origin)
    solution = Solution(problem, fit.alpha, plane, fit.offset, Route.INTERIOR_POINT)
    if ((fit.alpha > 0) & (fit.alpha < problem.costs)).any():
        return solution
    return replace(solution, offset=middle_offset(problem, fit.alpha, plane(problem.X)))


def _features(problem: Problem) -> tuple[Floats, Floats]:
    """phi(X) - origin, and the origin. Only data far from zero are worth a centred copy."""
    with np.errstate(over="ignore", invalid="ignore"):
        features = problem.kernel.features(problem.X)
        sample = features[:: max(1, len(features) // 100)]
        if not np.abs(sample).max() < 1e120:
            raise InputError("core.out_of_range")
        if np.abs(sample[0]).max() > 1e3 * np.ptp(sample, axis=0).max():
            return features - sample[0], sample[0].copy()
    return features, np.zeros(features.shape[1])


def _soft_margin(rows: _Rows, excess: Floats, pulse: Pulse) -> _Fit:
    """Keep the guessed sides, and let the near rows grow until none of the others is wrong."""
    count = max(rows.near_count // 8, 200 + 6 * rows.features.shape[1])
    inside, near = excess < 0, rows.nearest(excess, count)
    for _ in range(_MOST_ROUNDS):
        reduced, shares = rows.reduced(near, inside)
        fit, kept = _exactly(reduced, pulse), int(np.count_nonzero(near))
        wrong = np.flatnonzero(_are_wrong(rows.excess(fit.v), near, inside))
        if not wrong.size:
            alpha = (fit.alpha[kept:] / reduced.costs[kept:]) @ shares
            alpha[near] = fit.alpha[:kept]
            return replace(fit, alpha=alpha)
        near[wrong[:: len(wrong) // kept + 1]] = True
        if len(wrong) > kept // 10:
            near |= rows.nearest(excess, min(2 * kept, len(rows) - 1))
    raise TooCloseToDecide("core.too_close")


def _are_wrong(excess: Floats, near: Mask, inside: Mask) -> Mask:
    return ~near & (np.where(inside, excess, -excess) > _WRONG_SIDE)


def _guess(rows: _Rows, rounds: int, pulse: Pulse) -> tuple[Floats, Floats]:
    """A rough (w, b), and each row's yf - 1. A reduced problem overshoots, so go only part way."""
    if rows.are_few:
        v = _roughly(rows, _ROUGH, pulse).v
        return v, rows.excess(v)
    v, _ = _guess(_sample(rows), 2, pulse)
    excess = rows.excess(v)
    for _ in range(rounds):
        near, inside = rows.nearest(excess, rows.near_count), excess < 0
        target = _roughly(rows.reduced(near, inside)[0], _ROUGH, pulse).v
        reached = rows.excess(target)
        if np.count_nonzero(_are_wrong(reached, near, inside)) <= rows.near_count // 50:
            return target, reached
        share = _best_share(v[:-1], target[:-1], excess, reached, rows.costs)
        v, excess = v + share * (target - v), excess + share * (reached - excess)
    return v, excess


def _best_share(w: Floats, target: Floats, excess: Floats, reached: Floats, costs: Floats) -> float:
    """How far from w towards the target the objective is least. Each crossing steepens it."""
    move, change = target - w, reached - excess
    crossing = np.flatnonzero((excess < 0) != (reached < 0))
    crossing = crossing[np.argsort(-excess[crossing] / change[crossing])]
    shares = -excess[crossing] / change[crossing]
    jumps = np.cumsum(costs[crossing] * np.abs(change[crossing]))
    slopes = w @ move - (costs * (excess < 0)) @ change + shares * (move @ move) + jumps
    return float(shares[slopes >= 0].min(initial=1))


def _sample(rows: _Rows) -> _Rows:
    """Each row's cost stands for those left out. A rare class is kept whole."""
    chances = np.full(len(rows), 1 / _SAMPLE)
    for members in rows.y > 0, rows.y < 0:
        if np.count_nonzero(members) < rows.near_count / 2:
            chances[members] = 1
    chosen = np.flatnonzero(np.random.default_rng(len(rows)).random(len(rows)) < chances)
    return replace(rows.take(chosen), costs=rows.costs[chosen] / chances[chosen])


def _roughly(rows: _Rows, accuracy: float, pulse: Pulse) -> _Fit:
    with np.errstate(all="ignore"):  # a step that overflows is simply not the best one
        origin = rows.features.mean(axis=0)
        centred = rows.features - origin
        if not np.abs(centred).max() < 1e120:
            raise InputError("core.out_of_range")
        v, alpha = interior_point.estimate(centred, rows.y, rows.costs, accuracy, pulse)
    return _Fit(alpha, v[:-1], origin, float(v[-1]))


def _exactly(rows: _Rows, pulse: Pulse) -> _Fit:
    estimate = _roughly(rows, _FINE, pulse).alpha
    problem = Problem(rows.features, rows.y, Linear(), 1.0, rows.costs)
    return _as_fit(solve_exactly(problem, estimate, on_step=pulse))


def _hard_margin(problem: Problem, rows: _Rows, pulse: Pulse) -> _Fit:
    """No row is inside a hard margin, so solve for a few and keep adding the worst of the rest."""
    batch = 200 + 4 * rows.features.shape[1]
    kept = np.union1d(
        np.arange(0, len(rows), len(rows) // batch + 1), [rows.y.argmin(), rows.y.argmax()]
    )
    alpha = np.zeros(len(rows))
    for _ in range(_MOST_ROUNDS):
        fit = _separate(problem, rows, kept, alpha[kept], pulse)
        alpha[kept] = fit.alpha
        excess = rows.excess(fit.v)
        excess[kept] = 0
        wrong = np.flatnonzero(excess < -_WRONG_SIDE)
        if not wrong.size:
            return replace(fit, alpha=alpha)
        kept = np.union1d(kept, wrong[np.argsort(excess[wrong])[:batch]])
    raise TooCloseToDecide("core.too_close")


def _separate(problem: Problem, rows: _Rows, kept: Indices, start: Floats, pulse: Pulse) -> _Fit:
    if not np.isfinite(features := rows.features[kept]).all():
        raise InputError("core.out_of_range")
    try:
        return _as_fit(solve_exactly(Problem(features, rows.y[kept]), start, on_step=pulse))
    except NotSeparable as overlap:
        raise verdict_on_overlap(problem, kept[overlap.witness.rows]) from None
    except TooCloseToDecide:
        refuse_equal_rows(problem)
        raise


def _as_fit(solution: Solution) -> _Fit:
    assert isinstance(solution.score, Plane)
    return _Fit(solution.alpha, solution.score.w, solution.score.origin, solution.offset)

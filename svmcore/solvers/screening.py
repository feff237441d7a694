"""Exact solutions for many rows in few written-out features, from the rows near the margin.

Rows well outside the margin are left out. Rows well inside it all have α = C, so each class's are
merged into one heavy point. That smaller problem can only have a lower optimum; if every row turns
out to be on the side that was guessed, its solution solves the whole. Otherwise the wrong guesses
join the near rows. The first guess comes from solving a sample in the same way.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from svmcore.arrays import Floats, Indices, Mask
from svmcore.decision import Plane
from svmcore.errors import InputError, NotSeparable, TooCloseToDecide
from svmcore.kernels import Linear
from svmcore.problem import Problem
from svmcore.solution import Route, Solution, offset_interval
from svmcore.solvers import interior_point
from svmcore.solvers.exact import solve_exactly
from svmcore.solvers.separability import refuse_equal_rows, verdict_on_overlap
from svmcore.threads import Progress, Pulse

_SAMPLE = 4  # one row in this many
_MOST_ROUNDS = 200


@dataclass(frozen=True, eq=False)
class _Rows:
    features: Floats
    y: Floats
    costs: Floats

    def __len__(self) -> int:
        return len(self.y)

    @property
    def near_count(self) -> int:
        return int(max(300, 2.5 * math.sqrt(len(self) * (self.features.shape[1] + 1))))

    def take(self, rows: Indices) -> "_Rows":
        return _Rows(self.features[rows], self.y[rows], self.costs[rows])


@dataclass(frozen=True, eq=False)
class _Fit:
    """f(x) = w·(x - origin) + offset"""

    alpha: Floats
    w: Floats
    origin: Floats
    offset: float

    def decision(self, features: Floats) -> Floats:
        return features @ self.w + (self.offset - self.origin @ self.w)


def solve_by_screening(problem: Problem, progress: Progress) -> Solution:
    with np.errstate(over="ignore", invalid="ignore"):
        rows = _Rows(problem.kernel.features(problem.X), problem.y, problem.costs)
    if problem.is_hard:
        fit = _hard_margin(problem, rows, lambda: progress(0.0))
    else:
        guess = _guess(rows, lambda: progress(0.0))
        fit = _refine(rows, guess, _exactly, 0, lambda: progress(0.5))
    plane = Plane(problem.kernel, fit.w, fit.origin)
    solution = Solution(problem, fit.alpha, plane, fit.offset, Route.INTERIOR_POINT)
    if ((fit.alpha > 0) & (fit.alpha < problem.costs)).any():
        return solution
    return replace(solution, offset=sum(offset_interval(problem, fit.alpha, plane(problem.X))) / 2)


def _guess(rows: _Rows, pulse: Pulse) -> _Fit | None:
    """A rough fit to a stratified sample, or None where the rows are few enough to take whole."""
    if len(rows) <= max(1500, 3 * rows.near_count):
        return None
    random = np.random.default_rng(0)
    picked = random.random(len(rows)) < 1 / _SAMPLE
    shares = np.full(len(rows), 1 / _SAMPLE)
    for members in rows.y > 0, rows.y < 0:
        if np.count_nonzero(members) < rows.near_count / 2:  # a rare class is kept whole
            picked[members], shares[members] = True, 1
    chosen = np.flatnonzero(picked)
    sample = _Rows(rows.features[chosen], rows.y[chosen], rows.costs[chosen] / shares[chosen])
    return _refine(sample, _guess(sample, pulse), _roughly, sample.near_count // 50, pulse)


def _refine(
    rows: _Rows,
    guess: _Fit | None,
    solve: Callable[[_Rows, Pulse], _Fit],
    spared: int,
    pulse: Pulse,
) -> _Fit:
    """Solve, until no more than `spared` rows are on another side than was guessed."""
    if guess is None:
        return solve(rows, pulse)
    excess = rows.y * guess.decision(rows.features) - 1
    inside, near = excess < 0, np.zeros(len(rows), bool)
    near[np.argpartition(np.abs(excess), rows.near_count)[: rows.near_count]] = True
    for members in rows.y > 0, rows.y < 0:
        near[np.argmin(np.where(members, np.abs(excess), np.inf))] = True
    for _ in range(_MOST_ROUNDS):
        kept = np.flatnonzero(near)
        reduced, shares = _reduced(rows, kept, inside & ~near)
        fit = solve(reduced, pulse)
        excess = rows.y * fit.decision(rows.features) - 1
        wrong = np.flatnonzero(~near & (np.where(inside, excess, -excess) > 1e-7))
        if len(wrong) <= spared:
            merged = fit.alpha[len(kept) :] / reduced.costs[len(kept) :]
            alpha = merged @ shares
            alpha[kept] = fit.alpha[: len(kept)]
            return replace(fit, alpha=alpha)
        near[wrong[:: len(wrong) // len(kept) + 1]] = True
    raise TooCloseToDecide("core.too_close")


def _reduced(rows: _Rows, kept: Indices, merged: Mask) -> tuple[_Rows, Floats]:
    """The kept rows and a point for each class's merged ones; and each row's cost in each point."""
    near = rows.take(kept)
    signs = [sign for sign in (1, -1) if (merged & (rows.y == sign)).any()]
    shares = np.zeros((len(signs), len(rows)))
    for share, sign in zip(shares, signs, strict=True):
        np.multiply(rows.costs, merged & (rows.y == sign), out=share)
    totals = shares.sum(axis=1)
    means = shares @ rows.features / totals[:, np.newaxis]
    features = np.vstack([near.features, means])
    return _Rows(features, np.append(near.y, signs), np.append(near.costs, totals)), shares


def _roughly(rows: _Rows, pulse: Pulse, accuracy: float = 1e-4) -> _Fit:
    with np.errstate(all="ignore"):  # a step that overflows is simply not the best one
        origin = rows.features.mean(axis=0)
        Z = np.column_stack([rows.features - origin, np.ones(len(rows))]) * rows.y[:, np.newaxis]
        if not np.abs(Z).max() < 1e120:
            raise InputError("core.out_of_range")
        v, alpha = interior_point.estimate(Z, rows.costs, accuracy, pulse)
    return _Fit(alpha, v[:-1], origin, float(v[-1]))


def _exactly(rows: _Rows, pulse: Pulse) -> _Fit:
    estimate = _roughly(rows, pulse, 1e-10).alpha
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
        excess = rows.y * fit.decision(rows.features) - 1
        excess[kept] = 0
        wrong = np.flatnonzero(excess < -1e-7)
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

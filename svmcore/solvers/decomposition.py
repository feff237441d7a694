"""SMO for problems whose kernel matrix is too large to keep.

To improve a set of rows: choose a part of it, improve that, and bring the slopes of the rest up to
date. The part is the rows still in play or, while those are too many, a working set. A part that is
small enough gets its kernel matrix and goes to `smo`. Memory grows with n, since no kernel values
are cached. Most work is done in float32, and the result is then checked in float64.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmcore.arrays import EPSILON, Floats, Indices
from svmcore.embedding import embed
from svmcore.errors import TooCloseToDecide
from svmcore.problem import Problem
from svmcore.solvers import active_set, smo
from svmcore.solvers.gram import Gram
from svmcore.solvers.separability import verdict_on_overlap
from svmcore.solvers.working_set import Part, working_set
from svmcore.threads import Progress
from svmcore.tiles import Precision

_BLOCK = 2_048  # a part of up to this many rows always gets its kernel matrix
_LARGEST_MATRIX_BYTES = 144 << 20
_EXACT_BLOCK = 1_280
_SHRUNK = 0.75  # the rows in play are a part of their own once they are this share of the rows
_STAGE = 0.15  # a part is improved until its gap is this share of the whole's
_AIM = 0.9  # of tol; the rest is left for rounding

# Work is counted in multiply-adds and not in seconds, so that results repeat.
_WORK_FOR_ANY_FIT = 1e12
_MOST_PASSES = 200  # over the whole kernel matrix
_CRAWL = 1e10  # SMO that spends this on one block is crawling
_ACTIVE_SET_STEP = 1.5e7

_PROBES = 16
_SAFETY = 8  # rounding is taken to be this many times the worst that the probes met


@dataclass(frozen=True, eq=False)
class Outcome:
    alpha: Floats
    offset: float  # for the kernel as `Gram` has it: see `scores`
    scores: Floats  # f - offset at each row
    gap: float  # an upper estimate, rounding included


class _OutOfWork(Exception):
    pass


class Decomposition:
    """Solves problems on one training set in turn, each from where the last one ended."""

    def __init__(self, problem: Problem, tol: float, fits: int = 1) -> None:
        self._problem, self._tol, self._fits = problem, tol, fits
        self._gram = Gram(problem.kernel, problem.X)
        self._sizes = np.sqrt(self._gram.diagonal)  # a slope's rounding grows with ‖phi(x)‖
        count = len(problem)
        self._all = Part(np.arange(count), np.zeros(count), problem.y.copy(), problem.box)
        self._noise = 0.0  # in the slopes, for a size of 1
        self._precision: Precision = np.float64
        self._used_float32 = False

    @cached_property
    def _random(self) -> np.random.Generator:
        return np.random.default_rng(0)

    def solve(
        self,
        problem: Problem,
        progress: Progress,
        start: Floats | None = None,
        most_work: float = 0,
    ) -> Outcome:
        """`problem` may differ from the last only by a larger C. `start` is a feasible αy."""
        self._progress, self._done = progress, 0.0
        most_work = most_work or _WORK_FOR_ANY_FIT + _MOST_PASSES * self._gram.whole_cost
        self._most_work = self._gram.work + most_work
        self._precision = self._gram.precision_for(float(problem.costs.max()))
        self._used_float32 |= self._precision is np.float32
        if problem is not self._problem:
            self._move_to(problem)
        if start is not None:
            self._all.c[:] = start
            self._refresh()
        self._first_gap = max(self._all.gap, 2 * self._tol)
        try:
            gap = self._converge()
        except _OutOfWork:
            self._refresh()
            gap = self._all.gap + self._float64_noise()
        return Outcome(np.abs(self._all.c), self._all.offset, problem.y - self._all.slopes, gap)

    def _move_to(self, problem: Problem) -> None:
        """Where most multipliers are at the old C, they will be at the new one: scale them all."""
        old, c, slopes = self._problem, self._all.c, self._all.slopes
        at_cost = np.abs(c) == old.costs
        if not problem.is_hard and 2 * at_cost.sum() > np.count_nonzero(c):
            ratio = problem.C / old.C
            c = np.where(at_cost, problem.costs * problem.y, c * ratio).clip(*problem.box)
            slopes = problem.y - ratio * (problem.y - slopes)
            self._noise *= ratio
        self._problem, self._all = problem, Part(self._all.rows, c, slopes, problem.box)

    def _converge(self) -> float:
        for attempt in range(6):
            if attempt == 3:
                self._use_float64()
            self._improve(self._all, _AIM * self._tol)
            if (gap := self._audited_gap()) < self._tol:
                return gap
        raise _OutOfWork

    # Descent

    def _improve(self, part: Part, goal: float) -> None:
        """Bring the gap among these rows under `goal`."""
        chosen = np.empty(0, np.intp)
        while (gap := part.gap) >= goal:
            self._report(gap if part is self._all else math.inf)
            if self._has_room_for(part):
                self._improve_block(part, goal)
                continue
            playing = part.in_play()
            if len(playing) < _SHRUNK * len(part):
                chosen, least = playing, 0.9 * goal
            else:  # aims past the goal, or each later set would push this one's rows back over it
                chosen, least = working_set(part, chosen, self._random), 0.3 * goal
            inner = part.take(chosen)
            self._improve(inner, max(least, _STAGE * gap))
            self._put_back(part, chosen, inner)

    def _has_room_for(self, part: Part) -> bool:
        """A large matrix pays only if it is read many times: for free rows, or for several C."""
        if len(part) <= _BLOCK:
            return True
        if len(part) ** 2 * np.dtype(self._precision).itemsize > _LARGEST_MATRIX_BYTES:
            return False
        return (part is self._all and self._fits > 1) or 5 * part.free.sum() > len(part)

    def _put_back(self, part: Part, chosen: Indices, inner: Part) -> None:
        change = inner.c - part.c[chosen]
        moved = np.flatnonzero(change)
        others = np.ones(len(part), bool)
        others[chosen] = False
        part.slopes[others] -= self._gram.times(
            part.rows[others], inner.rows[moved], change[moved], self._precision, self._pulse
        )
        part.c[chosen], part.slopes[chosen] = inner.c, inner.slopes

    def _improve_block(self, part: Part, goal: float) -> None:
        K = self._gram.matrix(part.rows, self._precision, self._pulse)
        allowed = min(_CRAWL, self._most_work - self._gram.work)
        self._gram.work += smo.optimise(K, part.slopes, part.c, part.box, goal, allowed)
        if part.gap >= goal:
            self._report(math.inf)
            chosen = working_set(part, np.arange(len(part)), self._random, _EXACT_BLOCK)
            inner = part.take(chosen)
            self._finish_exactly(inner)
            self._put_back(part, chosen, inner)

    def _finish_exactly(self, part: Part) -> None:
        """SMO crawls along narrow valleys, which the active set crosses in one step each."""
        embedding = embed(self._problem.X[part.rows], self._problem.kernel)
        points, area = embedding.points, embedding.scale**2
        start, box = part.c * area, (part.box[0] * area, part.box[1] * area)
        targets = part.slopes + points @ (start @ points)

        def on_step() -> None:
            self._gram.work += _ACTIVE_SET_STEP + 50 * points.size
            self._report(math.inf)

        try:
            found = active_set.maximise(points, targets, box, start, on_step)
        except TooCloseToDecide:
            raise _OutOfWork from None
        if isinstance(found, active_set.Unbounded):
            raise verdict_on_overlap(self._problem, part.rows[found.rows])
        change = found.c / area - part.c
        part.slopes[:] -= self._gram.times(part.rows, part.rows, change, np.float64, self._pulse)
        part.c[:] = found.c / area
        if EPSILON * np.abs(found.c).max() > self._tol:
            raise _OutOfWork

    # Rounding

    def _audited_gap(self) -> float:
        """Measure the rounding on a few rows, then recompute each slope where it could matter."""
        everything, finest = self._all, self._float64_noise()
        if not self._used_float32 and finest < 1e-6 * self._tol:
            return max(0.0, everything.gap) + finest
        support = np.flatnonzero(everything.c)
        probes = np.concatenate([_evenly(support, _PROBES), _evenly(everything.rows, _PROBES)])
        errors = np.abs(self._true_slopes(probes) - everything.slopes[probes])
        seen = np.max(errors / self._sizes[probes].clip(min=1e-300))
        self._noise = max(self._noise, _SAFETY * float(seen))
        doubt = self._noise * self._sizes
        if everything.gap_within(doubt) >= self._tol:
            doubtful = everything.near_the_gap(doubt + self._tol / 4)
            everything.slopes[doubtful] = self._true_slopes(doubtful)
            doubt[doubtful] = 0
        return everything.gap_within(doubt) + finest

    def _true_slopes(self, rows: Indices) -> Floats:
        c = self._all.c
        support = np.flatnonzero(c)
        scores = self._gram.times(rows, support, c[support], np.float64, self._pulse)
        return self._problem.y[rows] - scores

    def _float64_noise(self) -> float:
        terms = self._all.c * self._sizes
        return 8 * EPSILON * math.sqrt(np.square(terms).sum() * self._gram.mean_diagonal)

    def _use_float64(self) -> None:
        self._precision = np.float64
        self._refresh()

    def _refresh(self) -> None:
        self._all.slopes[:], self._noise = self._true_slopes(self._all.rows), 0.0

    # Progress

    def _report(self, gap: float) -> None:
        """The gap shrinks about geometrically, so its logarithm measures the way done."""
        if self._gram.work >= self._most_work - 1:
            raise _OutOfWork
        if self._tol < gap < self._first_gap:
            way = math.log(self._first_gap / gap) / math.log(self._first_gap / self._tol)
            self._done = max(self._done, way)
        self._pulse()

    def _pulse(self) -> None:
        self._progress(self._done)


def _evenly(rows: Indices, count: int) -> Indices:
    return rows[:: max(1, len(rows) // count)][:count]

"""SMO for problems whose kernel matrix is too large to keep.

To improve a set of rows: choose a part of it, improve that, and bring the slopes of the rest up to
date. The part is the rows still in play or, while those are too many, a working set. A part that is
small enough gets its kernel matrix and goes to `smo`. No other kernel values are kept, so memory
grows with n. Most work is done in float32, and the result is then checked in float64.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmcore.arrays import EPSILON, Floats, Indices
from svmcore.embedding import embed
from svmcore.errors import TooCloseToDecide
from svmcore.problem import Problem
from svmcore.solvers import active_set, smo
from svmcore.solvers.budget import Budget, GaveUp
from svmcore.solvers.exact import refuse_extreme_costs
from svmcore.solvers.gram import Gram
from svmcore.solvers.rounding import Auditor
from svmcore.solvers.separability import verdict_on_overlap
from svmcore.solvers.working_set import Part, working_set
from svmcore.threads import Progress
from svmcore.tiles import Precision

_BLOCK = 2_048  # a part of up to this many rows always gets its kernel matrix
_LARGEST_MATRIX_BYTES = 144 << 20
_EXACT_BLOCK = 1_280  # the most rows that go to the active set
_SHRUNK = 0.75  # the rows in play are a part of their own once they are this share of the rows
_STAGE = 0.15  # a part is improved until its gap is this share of the whole's
_AIM = 0.9  # of tol; the rest is left for rounding
_AUDITS = 6  # the later half of them after work in float64

# Work, in multiply-adds.
_WORK_FOR_ANY_FIT = 1e12
_MOST_PASSES = 200  # over the whole kernel matrix, on top of that
_LEAST_SPELL, _LONGEST_SPELL = 1e9, 1e10  # of SMO on one block, between looks at how it is going
_ACTIVE_SET_STEP = 6e6


@dataclass(frozen=True, eq=False)
class Outcome:
    alpha: Floats
    offset: float
    scores: Floats  # f - offset at each row
    gap: float  # an upper estimate, rounding included


class Decomposition:
    """Solves `fits` problems on one training set in turn, each from where the last one ended."""

    def __init__(self, problem: Problem, tol: float, fits: int = 1) -> None:
        self._problem, self._tol, self._fits = problem, tol, fits
        self._budget = Budget(tol)
        self._gram = Gram(problem.kernel, problem.X, self._budget)
        self._auditor = Auditor(self._gram, problem.y, tol)
        count = len(problem)
        self._all = Part(np.arange(count), np.zeros(count), problem.y.copy(), problem.box)
        self._precision: Precision = np.float64

    def solve(
        self,
        problem: Problem,
        progress: Progress,
        start: Floats | None = None,
        most_work: float = 0,
    ) -> Outcome:
        """`problem` may differ from the last only by a larger C. `start` is a feasible αy."""
        refuse_extreme_costs(problem)
        usual_work = _WORK_FOR_ANY_FIT + _MOST_PASSES * self._gram.whole_cost
        self._budget.begin(most_work or usual_work, progress)
        self._precision = self._gram.precision_for(float(problem.costs.max()))
        if problem is not self._problem:
            self._move_to(problem)
        if start is not None:
            self._all.c[:] = start
            self._auditor.refresh(self._all)
        try:
            gap = self._converge()
        except GaveUp:
            self._auditor.refresh(self._all)
            gap = max(0.0, self._all.gap) + self._auditor.float64_noise(self._all)
        return Outcome(np.abs(self._all.c), self._all.offset, problem.y - self._all.slopes, gap)

    @cached_property
    def _random(self) -> np.random.Generator:
        return np.random.default_rng(0)

    def _move_to(self, problem: Problem) -> None:
        old, whole, ratio = self._problem, self._all, problem.C / self._problem.C
        if not problem.is_hard and smo.follow_C(
            whole.slopes, whole.c, problem.y, old.box, problem.box, ratio
        ):
            self._auditor.noise *= ratio
        self._problem, self._all = problem, replace(whole, box=problem.box)

    def _converge(self) -> float:
        for audit in range(_AUDITS):
            if audit == _AUDITS // 2:
                self._precision = np.float64
                self._auditor.refresh(self._all)
            self._improve(self._all, _AIM * self._tol)
            if (gap := self._auditor.widest_gap(self._all)) < self._tol:
                return gap
        raise GaveUp

    def _improve(self, part: Part, goal: float) -> None:
        """Bring the gap among these rows under `goal`."""
        chosen = np.empty(0, np.intp)
        while (gap := part.gap) >= goal:
            self._budget.check(gap if part is self._all else math.inf)
            if self._has_room_for(part):
                self._improve_block(part, goal)
                continue
            playing = part.in_play()
            if len(playing) < _SHRUNK * len(part):
                chosen, least = playing, 0.9 * goal
            else:  # aims past the goal, or each later set would push this one's rows back over it
                chosen, least = working_set(part, chosen, self._random), 0.3 * goal
            inner = part.take(chosen)
            gets_large_matrix = len(inner) > _BLOCK and self._has_room_for(inner)
            try:
                self._improve(inner, least if gets_large_matrix else max(least, _STAGE * gap))
            except GaveUp:
                part.c[chosen] = inner.c  # the way made so far is kept
                raise
            self._put_back(part, chosen, inner)

    def _has_room_for(self, part: Part) -> bool:
        """A large matrix pays only if it is read many times: for free rows, or for several C."""
        if len(part) <= _BLOCK:
            return True
        if len(part) ** 2 * np.dtype(self._precision).itemsize > _LARGEST_MATRIX_BYTES:
            return False
        return bool((part is self._all and self._fits > 1) or 7 * part.free.sum() > len(part))

    def _put_back(self, part: Part, chosen: Indices, inner: Part) -> None:
        change = inner.c - part.c[chosen]
        moved = np.flatnonzero(change)
        others = np.ones(len(part), bool)
        others[chosen] = False
        part.slopes[others] -= self._gram.times(
            part.rows[others], inner.rows[moved], change[moved], self._precision
        )
        part.c[chosen], part.slopes[chosen] = inner.c, inner.slopes

    def _improve_block(self, part: Part, goal: float) -> None:
        K, spent = self._gram.matrix(part.rows, self._precision), 0.0
        while True:
            spell = min(max(_LEAST_SPELL, spent / 2), _LONGEST_SPELL, self._budget.left)
            work = smo.optimise(K, part.slopes, part.c, part.box, goal, spell)
            spent += work
            self._budget.spend(work)
            if not (gap := part.gap) >= goal:
                return
            self._budget.check(gap if part is self._all else math.inf)
            if spent > _exact_cost(part):
                self._cross_valleys(part)
                return

    def _cross_valleys(self, part: Part) -> None:
        """SMO crawls along narrow valleys, which the active set crosses in one step each."""
        chosen = part.in_play()
        if len(chosen) > _EXACT_BLOCK:
            chosen = working_set(part, chosen, self._random, _EXACT_BLOCK)
        inner = part.take(chosen)
        best = self._exact_optimum(inner)
        inner.slopes[:] -= self._gram.times(inner.rows, inner.rows, best - inner.c, np.float64)
        inner.c[:] = best
        self._put_back(part, chosen, inner)

    def _exact_optimum(self, part: Part) -> Floats:
        embedding = embed(self._problem.X[part.rows], self._problem.kernel)
        points, area = embedding.points, embedding.scale**2
        start, box = part.c * area, (part.box[0] * area, part.box[1] * area)
        targets = part.slopes + points @ (start @ points)

        def on_step() -> None:
            self._budget.spend(_ACTIVE_SET_STEP + 50 * points.size)
            self._budget.check()

        try:
            found = active_set.maximise(points, targets, box, start, on_step)
        except TooCloseToDecide:
            raise GaveUp from None
        if isinstance(found, active_set.Unbounded):
            raise verdict_on_overlap(self._problem, part.rows[found.rows])
        if not EPSILON * np.abs(found.c).max() < self._tol:  # rounding alone would exceed tol
            raise GaveUp
        return np.asarray(found.c / area)


def _exact_cost(part: Part) -> float:
    """A guess at the active set's work. SMO that has spent more than this is crawling."""
    free = float(min(part.free.sum(), _EXACT_BLOCK))
    return free * (_ACTIVE_SET_STEP + 15 * free**2)

"""An active-set method in float64: exact to rounding, with exact zeros.

    maximise    targets·c - ½‖Σ cᵢ pointsᵢ‖²
    subject to  lower ≤ c ≤ upper,  Σc = Σstart

With targets y and c = αy this is the SVM dual; with targets ½‖point‖² it is the smallest ball.
The method keeps a set of free rows, whose points are affinely independent, and holds every other c
at a bound. It solves for the free rows, drops one that reaches a bound, and frees the row that
breaks the KKT conditions most, until none does.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import qr, qr_delete
from scipy.linalg.blas import dtrsv

from svmcore.arrays import EPSILON, Floats, Indices
from svmcore.errors import TooCloseToDecide

_DEPENDENT = 1e-13  # a point this close to the span of the free points lies in it
_TOLERANCE = 1e-11


@dataclass(frozen=True, eq=False)
class Optimum:
    c: Floats
    w: Floats  # Σ cᵢ pointsᵢ, but taken from the free rows' equations, which keeps more digits


@dataclass(frozen=True, eq=False)
class Unbounded:
    rows: Indices  # raising these rows' |c| together raises the objective without end


def maximise(
    points: Floats,
    targets: Floats,
    box: tuple[Floats, Floats],
    start: Floats,
    on_step: Callable[[], None] | None = None,
) -> Optimum | Unbounded:
    """Solve from a feasible `start`. The points should lie in the unit ball."""
    search = _Search(points, targets, box, start)
    for _ in range(50 * len(targets) + 200):
        if outcome := search.step():
            return outcome
        if on_step:
            on_step()
    raise TooCloseToDecide("core.too_close")


class _FreeRows:
    """The free rows, and a QR factorisation of the matrix whose columns are their (point, 1)."""

    def __init__(self, lifted: Floats, candidates: Indices) -> None:
        self._lifted = lifted
        Q, R, order = qr(lifted[candidates].T, mode="economic", pivoting=True, check_finite=False)
        rank = int((np.abs(R.diagonal()) > _DEPENDENT).sum())
        self.rows: list[int] = candidates[order[:rank]].tolist()
        self._Q, self._R = Q[:, :rank], np.asfortranarray(R[:rank, :rank])

    @property
    def span_everything(self) -> bool:
        return bool(len(self.rows) == self._lifted.shape[1])

    def add(self, row: int) -> Floats | None:
        """Free a row. If it depends on the free rows, return its weights on them instead."""
        along, across = self._split(self._lifted[row])
        height = float(np.sqrt(across @ across))
        if height <= _DEPENDENT:
            return np.asarray(dtrsv(self._R, along))
        size = len(self.rows)
        R = np.zeros((size + 1, size + 1), order="F")
        R[:size, :size], R[:size, size], R[size, size] = self._R, along, height
        self._Q, self._R = np.vstack([self._Q.T, across / height]).T, R
        self.rows.append(row)
        return None

    def drop(self, position: int) -> None:
        self.rows.pop(position)
        size = len(self.rows)
        if size:
            Q, R = qr_delete(self._Q, self._R, position, which="col", check_finite=False)
        else:
            Q, R = self._Q, self._R
        self._Q, self._R = Q[:, :size], np.asfortranarray(R[:size, :size])

    def solve(self, targets: Floats, pull: Floats) -> tuple[Floats, Floats]:
        """The c and w for which w·point + b = target on each free row, for one b.

        `pull` is what the other rows add to (w, Σc).
        """
        Q, R = self._Q, self._R
        wanted = dtrsv(R, targets - targets[0], trans=1)  # b absorbs the shift
        pull_along, pull_across = self._split(pull)
        bias_along = Q[-1]
        b = (bias_along @ wanted + pull_across[-1]) / (bias_along @ bias_along)
        w = Q @ wanted + pull_across
        if not self.span_everything:
            w -= b * (Q @ bias_along)
        return dtrsv(R, wanted - pull_along - b * bias_along), w[:-1]

    def _split(self, vector: Floats) -> tuple[Floats, Floats]:
        """Coordinates within the span of the free rows, and the part outside it."""
        along = vector @ self._Q
        if self.span_everything:
            return along, np.zeros_like(vector)
        across = vector - self._Q @ along
        leftover = across @ self._Q  # a second pass removes what rounding left in the span
        return along + leftover, across - self._Q @ leftover


class _Search:
    def __init__(
        self, points: Floats, targets: Floats, box: tuple[Floats, Floats], start: Floats
    ) -> None:
        self.points, self.targets = points, targets
        self.lower, self.upper = box
        self.c = start.copy()
        self.lifted = np.column_stack([points, np.ones(len(points))])
        total = float(start.sum())
        self.total = total if abs(total) > 1e-12 * np.abs(start).sum() else 0.0
        inside = np.flatnonzero((start > self.lower) & (start < self.upper))
        self.free = _FreeRows(self.lifted, inside if inside.size else np.array([0]))
        self.waiting: list[int] = np.setdiff1d(inside, self.free.rows).tolist()

    def step(self) -> Optimum | Unbounded | None:
        if self.waiting:
            return self._admit(self.waiting.pop())
        rows = np.array(self.free.rows)
        held = self.c.copy()
        held[rows] = 0
        pull = held @ self.lifted
        pull[-1] -= self.total
        best, w = self.free.solve(self.targets[rows], pull)
        if len(rows) > 1:
            blocked = self._move(rows, best - self.c[rows], longest=1.0)
            if blocked is not None:
                self.free.drop(blocked)
                return None
        violator = self._worst_violator(rows, w)
        if violator is None:
            return Optimum(self._tidied(), w)
        self.waiting.append(violator)
        return None

    def _admit(self, row: int) -> Unbounded | None:
        """Free a row. One that depends on the free rows trades with them, which leaves w alone."""
        weights = self.free.add(row)
        if weights is None:
            return None
        weights[np.abs(weights) < _DEPENDENT] = 0
        rows, trade = np.array([*self.free.rows, row]), np.append(-weights, 1.0)
        gain = trade @ self.targets[rows]
        is_inside = self.lower[row] < self.c[row] < self.upper[row]
        if is_inside and abs(gain) < _TOLERANCE:
            trade *= -np.sign(self.c[row]) or 1  # nothing to gain, so head for zero
        elif is_inside:
            trade *= np.sign(gain)
        elif self.c[row] == self.upper[row]:
            trade *= -1
        if np.isinf(self._room(rows, trade).min()):
            return Unbounded(rows[trade != 0])
        blocked = self._move(rows, trade, longest=np.inf)
        if blocked is not None and rows[blocked] != row:
            self.free.drop(blocked)
            self.waiting.append(row)
        return None

    def _room(self, rows: Indices, direction: Floats) -> Floats:
        """How many times each row can take its part of `direction` before it meets a bound."""
        to_bound = np.where(direction > 0, self.upper[rows], self.lower[rows]) - self.c[rows]
        room = np.full(len(rows), np.inf)
        np.divide(to_bound, direction, out=room, where=direction != 0)
        return room

    def _move(self, rows: Indices, direction: Floats, longest: float) -> int | None:
        """Go along `direction`, and return the position of the row that cut the move short."""
        room = self._room(rows, direction)
        first = int(room.argmin())
        if room[first] >= longest:
            self.c[rows] += direction
            return None
        self.c[rows] += max(room[first], 0) * direction
        self.c[rows[first]] = (self.upper if direction[first] > 0 else self.lower)[rows[first]]
        return first

    def _worst_violator(self, free: Indices, w: Floats) -> int | None:
        scores = self.points @ w
        shortfall = (self.targets - self.targets[free[0]]) - (scores - scores[free[0]])
        can_follow = np.where(shortfall > 0, self.c < self.upper, self.c > self.lower)
        violation = np.abs(shortfall) * can_follow
        violation[free] = 0
        worst = int(violation.argmax())
        size = float(np.sqrt(w @ w))
        allowed = _TOLERANCE * min(1.0, size) + 16 * EPSILON * size + self._noise_in_w
        return worst if violation[worst] > allowed else None

    @property
    def _noise_in_w(self) -> float:
        """Whatever part of w the free rows leave open comes from a sum that may cancel."""
        if self.free.span_everything:
            return 0.0
        return min(1e-8, 4 * EPSILON * float(np.abs(self.c).sum()))

    def _tidied(self) -> Floats:
        """Put on its bound each free row that only rounding keeps off it."""
        c, rounding = self.c, 1e-12 * np.abs(self.c).max()
        c = np.where(c - self.lower < rounding, self.lower, c)
        return np.where(self.upper - c < rounding, self.upper, c)

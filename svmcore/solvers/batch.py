"""Many small soft-margin problems over shared points, in one compiled call.

A hundred classes make 4,950 pairs, and on small ones Python's share of each fit would be nine
tenths of the time. All work is in float64, and each gap is measured afresh at the end.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.kernels import Kernel
from svmcore.lanes import Reals, aligned, compiled, inlined, padded, read_only
from svmcore.solvers.large import is_written_out
from svmcore.solvers.smo import best_offset, edges, follow_C, move_rows, optimise
from svmcore.tiles import Tiler, entry_cost, sweep

_AIM = 0.95  # of tol; the rest is left for rounding

# Work, in multiply-adds.
LARGEST_MATRIX = 4e7  # past this, float32 and the decomposition repay their cost in Python
_PATIENCE = 2e8  # a problem that takes more is better off with the active set's help


@dataclass(frozen=True, eq=False)
class Answers:
    """Each array has a first axis for C. Only an answer whose gap is under `tol` is one."""

    alpha: Floats  # for each of the problems' rows, end to end
    offsets: Floats  # b, for each problem
    normals: Floats  # w, for each problem; of no length unless the features are written out
    gaps: Floats


class Batcher:
    """Solves problems whose rows are drawn from X. A row costs C times its weight."""

    def __init__(self, X: Floats, weights: Floats, kernel: Kernel, tol: float) -> None:
        self._tiler, self._weights, self._tol = Tiler.of(kernel, X), weights, float(tol)
        self._points = self._tiler.points(X, np.float64)
        with np.errstate(over="ignore", invalid="ignore"):
            has_normal = is_written_out(kernel, X.shape[1])
            self._features = read_only(kernel.features(X) if has_normal else X[:, :0])
            self._rounding = self._tiler.rounding(self._points)

    def solve(self, rows: Indices, y: Floats, sizes: Indices, Cs: Sequence[float]) -> Answers:
        """`rows` and `y` hold the problems end to end, and `sizes` their lengths."""
        answers = Answers(
            np.zeros((len(Cs), len(rows))),
            np.zeros((len(Cs), len(sizes))),
            np.zeros((len(Cs), len(sizes), self._features.shape[1])),
            np.full((len(Cs), len(sizes)), np.inf),
        )
        _solve_each(
            (self._tiler.constants, self._points, self._features, self._rounding),
            (rows, y, self._weights[rows], sizes),
            np.array(Cs, np.float64),
            self._tol,
            (answers.alpha, answers.offsets, answers.normals, answers.gaps),
        )
        return answers


def matrix_work(sizes: Indices, inputs: int) -> Floats:
    """What the kernel matrix of a problem of each size costs."""
    return np.square(sizes, dtype=np.float64) * entry_cost(np.empty((0, inputs + 1)))


@compiled
def _solve_each(
    space: tuple[tuple[int, int, float], Reals, Floats, float],
    problems: tuple[Indices, Floats, Floats, Indices],
    Cs: Floats,
    tol: float,
    answers: tuple[Floats, Floats, Floats, Floats],
) -> None:
    kernel, points, features, rounding = space
    all_rows, all_y, all_weights, sizes = problems
    alpha, offsets, normals, gaps = answers
    largest = end = 0
    for size in sizes:
        largest = max(largest, size)
    memory = aligned(largest, largest, np.float64).ravel()
    for problem, size in enumerate(sizes):
        start, end = end, end + size
        rows, y, weights = all_rows[start:end], all_y[start:end], all_weights[start:end]
        K = memory[: size * padded(size)].reshape(size, padded(size))
        _fill(K, kernel, points, rows)
        c, slopes, box = np.zeros(size), y.copy(), _box(y, weights, Cs[0])
        for step in range(len(Cs)):
            if step:
                old_box, box = box, _box(y, weights, Cs[step])
                follow_C(slopes, c, y, old_box, box, Cs[step] / Cs[step - 1])
            optimise(K, slopes, c, box, _AIM * tol, _PATIENCE)
            slopes, doubt = _fresh_slopes(K, y, c, rounding)
            high, low = edges(slopes, c, box)
            gap = max(high - low, 0.0) + doubt
            if not gap < tol:
                break
            gaps[step, problem], offsets[step, problem] = gap, best_offset(slopes, c, box)
            for t in range(size):
                alpha[step, start + t] = abs(c[t])
            if features.shape[1]:
                first_score = y[0] - slopes[0]
                offsets[step, problem] += _as_plane(normals[step, problem], features, rows, c)
                offsets[step, problem] += first_score


@inlined
def _fill(K: Reals, kernel: tuple[int, int, float], points: Reals, rows: Indices) -> None:
    centres, nothing = np.empty((len(rows), points.shape[1])), np.empty((0, 0))
    for t, row in enumerate(rows):
        for k in range(points.shape[1]):
            centres[t, k] = points[row, k]
    sweep(kernel, points, rows, (0, K.shape[1]), centres, nothing, nothing, K)


@inlined
def _box(y: Floats, weights: Floats, C: float) -> tuple[Floats, Floats]:
    lower, upper = np.zeros(len(y)), np.zeros(len(y))
    for t in range(len(y)):
        (upper if y[t] > 0 else lower)[t] = y[t] * (C * weights[t])
    return lower, upper


@inlined
def _fresh_slopes(K: Reals, y: Floats, c: Floats, rounding: float) -> tuple[Floats, float]:
    """y - Kc without the drift of many small updates, and the most it can widen the gap by."""
    slopes, terms, longest = y.copy(), 0.0, 0.0
    move_rows(K, slopes, np.zeros(len(c)), np.arange(len(c)), c)
    for t in range(len(c)):
        terms, longest = terms + abs(c[t]) * K[t, t] ** 0.5, max(longest, K[t, t])
    return slopes, 2 * rounding * terms * longest**0.5


@inlined
def _as_plane(w: Floats, features: Floats, rows: Indices, c: Floats) -> float:
    """Add up w, measured from the first row to keep its digits. Returns -w·phi of that row."""
    first, at_zero = features[rows[0]], 0.0
    for t, row in enumerate(rows):
        if c[t]:
            for k in range(len(w)):
                w[k] += c[t] * (features[row, k] - first[k])
    for k in range(len(w)):
        at_zero -= w[k] * first[k]
    return at_zero

"""Kernel values at the speed of the processor, for training and for prediction.

A tile is four centres against one set of lanes of points. It is worked out in registers and used at
once, so no kernel matrix need exist. Each result is added up by one thread in one order, and so
does not depend on the number of threads. BLAS and its process-wide settings play no part.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.kernels import RBF, Kernel, Polynomial
from svmcore.lanes import (
    PADDING,
    Lanes,
    Reals,
    add_to,
    aligned,
    compiled,
    exp2,
    inlined,
    load,
    padded,
    spread,
    store,
    width,
)
from svmcore.threads import Pulse, ignore, share_out

Precision = type[np.float32] | type[np.float64]

_GAUSSIAN = 0  # in place of a degree
_WORTH_A_THREAD = 3e7  # multiply-adds
_BETWEEN_PULSES = 2e9


@dataclass(frozen=True, eq=False)
class Tiler:
    """A kernel in one of two forms, 2^(-‖u - v‖²) or (u·v + coef0)^degree, and the map x ↦ u."""

    degree: int
    coef0: float
    stretch: float
    origin: Floats
    lift: Callable[[Floats], Floats]

    @classmethod
    def of(cls, kernel: Kernel, X: Floats) -> "Tiler":
        """For points like X. A linear kernel is centred on them, which only moves the offset."""
        sample = X[:: max(1, len(X) // PADDING)]
        if isinstance(kernel, RBF):
            stretch = math.sqrt(kernel.gamma / math.log(2))
            return cls(_GAUSSIAN, 0.0, stretch, sample.mean(axis=0), np.asarray)
        if isinstance(kernel, Polynomial):
            stretch, origin = math.sqrt(kernel.gamma), np.zeros(X.shape[1])
            return cls(int(kernel.degree), float(kernel.coef0), stretch, origin, np.asarray)
        return cls(1, 0.0, 1.0, kernel.features(sample).mean(axis=0), kernel.features)

    def points(self, X: Floats, precision: Precision) -> Reals:
        lifted = np.ascontiguousarray(self.lift(X)).view()
        lifted.flags.writeable = False  # so that numba sees one type, and compiles once
        points = np.empty(lifted.shape, precision)
        _move(lifted, self.origin, self.stretch, points)
        return points

    def diagonal(self, points: Reals) -> Floats:
        """k(x, x) for each point."""
        if self.degree == _GAUSSIAN:
            return np.ones(len(points))
        with np.errstate(over="ignore"):
            return (_squared_norms(points) + self.coef0) ** self.degree

    def rounding(self, centres: Reals) -> float:
        """A generous limit on the error in k(x, z), as a share of √(k(x, x) k(z, z))."""
        growth = 4 + math.sqrt(centres.shape[1])
        if self.degree == _GAUSSIAN:
            growth += math.sqrt(_squared_norms(centres).max(initial=0))
        return float(np.finfo(centres.dtype).eps) * growth * max(1, self.degree)

    def sums(
        self, points: Reals, rows: Indices, centres: Reals, weights: Floats, pulse: Pulse = ignore
    ) -> Floats:
        """weights @ k(centres, points[rows]), added up in float64."""
        totals = np.zeros((len(weights), padded(len(rows))))
        rounded = np.ascontiguousarray(weights, points.dtype)
        self._sweep(points, rows, centres, rounded, totals, np.empty((0, 0), points.dtype), pulse)
        return totals[:, : len(rows)]

    def matrix(self, points: Reals, rows: Indices, pulse: Pulse = ignore) -> Reals:
        """k(points[rows], points[rows]), with columns of padding."""
        matrix = aligned(len(rows), len(rows), points.dtype)
        no_weights, no_totals = np.empty((0, 0), points.dtype), np.empty((0, 0))
        self._sweep(points, rows, points[rows], no_weights, no_totals, matrix, pulse)
        return matrix

    def _sweep(
        self,
        points: Reals,
        rows: Indices,
        centres: Reals,
        weights: Reals,
        totals: Floats,
        matrix: Reals,
        pulse: Pulse,
    ) -> None:
        work = len(rows) * len(centres) * entry_cost(points)
        if not work:
            return
        shares = max(min(work // _WORTH_A_THREAD, 8), work // _BETWEEN_PULSES, 1)
        length = padded(math.ceil(len(rows) / shares))

        def sweep_share(start: int, _: Pulse) -> None:
            span, form = (start, min(start + length, padded(len(rows)))), (self.degree, self.coef0)
            _sweep(form, points, rows, span, centres, weights, totals, matrix)

        share_out(sweep_share, range(0, len(rows), length), pulse)


def entry_cost(points: Reals) -> int:
    """What one kernel value costs, in float32 multiply-adds."""
    return int((points.shape[1] + 10) * points.itemsize // 4)


def _squared_norms(points: Reals) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", points, points), dtype=np.float64)


@compiled
def _move(X: Floats, origin: Floats, stretch: float, points: Reals) -> None:
    for i in range(X.shape[0]):
        for k in range(X.shape[1]):
            points[i, k] = (X[i, k] - origin[k]) * stretch


@compiled
def _sweep(
    form: tuple[int, float],
    points: Reals,
    rows: Indices,
    span: tuple[int, int],
    centres: Reals,
    weights: Reals,
    totals: Floats,
    matrix: Reals,
) -> None:
    """Keep each tile in `matrix` if there is one, and otherwise add it to `totals`."""
    inputs, lanes, count = points.shape[1], width(points), len(centres)
    panel = aligned(1, inputs * lanes, points.dtype)[0]
    for at in range(span[0], span[1], lanes):
        for lane in range(lanes):  # the last row stands in for any padding
            row = rows[min(at + lane, len(rows) - 1)]
            for k in range(inputs):
                panel[k * lanes + lane] = points[row, k]
        for a in range(0, count, 4):
            b, c, d = min(a + 1, count - 1), min(a + 2, count - 1), min(a + 3, count - 1)
            ka, kb, kc, kd = _tile(form, panel, centres, a, b, c, d)
            if len(matrix):
                store(matrix, a * matrix.shape[1] + at, ka)
                store(matrix, b * matrix.shape[1] + at, kb)
                store(matrix, c * matrix.shape[1] + at, kc)
                store(matrix, d * matrix.shape[1] + at, kd)
            for out in range(len(weights)):
                total = ka * weights[out, a]
                total = total + kb * (weights[out, b] if b > a else 0)
                total = total + kc * (weights[out, c] if c > b else 0)
                total = total + kd * (weights[out, d] if d > c else 0)
                add_to(totals, out * totals.shape[1] + at, total)


@inlined
def _tile(
    form: tuple[int, float], panel: Reals, centres: Reals, a: int, b: int, c: int, d: int
) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """The kernel between four centres and the points in `panel`, which holds one input a row."""
    degree, coef0 = form
    sa = sb = sc = sd = spread(panel, coef0)
    if degree == _GAUSSIAN:
        # Differences, since ‖u‖² + ‖v‖² - 2u·v would cancel when gamma is large.
        for k in range(centres.shape[1]):
            x = load(panel, k * width(panel))
            ua, ub = x - centres[a, k], x - centres[b, k]
            uc, ud = x - centres[c, k], x - centres[d, k]
            sa, sb, sc, sd = sa - ua * ua, sb - ub * ub, sc - uc * uc, sd - ud * ud
        return exp2(sa), exp2(sb), exp2(sc), exp2(sd)
    for k in range(centres.shape[1]):
        x = load(panel, k * width(panel))
        sa, sb = sa + x * centres[a, k], sb + x * centres[b, k]
        sc, sd = sc + x * centres[c, k], sd + x * centres[d, k]
    return _power(sa, degree), _power(sb, degree), _power(sc, degree), _power(sd, degree)


@inlined
def _power(base: Lanes, degree: int) -> Lanes:
    power = base
    for _ in range(1, degree):
        power = power * base
    return power

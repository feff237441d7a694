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
    read_only,
    spread,
    store,
    width,
)
from svmcore.threads import Pulse, core_count, ignore, share_out

Precision = type[np.float32] | type[np.float64]

# The forms of kernel, each in terms of u and v: the two points, moved and stretched.
_POWER = 0  # (u·v + coef0) ** degree
_DIFFERENCES = 1  # 2 ** -‖u - v‖²
_PRODUCTS = 2  # 2 ** (u·v - ½‖u‖² - ½‖v‖²): half the arithmetic, but it cancels if u is long

_LONGEST_FOR_PRODUCTS = 100  # ‖u‖²
_WORTH_THREADS = 5e7  # multiply-adds
_BETWEEN_PULSES = 2e9


@dataclass(frozen=True, eq=False)
class Tiler:
    """A kernel in one of the forms above, with its map x ↦ u = stretch (lift(x) - origin)."""

    form: int
    stretch: float
    origin: Floats
    degree: int = 0
    coef0: float = 0.0
    lift: Callable[[Floats], Floats] = np.asarray

    @classmethod
    def of(cls, kernel: Kernel, X: Floats) -> "Tiler":
        """For centres among X. A linear kernel is centred on them, which only moves the offset."""
        sample = X[:: max(1, len(X) // PADDING)]
        if isinstance(kernel, Polynomial):
            stretch, origin = math.sqrt(kernel.gamma), np.zeros(X.shape[1])
            return cls(_POWER, stretch, origin, int(kernel.degree), float(kernel.coef0))
        if not isinstance(kernel, RBF):
            return cls(_POWER, 1.0, kernel.features(sample).mean(axis=0), 1, lift=kernel.features)
        stretch, origin = math.sqrt(kernel.gamma / math.log(2)), sample.sum(axis=0) / len(sample)
        products = cls(_PRODUCTS, math.sqrt(2) * stretch, origin)
        if X.shape[1] >= 8 and products._longest(X) <= _LONGEST_FOR_PRODUCTS:
            return products
        return cls(_DIFFERENCES, stretch, origin)

    @property
    def constants(self) -> tuple[int, int, float]:
        """The kernel, as compiled code takes it."""
        return self.form, self.degree, self.coef0

    def points(self, X: Floats, precision: Precision) -> Reals:
        """Each u, with -½‖u‖² as a last column."""
        lifted = read_only(self.lift(X))
        points = np.empty((len(X), lifted.shape[1] + 1), precision)
        _move(lifted, self.origin, self.stretch, points)
        return points

    def diagonal(self, points: Reals) -> Floats:
        """k(x, x) for each point."""
        if self.form != _POWER:
            return np.ones(len(points))
        with np.errstate(over="ignore"):
            return (self.coef0 - 2 * points[:, -1].astype(np.float64)) ** self.degree

    def rounding(self, centres: Reals) -> float:
        """A generous limit on the error in k(x, z), as a share of √(k(x, x) k(z, z))."""
        longest, of_a_sum = -2 * float(centres[:, -1].min()), 3 + math.sqrt(centres.shape[1])
        growth = {
            _POWER: of_a_sum * self.degree,
            _DIFFERENCES: of_a_sum + math.sqrt(longest),
            _PRODUCTS: of_a_sum * (1 + longest / 4),
        }
        return float(np.finfo(centres.dtype).eps) * growth[self.form]

    def _longest(self, X: Floats) -> float:
        return self.stretch**2 * _furthest(read_only(X), self.origin)

    def sums(
        self, points: Reals, rows: Indices, centres: Reals, weights: Floats, pulse: Pulse = ignore
    ) -> Floats:
        """weights @ k(centres, points[rows]), added up in float64."""
        totals = np.zeros((len(weights), padded(len(rows))))
        rounded = np.ascontiguousarray(weights, points.dtype)
        self._sweep(points, rows, centres, rounded, totals, np.empty((0, 0), points.dtype), pulse)
        return totals[:, : len(rows)]

    def fill(self, matrix: Reals, points: Reals, rows: Indices, pulse: Pulse = ignore) -> None:
        """Put k(points[rows], points[rows]) in a matrix whose rows are padded."""
        no_weights, no_totals = np.empty((0, 0), points.dtype), np.empty((0, 0))
        self._sweep(points, rows, points[rows], no_weights, no_totals, matrix, pulse)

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
        shares = max(4 * core_count(), work // _BETWEEN_PULSES) if work > _WORTH_THREADS else 1
        length = padded(math.ceil(len(rows) / shares))
        end = matrix.shape[1] or len(rows)

        def sweep_share(start: int, _: Pulse) -> None:
            span = start, min(start + length, end)
            sweep(self.constants, points, rows, span, centres, weights, totals, matrix)

        share_out(sweep_share, range(0, len(rows), length), pulse)


def entry_cost(points: Reals) -> int:
    """What one kernel value costs, in float32 multiply-adds."""
    return int((points.shape[1] + 9) * points.itemsize // 4)


@inlined
def _squared_distance(x: Floats, z: Floats) -> float:
    """In four running sums, since each addition would otherwise wait for the last."""
    a = b = c = d = 0.0
    for k in range(len(x) // 4):
        a, b = a + (x[4 * k] - z[4 * k]) ** 2, b + (x[4 * k + 1] - z[4 * k + 1]) ** 2
        c, d = c + (x[4 * k + 2] - z[4 * k + 2]) ** 2, d + (x[4 * k + 3] - z[4 * k + 3]) ** 2
    for k in range(len(x) // 4 * 4, len(x)):
        a += (x[k] - z[k]) ** 2
    return a + b + c + d


@compiled
def _furthest(X: Floats, origin: Floats) -> float:
    furthest = 0.0
    for i in range(len(X)):
        furthest = max(furthest, _squared_distance(X[i], origin))
    return furthest


@compiled
def _move(X: Floats, origin: Floats, stretch: float, points: Reals) -> None:
    for i in range(len(X)):
        for k in range(X.shape[1]):
            points[i, k] = (X[i, k] - origin[k]) * stretch
        points[i, -1] = -(stretch**2) * _squared_distance(X[i], origin) / 2


@compiled
def sweep(
    kernel: tuple[int, int, float],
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
            ka, kb, kc, kd = _tile(kernel, panel, centres, a, b, c, d)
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
    kernel: tuple[int, int, float], panel: Reals, centres: Reals, a: int, b: int, c: int, d: int
) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """The kernel between four centres and the points in `panel`, which holds one input a row."""
    (form, degree, coef0), inputs = kernel, centres.shape[1] - 1
    sa = sb = sc = sd = spread(panel, coef0)
    if form == _DIFFERENCES:
        for k in range(inputs):
            x = load(panel, k * width(panel))
            ua, ub = x - centres[a, k], x - centres[b, k]
            uc, ud = x - centres[c, k], x - centres[d, k]
            sa, sb, sc, sd = sa - ua * ua, sb - ub * ub, sc - uc * uc, sd - ud * ud
        return exp2(sa), exp2(sb), exp2(sc), exp2(sd)
    for k in range(inputs):
        x = load(panel, k * width(panel))
        sa, sb = sa + x * centres[a, k], sb + x * centres[b, k]
        sc, sd = sc + x * centres[c, k], sd + x * centres[d, k]
    if form == _POWER:
        return _power(sa, degree), _power(sb, degree), _power(sc, degree), _power(sd, degree)
    x = load(panel, inputs * width(panel))
    sa, sb = sa + (x + centres[a, inputs]), sb + (x + centres[b, inputs])
    sc, sd = sc + (x + centres[c, inputs]), sd + (x + centres[d, inputs])
    return exp2(sa), exp2(sb), exp2(sc), exp2(sd)


@inlined
def _power(base: Lanes, degree: int) -> Lanes:
    power = base
    for _ in range(1, degree):
        power = power * base
    return power

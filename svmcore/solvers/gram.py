"""The kernel matrix of a training set, worked out in the parts and precision asked for."""

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.errors import InputError
from svmcore.kernels import Kernel
from svmcore.lanes import Reals, aligned, padded
from svmcore.solvers.budget import Budget
from svmcore.tiles import Precision, Tiler, entry_cost

# Past these, float32 would spend more on mending its rounding than it saves.
_STIFFEST_IN_FLOAT32 = 3e3  # C k(x, x)
_ROUGHEST_IN_FLOAT32 = 1e-4
_CHEAPER_THAN_AN_AUDIT = 5e6  # multiply-adds


class Gram:
    def __init__(self, kernel: Kernel, X: Floats, budget: Budget) -> None:
        self._X, self._tiler, self._budget = X, Tiler.of(kernel, X), budget
        self._points: dict[Precision, Reals] = {}
        self._whole: Reals | None = None
        self._memory = np.empty(0, np.float32)
        points = self.points(np.float64)
        self.diagonal = self._tiler.diagonal(points)
        if not self.diagonal.max() < 1e100 or not self._tiler.rounding(points) < 1:
            raise InputError("core.out_of_range")
        self.mean_diagonal = float(self.diagonal.sum()) / len(X)
        self.whole_cost = len(X) ** 2 * entry_cost(points) / 2  # of all of K, in float32

    @property
    def used_float32(self) -> bool:
        return np.float32 in self._points

    def points(self, precision: Precision) -> Reals:
        if precision not in self._points:
            self._points[precision] = self._tiler.points(self._X, precision)
        return self._points[precision]

    def precision_for(self, cost: float) -> Precision:
        """The faster precision, if it serves for multipliers as large as `cost`."""
        is_tame = (
            1e-9 < self.mean_diagonal < 1e9 and cost * self.mean_diagonal < _STIFFEST_IN_FLOAT32
        )
        if not is_tame or self.whole_cost < _CHEAPER_THAN_AN_AUDIT:
            return np.float64
        is_fine = self._tiler.rounding(self.points(np.float32)) < _ROUGHEST_IN_FLOAT32
        return np.float32 if is_fine else np.float64

    def matrix(self, rows: Indices, precision: Precision) -> Reals:
        """K[rows, rows], which lasts until the next is asked for. Fresh memory is slow to touch."""
        is_whole = len(rows) == len(self._X)
        if is_whole and self._whole is not None and self._whole.dtype == precision:
            return self._whole
        points, self._whole = self.points(precision), None
        self._budget.spend(len(rows) ** 2 * entry_cost(points))
        size = len(rows) * padded(len(rows)) * points.itemsize // 4
        if size > len(self._memory):
            self._memory = aligned(1, size, np.float32)[0]
        matrix = self._memory[:size].view(precision).reshape(len(rows), -1)
        self._tiler.fill(matrix, points, rows, self._budget.pulse)
        if is_whole:
            self._whole = matrix
        return matrix

    def times(self, rows: Indices, columns: Indices, c: Floats, precision: Precision) -> Floats:
        """K[rows, columns] @ c, for a c that adds up to zero."""
        points = self.points(precision)
        centres, weights = points[columns], c[np.newaxis]
        if self._tiler.degree == 1:  # a linear kernel needs just one centre: w
            w = np.einsum("i,ik->k", c, centres)
            centres, weights = w[np.newaxis].astype(precision), np.ones((1, 1))
        self._budget.spend(len(rows) * (len(centres) + 64) * entry_cost(points))
        product: Floats = self._tiler.sums(points, rows, centres, weights, self._budget.pulse)[0]
        return product

"""The kernel matrix of a training set, worked out in the parts and precision asked for."""

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.errors import InputError
from svmcore.kernels import Kernel
from svmcore.lanes import Reals
from svmcore.threads import Pulse
from svmcore.tiles import Precision, Tiler, entry_cost

# Past these, float32 would spend more on mending its rounding than it saves.
_STIFFEST_IN_FLOAT32 = 3e3  # C k(x, x)
_ROUGHEST_IN_FLOAT32 = 1e-4


class Gram:
    """`work` counts what it has spent, in float32 multiply-adds."""

    def __init__(self, kernel: Kernel, X: Floats) -> None:
        self._X, self._tiler = X, Tiler.of(kernel, X)
        self._points: dict[Precision, Reals] = {}
        self._whole: Reals | None = None
        self.work = 0.0
        self.diagonal = self._tiler.diagonal(self.points(np.float64))
        if not self.diagonal.max() < 1e200 or not self._tiler.rounding(self.points(np.float64)) < 1:
            raise InputError("core.out_of_range")

    def points(self, precision: Precision) -> Reals:
        if precision not in self._points:
            self._points[precision] = self._tiler.points(self._X, precision)
        return self._points[precision]

    def precision_for(self, cost: float) -> Precision:
        """The faster precision, if it serves for multipliers as large as `cost`."""
        typical = float(self.diagonal.mean())
        if not (1e-9 < typical < 1e9 and cost * typical <= _STIFFEST_IN_FLOAT32):
            return np.float64
        is_fine = self._tiler.rounding(self.points(np.float32)) < _ROUGHEST_IN_FLOAT32
        return np.float32 if is_fine else np.float64

    def matrix(self, rows: Indices, precision: Precision, pulse: Pulse) -> Reals:
        """K[rows, rows]. The whole matrix, once asked for, is kept."""
        is_whole = len(rows) == len(self._X)
        if is_whole and self._whole is not None and self._whole.dtype == precision:
            return self._whole
        points = self.points(precision)
        self.work += len(rows) ** 2 * entry_cost(points)
        matrix = self._tiler.matrix(points, rows, pulse)
        if is_whole:
            self._whole = matrix
        return matrix

    def times(
        self, rows: Indices, columns: Indices, c: Floats, precision: Precision, pulse: Pulse
    ) -> Floats:
        """K[rows, columns] @ c, for a c that adds up to zero."""
        points = self.points(precision)
        centres, weights = points[columns], c[np.newaxis]
        if self._tiler.degree == 1:  # a linear kernel needs just one centre: w
            w = np.einsum("i,ik->k", c, centres)
            centres, weights = w[np.newaxis].astype(precision), np.ones((1, 1))
        self.work += len(rows) * (len(centres) + 64) * entry_cost(points)
        product: Floats = self._tiler.sums(points, rows, centres, weights, pulse)[0]
        return product

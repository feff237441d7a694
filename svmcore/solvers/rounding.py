"""What SMO's running slopes are worth, after float32 and many small updates."""

import math

import numpy as np

from svmcore.arrays import EPSILON, Floats, Indices
from svmcore.solvers.gram import Gram
from svmcore.solvers.working_set import Part

_PROBES = 16  # among the support vectors, and as many among all rows
_SAFETY = 8  # rounding is taken to be this many times the worst that the probes met


class Auditor:
    """Checks slopes against fresh float64 sums. Each method takes the part that holds every row."""

    def __init__(self, gram: Gram, y: Floats, tol: float) -> None:
        self._gram, self._y, self._tol = gram, y, tol
        self._sizes = np.sqrt(gram.diagonal)  # a slope's rounding grows with ‖phi(x)‖
        self.noise = 0.0  # the most that a slope may be off by, for a size of 1

    def widest_gap(self, whole: Part) -> float:
        """Measure the rounding on a few rows, then recompute each slope where it could matter."""
        finest = self.float64_noise(whole)
        if not self._gram.used_float32 and finest < 1e-6 * self._tol:
            return max(0.0, whole.gap) + finest
        probes = np.concatenate([_evenly(np.flatnonzero(whole.c)), _evenly(whole.rows)])
        errors = np.abs(self._true_slopes(whole, probes) - whole.slopes[probes])
        seen = np.max(errors / self._sizes[probes].clip(min=1e-100))
        self.noise = max(self.noise, _SAFETY * float(seen))
        doubt = self.noise * self._sizes
        if whole.gap_within(doubt) >= self._tol:
            doubtful = whole.near_the_gap(doubt + self._tol / 4)
            whole.slopes[doubtful], doubt[doubtful] = self._true_slopes(whole, doubtful), 0
        return whole.gap_within(doubt) + finest

    def refresh(self, whole: Part) -> None:
        whole.slopes[:], self.noise = self._true_slopes(whole, whole.rows), 0.0

    def float64_noise(self, whole: Part) -> float:
        """What even a fresh sum is likely to be off by."""
        terms = math.sqrt(np.square(whole.c * self._sizes).sum())
        typical = math.sqrt(self._gram.mean_diagonal)
        return 4 * EPSILON * terms * float(self._sizes[whole.free].max(initial=2 * typical))

    def _true_slopes(self, whole: Part, rows: Indices) -> Floats:
        support = np.flatnonzero(whole.c)
        return self._y[rows] - self._gram.times(rows, support, whole.c[support], np.float64)


def _evenly(rows: Indices) -> Indices:
    return rows[:: max(1, len(rows) // _PROBES)][:_PROBES]

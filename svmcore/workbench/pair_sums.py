"""Every pair's score as a sum over support vectors, with each kernel value worked out once."""

from itertools import pairwise

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.kernels import Kernel
from svmcore.lanes import Reals
from svmcore.tiles import Tiler, entry_cost
from svmcore.workbench.ballot import ballot_among

# In multiply-adds: what it costs to weigh one pair's score against its doubt, and to set out to.
_DOUBT_OF_A_SCORE, _DOUBT_AT_ALL = 400, 5e6


class PairSums:
    """Takes the fields of a `Machine`. Scores have a row for each pair."""

    def __init__(
        self, kernel: Kernel, vectors: Floats, classes: Indices, alphas: Floats, offsets: Floats
    ) -> None:
        count, self._offsets = alphas.shape[1], offsets[:, np.newaxis]
        self._tiler, ballot = Tiler.of(kernel, vectors), ballot_among(count)
        self._centres = self._tiler.points(vectors, np.float64)
        sizes = np.sqrt(self._tiler.diagonal(self._centres))
        self._terms = np.zeros(len(offsets))  # Σ α ‖phi(x)‖, for each pair
        self._groups = []
        for own, (start, end) in enumerate(pairwise(np.searchsorted(classes, range(count + 1)))):
            against = np.delete(alphas[start:end], own, axis=1).T
            self._terms[ballot.contests[own]] += against @ sizes[start:end]
            signed = np.ascontiguousarray(against * ballot.signs[own, :, np.newaxis])
            self._groups.append((slice(start, end), ballot.contests[own], signed))

    def exact(self, X: Floats) -> Floats:
        return self._scores(self._tiler.points(X, np.float64), self._centres)

    def rough(self, X: Floats) -> tuple[Floats, Floats]:
        """The scores in float32, and how far rounding may have moved each."""
        points, centres = self._tiler.points(X, np.float32), self._centres.astype(np.float32)
        sizes = np.sqrt(self._tiler.diagonal(points))
        doubt = np.outer(self._tiler.rounding(centres) * self._terms, sizes)
        return self._scores(points, centres), doubt

    def is_worth_float32(self, rows: int) -> bool:
        saving = len(self._centres) * entry_cost(self._centres) / 2
        return rows * (saving - _DOUBT_OF_A_SCORE * len(self._terms)) > _DOUBT_AT_ALL

    def _scores(self, points: Reals, centres: Reals) -> Floats:
        scores, rows = self._offsets.repeat(len(points), axis=1), np.arange(len(points))
        for members, pairs, signed in self._groups:
            scores[pairs] += self._tiler.sums(points, rows, centres[members], signed)
        return scores

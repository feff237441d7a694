"""The two-class problems of one training set, each solved for every C, and gathered by C."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.decision import Plane
from svmcore.errors import NotSeparable
from svmcore.kernels import Kernel
from svmcore.solvers.batch import LARGEST_MATRIX, Batcher, matrix_work
from svmcore.solvers.exact import are_moderate
from svmcore.solvers.large import is_written_out
from svmcore.solvers.path import EXACT_ROWS, solve_path
from svmcore.threads import Progress, Pulse, share_out
from svmcore.workbench.ballot import ballot_among
from svmcore.workbench.machine import Machine

_FEW_FITS = 3  # so few tiny problems are solved before the compiler would have loaded
_BATCH_WORK, _LEAST_WORK = 1e8, 2e5  # multiply-adds: in one batch, and in the smallest problem


class Pairs:
    """Pairs are numbered as a `Machine` numbers them. Rows without weight take no part."""

    def __init__(
        self,
        X: Floats,
        classes: Indices,
        weights: Floats,
        kernel: Kernel,
        Cs: Sequence[float],
        tol: float,
    ) -> None:
        self._X, self._classes, self._weights = X, classes, weights
        self._kernel, self._Cs, self._tol = kernel, Cs, tol
        counted = np.flatnonzero(weights)
        counts = np.bincount(classes[counted])
        self._by_class = counted[np.argsort(classes[counted], kind="stable")]
        self._members = np.split(self._by_class, np.cumsum(counts)[:-1])
        ballot = ballot_among(len(counts))
        self._earlier, self._later = ballot.earlier, ballot.later
        self._sizes = counts[self._earlier] + counts[self._later]

        shape, inputs = (len(Cs), len(self._sizes)), X.shape[1]
        width = int(kernel.dimension(inputs)) if is_written_out(kernel, inputs) else 0
        self._offsets, self._normals = np.zeros(shape), np.zeros((*shape, width))
        self._gaps = np.full(shape, math.inf)
        # For each C, pieces of (support rows, the pair that each supports, its α there).
        self._support: list[list[tuple[Indices, Indices, Floats]]] = [[] for _ in Cs]
        self._done = np.zeros(len(self._sizes))

    def solve(self, progress: Progress) -> None:
        """Small pairs go in batches. What is large, or was too hard for those, goes on its own."""

        def tell() -> None:
            progress(float(self._done.mean()))

        if batches := self._batches():
            batcher = Batcher(self._X, self._weights, self._kernel, self._tol)
            share_out(lambda batch, _: self._solve_batch(batcher, batch), batches, tell)
        share_out(self._solve_alone, np.flatnonzero(np.isinf(self._gaps[-1])).tolist(), tell)
        progress(1.0)

    def machine(self, step: int) -> Machine:
        """The machine for `Cs[step]`."""
        rows, pairs, alpha = map(np.concatenate, zip(*self._support[step], strict=True))
        is_support = np.zeros(len(self._X), bool)
        is_support[rows] = True
        support = self._by_class[is_support[self._by_class]]
        place = np.empty(len(self._X), np.intp)
        place[support] = np.arange(len(support))
        alphas = np.zeros((len(support), len(self._members)))
        alphas[place[rows], self._earlier[pairs] + self._later[pairs] - self._classes[rows]] = alpha
        return Machine(
            self._kernel,
            support,
            self._X.take(support, axis=0),
            self._classes[support],
            alphas,
            offsets=self._offsets[step],
            normals=self._normals[step] if self._normals.size else None,
            gaps=self._gaps[step],
            tol=float(self._tol),
        )

    def _batches(self) -> list[Indices]:
        weights, work = self._weights[self._by_class], matrix_work(self._sizes, self._X.shape[1])
        small = np.flatnonzero(work <= LARGEST_MATRIX)
        is_trifling = self._gaps.size <= _FEW_FITS and self._sizes.max() <= EXACT_ROWS
        costs = (
            float(self._Cs[0]) * float(weights.min()),
            float(self._Cs[-1]) * float(weights.max()),
        )
        if not small.size or is_trifling or not are_moderate(*costs):
            return []
        numbers = np.cumsum((work[small] + _LEAST_WORK) * len(self._Cs)) // _BATCH_WORK
        return np.split(small, np.flatnonzero(numbers[1:] != numbers[:-1]) + 1)

    def _solve_batch(self, batcher: Batcher, pairs: Indices) -> None:
        sides = zip(self._earlier[pairs].tolist(), self._later[pairs].tolist(), strict=True)
        rows = np.concatenate([self._members[side] for both in sides for side in both])
        owners = pairs.repeat(self._sizes[pairs])
        answers = batcher.solve(rows, self._signs(rows, owners), self._sizes[pairs], self._Cs)
        self._offsets[:, pairs], self._normals[:, pairs] = answers.offsets, answers.normals
        self._gaps[:, pairs] = answers.gaps
        self._done[pairs] = np.isfinite(answers.gaps[-1])
        for pieces, alpha in zip(self._support, answers.alpha, strict=True):
            held = np.flatnonzero(alpha)
            pieces.append((rows[held], owners[held], alpha[held]))

    def _solve_alone(self, pair: int, pulse: Pulse) -> None:
        def report(fraction: float) -> None:
            self._done[pair] = max(self._done[pair], fraction)
            pulse()

        sides = self._members[self._earlier[pair]], self._members[self._later[pair]]
        rows = np.sort(np.concatenate(sides), kind="stable")
        X = self._X if len(rows) == len(self._X) else self._X[rows]
        first = int(np.isfinite(self._gaps[:, pair]).sum())
        y, Cs, weights = self._signs(rows, pair), self._Cs[first:], self._weights[rows]
        try:
            path = solve_path(X, y, self._kernel, Cs, weights, self._tol, report)
            for step, (solution, gap) in enumerate(path, start=first):
                held = solution.support
                owners = np.full(len(held), pair)
                self._support[step].append((rows[held], owners, solution.alpha[held]))
                self._offsets[step, pair], self._gaps[step, pair] = solution.b, gap
                if self._normals.size:
                    assert isinstance(solution.score, Plane)
                    self._normals[step, pair] = solution.score.w
        except NotSeparable as overlap:
            raise _renumbered(overlap, rows) from None

    def _signs(self, rows: Indices, pair: Indices | int) -> Floats:
        return np.where(self._classes[rows] == self._later[pair], 1.0, -1.0)


def _renumbered(overlap: NotSeparable, rows: Indices) -> NotSeparable:
    """The same proof, naming rows of the whole training set and not of one pair's."""
    witness = replace(overlap.witness, rows=rows[overlap.witness.rows])
    named = (witness.rows + 1).tolist()
    return NotSeparable(witness, overlap.message.key, rows=named, first=named[0], second=named[1])

"""A fitted machine for any number of classes, as plain arrays: one SVM for each pair of them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmcore.arrays import Floats, Indices, as_points
from svmcore.errors import InputError
from svmcore.kernels import RBF, Kernel, Linear, Paraboloid, Polynomial, kernel_named
from svmcore.tiles import Precision, Tiler

_KERNEL_NAMES: dict[type, str] = {
    Linear: "linear",
    Polynomial: "poly",
    RBF: "rbf",
    Paraboloid: "paraboloid",
}
_SCORES_AT_ONCE = 1 << 22


@dataclass(frozen=True, eq=False)
class Machine:
    """Classes are 0, 1, 2 and so on. In the pair (a, b), a < b and a positive score votes for b."""

    kernel: Kernel
    support: Indices  # the training rows of the support vectors, grouped by class
    vectors: Floats
    vector_classes: Indices
    alphas: Floats  # for each vector, its α against each class
    offsets: Floats  # b, for each pair
    normals: Floats | None  # w, for each pair, where the features are written out
    gaps: Floats  # the KKT gap that each pair was left with
    tol: float

    @property
    def class_count(self) -> int:
        return int(self.alphas.shape[1])

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(self.class_count), 2))

    @property
    def gap(self) -> float:
        return float(self.gaps.max())

    @property
    def converged(self) -> bool:
        return self.gap < self.tol

    def coefficients(self, pair: int) -> Floats:
        """Each vector's αy in this pair, whose score is kernel(X, vectors) @ these + its offset."""
        (a, b), classes = self.pairs[pair], self.vector_classes
        return np.asarray(self.alphas[:, a] * (classes == b) - self.alphas[:, b] * (classes == a))

    # Prediction

    def pair_scores(self, X: ArrayLike) -> Floats:
        """f(x) for each row and each pair."""
        return self._in_batches(X, self._exact_scores)

    def votes(self, pair_scores: Floats) -> Floats:
        """How many pairs each class wins. A score of exactly 0 goes to the earlier class."""
        return self._by_class(pair_scores <= 0, pair_scores > 0)

    def class_scores(self, X: ArrayLike) -> Floats:
        """The votes, plus less than a third of a vote for how clear they were: the one tie rule."""
        return self._in_batches(X, lambda batch: self._class_scores(self._exact_scores(batch)))

    def predict(self, X: ArrayLike) -> Indices:
        """The class with the highest of the `class_scores`."""
        return self._in_batches(X, self._winners)

    def _class_scores(self, pair_scores: Floats) -> Floats:
        clarity = self._by_class(-pair_scores, pair_scores)
        tie_break: Floats = clarity / (3 * (np.abs(clarity) + 1))
        return self.votes(pair_scores) + tie_break

    def _by_class(self, for_earlier: Any, for_later: Any) -> Floats:
        totals = np.zeros((self.class_count, len(for_later)))
        for pair, (a, b) in enumerate(self.pairs):
            totals[a] += for_earlier[:, pair]
            totals[b] += for_later[:, pair]
        return totals.T

    def _winners(self, X: Floats) -> Indices:
        """A class that clearly beats every other in float32 has won. Other rows get float64."""
        winners, doubtful = np.zeros(len(X), np.intp), np.arange(len(X))
        if self.normals is None:
            with np.errstate(all="ignore"):  # an overflow leaves its row doubtful
                scores, doubt = self._kernel_scores(X, np.float32)
                clear_wins = self._by_class(scores < -doubt, scores > doubt)
            winners = clear_wins.argmax(axis=1)
            is_clear = clear_wins.max(axis=1) == self.class_count - 1
            doubtful = np.flatnonzero(~(is_clear & np.isfinite(scores).all(axis=1)))
        if doubtful.size:
            rest = X if len(doubtful) == len(X) else X[doubtful]
            winners[doubtful] = self._class_scores(self._exact_scores(rest)).argmax(axis=1)
        return winners

    def _exact_scores(self, X: Floats) -> Floats:
        with np.errstate(all="ignore"):
            if self.normals is None:
                scores, _ = self._kernel_scores(X, np.float64)
            else:
                scores = self.kernel.features(X) @ self.normals.T + self.offsets
        if not np.isfinite(scores).all():
            raise InputError("core.out_of_range")
        return scores

    def _kernel_scores(self, X: Floats, precision: Precision) -> tuple[Floats, Floats]:
        """The scores, and how far rounding may have moved each. Each kernel value is used once."""
        tiler, count = Tiler.of(self.kernel, self.vectors), self.class_count
        points, centres = tiler.points(X, precision), tiler.points(self.vectors, precision)
        weighted = self.alphas * np.sqrt(tiler.diagonal(centres))[:, np.newaxis]
        starts = np.searchsorted(self.vector_classes, range(count + 1))
        earlier, later = np.array(self.pairs).T
        scores, terms = np.zeros((len(self.pairs), len(X))), np.zeros(len(self.pairs))
        for own in range(count):
            members, rivals = slice(starts[own], starts[own + 1]), np.arange(count) != own
            pairs = np.flatnonzero((earlier == own) | (later == own))  # in the rivals' order
            signed = self.alphas[members, rivals] * np.where(later[pairs] == own, 1, -1)
            scores[pairs] += tiler.sums(points, np.arange(len(X)), centres[members], signed.T)
            terms[pairs] += weighted[members, rivals].sum(axis=0)
        doubt = np.outer(tiler.rounding(centres) * terms, np.sqrt(tiler.diagonal(points)))
        return scores.T + self.offsets, doubt.T

    def _in_batches(self, X: ArrayLike, work: Callable[[Floats], NDArray[Any]]) -> NDArray[Any]:
        points, expected = as_points(X), self.vectors.shape[1]
        if points.shape[1] != expected:
            raise InputError("core.bad_width", found=points.shape[1], expected=expected)
        rows = max(64, _SCORES_AT_ONCE // max(len(self.pairs), expected))
        return np.concatenate([work(points[at : at + rows]) for at in range(0, len(points), rows)])

    # Storage

    def to_dict(self) -> dict[str, Any]:
        """Lists and numbers that JSON holds exactly."""
        kernel: Any = self.kernel
        settings = {name: np.asarray(value).item() for name, value in asdict(kernel).items()}
        arrays = "support", "vectors", "vector_classes", "alphas", "offsets", "normals", "gaps"
        return {
            "kernel": {"name": _KERNEL_NAMES[type(kernel)], **settings},
            **{name: np.asarray(getattr(self, name)).tolist() for name in arrays},
            "tol": self.tol,
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> "Machine":
        try:
            kernel = kernel_named(**saved["kernel"])
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise InputError("solvers.damaged_machine", part="kernel") from error
        vectors = _read(saved, "vectors", None, None)
        alphas = _read(saved, "alphas", len(vectors), None)
        pairs = math.comb(alphas.shape[1], 2)
        classes = _read(saved, "vector_classes", len(vectors))
        if not np.isin(classes, range(alphas.shape[1])).all() or (np.diff(classes) < 0).any():
            raise InputError("solvers.damaged_machine", part="vector_classes")
        normals = None
        if saved.get("normals") is not None or not isinstance(kernel, RBF | Polynomial):
            normals = _read(saved, "normals", pairs, kernel.dimension(vectors.shape[1]))
        return cls(
            kernel,
            _read(saved, "support", len(vectors)).clip(0, 2**53).astype(np.intp),
            vectors,
            classes.astype(np.intp),
            alphas,
            _read(saved, "offsets", pairs),
            normals,
            _read(saved, "gaps", pairs),
            float(_read(saved, "tol")),
        )


def _read(saved: Mapping[str, Any], name: str, *shape: float | None) -> Floats:
    """A finite array of this shape, in which None stands for any length."""
    try:
        array = np.array(saved[name], dtype=np.float64)
        fits = all(
            wanted in (None, found) for wanted, found in zip(shape, array.shape, strict=True)
        )
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise InputError("solvers.damaged_machine", part=name) from error
    if not (fits and array.size and np.isfinite(array).all()):
        raise InputError("solvers.damaged_machine", part=name)
    return array

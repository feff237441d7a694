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
from svmcore.workbench.ballot import Ballot, ballot_among
from svmcore.workbench.pair_sums import PairSums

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
        return self._in_batches(X, lambda batch: self._exact_scores(batch).T)

    def votes(self, pair_scores: Floats) -> Indices:
        """How many pairs each class wins, in each row."""
        return self._ballot.votes(pair_scores.T).T

    def class_scores(self, X: ArrayLike) -> Floats:
        """The votes, plus a fraction that breaks ties."""
        return self._in_batches(X, self._class_scores)

    def predict(self, X: ArrayLike) -> Indices:
        """The class with the highest of the `class_scores`."""
        return self._in_batches(X, self._winners)

    @cached_property
    def _ballot(self) -> Ballot:
        return ballot_among(self.class_count)

    @cached_property
    def _sums(self) -> PairSums:
        return PairSums(self.kernel, self.vectors, self.vector_classes, self.alphas, self.offsets)

    def _class_scores(self, X: Floats) -> Floats:
        return self._ballot.class_scores(self._exact_scores(X)).T

    def _winners(self, X: Floats) -> Indices:
        """A class that clearly beats every other in float32 has won. Other rows get float64."""
        if self.normals is not None or not self._sums.is_worth_float32(len(X)):
            return self._ballot.winners(self._exact_scores(X))
        with np.errstate(all="ignore"):  # an overflow leaves its row doubtful
            winners = self._ballot.clear_winners(*self._sums.rough(X))
        if (doubtful := np.flatnonzero(winners < 0)).size:
            winners[doubtful] = self._ballot.winners(self._exact_scores(X[doubtful]))
        return winners

    def _exact_scores(self, X: Floats) -> Floats:
        """With a row for each pair."""
        with np.errstate(all="ignore"):
            if self.normals is None:
                scores = self._sums.exact(X)
            else:
                scores = self.normals @ self.kernel.features(X).T
                scores += self.offsets[:, np.newaxis]
        if not np.isfinite(scores).all():
            raise InputError("core.out_of_range")
        return scores

    def _in_batches(self, X: ArrayLike, work: Callable[[Floats], NDArray[Any]]) -> NDArray[Any]:
        points, expected = as_points(X), self.vectors.shape[1]
        if points.shape[1] != expected:
            raise InputError("core.bad_width", found=points.shape[1], expected=expected)
        rows = max(64, _SCORES_AT_ONCE // max(len(self.offsets), expected))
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

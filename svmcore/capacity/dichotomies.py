"""Every labelling of a few points, each with its widest street."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from svmcore import limits
from svmcore.arrays import Floats, Mask, as_points
from svmcore.embedding import embed
from svmcore.errors import InputError
from svmcore.geometry.lines import Line
from svmcore.kernels import Linear

_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Dichotomies:
    """The two-class labellings that a hyperplane can produce, widest street first.

    Each stands for its mirror image too: the first point is always +1. The middle of street k is
    normals[k]·x + offsets[k] = 0, and its normal has length 1.
    """

    points: Floats
    labels: Floats
    margins: Floats
    normals: Floats
    offsets: Floats

    def line(self, k: int) -> Line:
        return Line(self.normals[k], float(self.offsets[k]))

    def surviving(self, margin: float) -> Mask:
        return self.margins >= margin * (1 - _ROUNDING)

    def count(self, margin: float) -> int:
        """With mirror images, and the two labellings that a far-away hyperplane gives."""
        return 2 + 2 * int(self.surviving(margin).sum())

    @property
    def shattering_margin(self) -> float:
        """The largest margin at which every labelling survives, or 0."""
        if self.count(0) < 2 ** len(self.points):
            return 0.0
        return float(self.margins.min(initial=math.inf))


def count_dichotomies(X: ArrayLike, margin: float) -> int:
    """How many labellings of X some hyperplane produces from at least `margin` away."""
    if not isinstance(margin, Real) or not margin >= 0:
        raise InputError("vc.error.count_margin", value=repr(margin))
    return dichotomies(X).count(float(margin))


def dichotomies(X: ArrayLike) -> Dichotomies:
    points = as_points(X)
    if (n := len(points)) > limits.DICHOTOMY_POINTS:
        raise InputError("vc.error.too_many", count=n, most=limits.DICHOTOMY_POINTS)
    embedding = embed(points, Linear())
    assert embedding.origin is not None
    is_positive = (np.arange(1, 2 ** (n - 1))[:, None] << 1 >> np.arange(n)) & 1 == 0
    differences = embedding.points[:, None] - embedding.points
    bridges = np.zeros((len(is_positive), points.shape[1]))
    for row, positive in enumerate(is_positive):
        bridges[row] = _nearest_to_zero(differences[np.outer(positive, ~positive)])
    widths = np.linalg.norm(bridges, axis=1)
    kept = np.argsort(-widths.round(12), kind="stable")[: np.count_nonzero(widths > _ROUNDING)]
    is_positive, normals = is_positive[kept], bridges[kept] / widths[kept, None]
    margins = widths[kept] * embedding.scale / 2
    edges = np.where(is_positive, normals @ points.T, math.inf).min(axis=1)
    return Dichotomies(points, np.where(is_positive, 1.0, -1.0), margins, normals, margins - edges)


def cover_count(count: int, dimension: int) -> int:
    """Cover's number of labellings that hyperplanes give to points in general position."""
    return 2 * sum(math.comb(count - 1, k) for k in range(min(dimension, count - 1) + 1))


def _nearest_to_zero(vectors: Floats) -> Floats:
    """The shortest vector in their convex hull."""
    from scipy.optimize import nnls  # slow to import

    system = np.ones((vectors.shape[1] + 1, len(vectors)))
    system[:-1] = vectors.T
    target = np.zeros(len(system))
    target[-1] = 1
    weights = nnls(system, target, maxiter=50 * len(vectors))[0]
    return np.asarray(weights @ vectors / weights.sum())

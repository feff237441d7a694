"""The two ways to evaluate w·phi(x): from w itself, or from kernel values alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmcore.arrays import Floats
from svmcore.kernels import Kernel
from svmcore.tiles import Tiler

_TILE_ENTRIES = 1 << 16


@dataclass(frozen=True, eq=False)
class Plane:
    """w·(phi(x) - origin). Measuring from an origin among the data keeps the digits."""

    kernel: Kernel
    w: Floats
    origin: Floats

    def __call__(self, X: Floats) -> Floats:
        return (self.kernel.features(X) - self.origin) @ self.w

    @property
    def squared_norm(self) -> float:
        return float(self.w @ self.w)

    @property
    def at_zero(self) -> float:
        """The value where phi(x) = 0."""
        return -float(self.origin @ self.w)


@dataclass(frozen=True, eq=False)
class KernelSum:
    """Σ cᵢ k(xᵢ, x), for coefficients c that add up to zero."""

    kernel: Kernel
    centres: Floats
    coefficients: Floats

    def __call__(self, X: Floats) -> Floats:
        rows = max(1, _TILE_ENTRIES // max(1, len(self.centres)))
        tiles = (X[start : start + rows] for start in range(0, len(X), rows))
        return np.concatenate(
            [self.kernel.varying_part(tile, self.centres) @ self.coefficients for tile in tiles]
        )

    @cached_property
    def squared_norm(self) -> float:
        return max(0.0, float(self.coefficients @ self(self.centres)))

    @property
    def at_zero(self) -> float:
        return 0.0


class TiledSum(KernelSum):
    """The same sum by the compiled tiles. Only lessons, which cannot wait for numba, do without."""

    def __call__(self, X: Floats) -> Floats:
        if not len(self.centres):
            return np.zeros(len(X))
        tiler = Tiler.of(self.kernel, self.centres)
        points, centres = tiler.points(X, np.float64), tiler.points(self.centres, np.float64)
        sums: Floats = tiler.sums(points, np.arange(len(X)), centres, self.coefficients[None])[0]
        return sums


Score = Plane | KernelSum


def score_of(kernel: Kernel, X: Floats, coefficients: Floats) -> Score:
    """Σ cᵢ k(xᵢ, x) up to a constant: as a plane, where phi can be written out."""
    support = np.flatnonzero(coefficients)
    if not kernel.has_features(X.shape[1]):
        return KernelSum(kernel, X[support], coefficients[support])
    features, origin = kernel.features(X[support]), kernel.features(X[:1])[0]
    return Plane(kernel, np.einsum("i,ik->k", coefficients[support], features - origin), origin)

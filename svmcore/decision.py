"""The two ways to evaluate w·phi(x): from w itself, or from kernel values alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmcore.arrays import Floats
from svmcore.kernels import Kernel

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


Score = Plane | KernelSum

"""The square window through which a 2D picture is seen. Square, so that right angles look right."""

import math
from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats

SMALLEST_SIDE = 1e-100  # dividing by a side, or by its square, must not overflow


@dataclass(frozen=True)
class Frame:
    left: float
    bottom: float
    side: float

    @classmethod
    def around(cls, X: Floats, padding: float = 0.12) -> "Frame":
        low, high = X.min(axis=0), X.max(axis=0)
        smallest_visible = max(1e-9 * float(np.abs(X).max()), SMALLEST_SIDE)
        extent = max(float((high - low).max()), smallest_visible) if (high > low).any() else 0.0
        side = (extent or max(2.0, smallest_visible)) * (1 + 2 * padding)
        left, bottom = (low + high - side) / 2
        return cls(float(left), float(bottom), side)

    @property
    def centre(self) -> Floats:
        return self.from_unit(np.array([0.5, 0.5]))

    @property
    def corners(self) -> Floats:
        return self.from_unit(np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)]))

    def to_unit(self, X: Floats) -> Floats:
        """Coordinates in which the frame is [0, 1]²."""
        return (X - np.array([self.left, self.bottom])) / self.side

    def from_unit(self, unit: Floats) -> Floats:
        return unit * self.side + np.array([self.left, self.bottom])

    def holds(self, X: Floats) -> bool:
        return bool((np.abs(self.to_unit(X) - 0.5) <= 0.5 + 1e-9).all())

    def grid(self, count: int) -> Floats:
        """A (count, count, 2) array of points; x₁ runs along a row."""
        steps = np.linspace(0, 1, count)
        return self.from_unit(np.stack(np.meshgrid(steps, steps), axis=-1))

    def ticks(self, axis: int) -> Floats:
        """Four to eight round values along an axis."""
        power = 10.0 ** math.floor(math.log10(self.side / 8))
        step = next(power * factor for factor in (1, 2, 5, 10) if self.side <= 8 * power * factor)
        start = (self.left, self.bottom)[axis]
        first, last = math.ceil(start / step), math.floor((start + self.side) / step)
        return step * np.arange(first, last + 1, dtype=np.float64)

    @property
    def decimals(self) -> int:
        """How many decimals tell one pixel from the next."""
        return max(0, -math.floor(math.log10(self.side / 400)))

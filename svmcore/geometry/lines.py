"""A hyperplane w·x + b = 0, and how far points stand from it."""

from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats
from svmcore.solution import Solution


@dataclass(frozen=True, eq=False)
class Line:
    w: Floats
    b: float

    @classmethod
    def through(cls, first: Floats, second: Floats) -> "Line":
        """The line through two distinct points, with a unit normal."""
        dx, dy = second - first
        normal = np.array([-dy, dx]) / np.hypot(dx, dy)
        return cls(normal, -float(normal @ first))

    @classmethod
    def of(cls, solution: Solution) -> "Line":
        assert solution.w is not None
        return cls(solution.w, solution.b)

    def __call__(self, X: Floats) -> Floats:
        return X @ self.w + self.b

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.w))

    def scaled(self, factor: float) -> "Line":
        """The same line, with other numbers."""
        return Line(factor * self.w, factor * self.b)

    def facing(self, X: Floats, y: Floats) -> "Line":
        """The same line, turned so that it gets at least half of the labels right."""
        return self if np.sign(y * self(X)).sum() >= 0 else self.scaled(-1)

    def distances(self, X: Floats) -> Floats:
        """Signed: positive on the side to which w points."""
        return self(X) / self.norm

    def feet(self, X: Floats, level: Floats | float = 0.0) -> Floats:
        """Each point, moved along the normal to where w·x + b = level."""
        return X - np.outer((self(X) - level) / self.norm**2, self.w)

    def margin(self, X: Floats, y: Floats) -> float:
        """The distance to the nearest point; negative if one is on the wrong side."""
        return float((y * self.distances(X)).min())

    def mistakes(self, X: Floats, y: Floats) -> int:
        return int((y * self(X) <= 0).sum())

"""The separating plane in three dimensions, and the piece of it that a picture has room for."""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from svmcore.arrays import Floats

UP = np.array([0.0, 0.0, 1.0])

_CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))
_EDGES = np.array([(a, b) for a, b in combinations(_CORNERS, 2) if np.abs(a - b).sum() == 1])


@dataclass(frozen=True, eq=False)
class Sheet:
    """The plane normal·p + offset = 0, for a unit normal, with a margin sheet on either side."""

    normal: Floats
    offset: float
    margin: float

    def distance(self, points: Floats) -> Floats:
        """Signed: positive on the side of class +1."""
        return points @ self.normal + self.offset

    @property
    def level_direction(self) -> Floats:
        """A horizontal unit vector in the sheet. Sliding along it, the sheet hits no ball."""
        east, north, _ = self.normal
        length = np.hypot(east, north)
        return np.array([-north, east, 0]) / length if length > 1e-9 else np.array([1.0, 0, 0])

    def outline(self, low: Floats, high: Floats, side: int = 0) -> Floats:
        """The corners, in order, of the part that lies in a box. None if it misses the box.

        `side` is 0 for the sheet itself and ±1 for a margin sheet.
        """
        # In the unit cube, a box of any proportions gives well-separated angles to sort by.
        depths = self.distance(low + _EDGES * (high - low)) - side * self.margin
        crossed = (depths[:, 0] > 0) != (depths[:, 1] > 0)
        if not crossed.any():
            return np.empty((0, 3))
        (starts, ends), (before, after) = _EDGES[crossed].transpose(1, 0, 2), depths[crossed].T
        corners = starts + (ends - starts) * (before / (before - after))[:, None]
        flat = np.delete(corners, np.abs(self.normal * (high - low)).argmax(), axis=1)
        across, along = (flat - flat.mean(axis=0)).T
        return np.asarray(low + corners[np.arctan2(along, across).argsort()] * (high - low))

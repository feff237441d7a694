"""Where a function of the plane takes a value, or lies between two, within a frame."""

from collections.abc import Callable
from typing import cast

import numpy as np
from contourpy import contour_generator

from svmcore.arrays import Floats
from svmcore.geometry.frame import Frame

# Contours interpolate linearly, so the four corners give a linear function exactly.
LINEAR_GRID = 2


class Contours:
    """`function` is sampled once, on a `count` by `count` grid."""

    def __init__(self, function: Callable[[Floats], Floats], frame: Frame, count: int) -> None:
        grid = frame.grid(count)
        values = function(grid.reshape(-1, 2)).reshape(count, count)
        self._tracer = contour_generator(
            grid[..., 0], grid[..., 1], values, line_type="Separate", fill_type="OuterOffset"
        )

    def lines(self, level: float) -> list[Floats]:
        return cast("list[Floats]", self._tracer.lines(level))

    def band(self, low: float, high: float) -> list[Floats]:
        """The outlines of the region between two levels, holes included."""
        polygons, offsets = cast(
            "tuple[list[Floats], list[list[int]]]", self._tracer.filled(low, high)
        )
        return [
            outline
            for polygon, starts in zip(polygons, offsets, strict=True)
            for outline in np.split(polygon, starts[1:-1])
        ]


def iso_lines(
    function: Callable[[Floats], Floats], frame: Frame, level: float = 0.0, count: int = 121
) -> list[Floats]:
    return Contours(function, frame, count).lines(level)

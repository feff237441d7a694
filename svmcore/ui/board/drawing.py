"""Shapes and readouts that many steps share."""

import math
from collections.abc import Callable

import numpy as np

from svmcore.arrays import Floats
from svmcore.errors import NotSeparable, SvmError
from svmcore.geometry.contours import LINEAR_GRID, Contours
from svmcore.geometry.frame import Frame
from svmcore.geometry.hulls import hull
from svmcore.geometry.lines import Line
from svmcore.kernels import Linear
from svmcore.solution import Solution
from svmcore.text import Message
from svmcore.ui.board.picture import (
    Colour,
    Curves,
    Dots,
    Marks,
    Picture,
    Readout,
    Region,
    Shape,
    Stroke,
)
from svmcore.ui.points import Points

_GRID_WHILE_HELD, _GRID_AT_REST = 71, 141


def street(solution: Solution, frame: Frame, *, held: bool = False) -> list[Shape]:
    """The two sides, the street between its edges, and the boundary."""
    if math.isinf(solution.margin):
        return []
    if isinstance(solution.problem.kernel, Linear):
        return street_of(solution.decision, frame, LINEAR_GRID)
    return street_of(solution.decision, frame, _GRID_WHILE_HELD if held else _GRID_AT_REST)


def street_of(f: Callable[[Floats], Floats], frame: Frame, grid: int) -> list[Shape]:
    contours = Contours(f, frame, grid)
    return [
        Region(contours.band(1, math.inf), "positive"),
        Region(contours.band(-math.inf, -1), "negative"),
        Region(contours.band(-1, 1), "street"),
        Curves(contours.lines(1) + contours.lines(-1), "street", "dashed"),
        Curves(contours.lines(0)),
    ]


def straight(
    line: Line, frame: Frame, colour: Colour, stroke: Stroke = "bold", level: float = 0.0
) -> Curves:
    """Where w·x + b = level."""
    return Curves(Contours(line, frame, LINEAR_GRID).lines(level), colour, stroke)


def band(line: Line, frame: Frame, half_width: float, colour: Colour) -> Region:
    """All within `half_width` of a line."""
    contours = Contours(line.distances, frame, LINEAR_GRID)
    return Region(contours.band(-half_width, half_width) if half_width > 0 else [], colour)


def segments(starts: Floats, ends: Floats, colour: Colour, stroke: Stroke = "bold") -> Curves:
    return Curves(list(np.stack([starts, ends], axis=1)), colour, stroke)


def hulls(points: Points, cap: float = 1.0) -> list[Shape]:
    return [
        Region([hull(points.X[points.y > 0], cap)], "positive", outlined=True),
        Region([hull(points.X[points.y < 0], cap)], "negative", outlined=True),
    ]


def margin_readout(solution: Solution) -> Readout:
    value = Message("model.no_margin") if math.isinf(solution.margin) else solution.margin
    return Readout("model.margin", value, "street")


def support_readout(solution: Solution) -> Readout:
    share = f"{len(solution.support)} / {len(solution.problem)}"
    return Readout("model.support", share)


def remark_on(solution: Solution) -> Message | None:
    """What must be said about a solution that is not the ordinary case."""
    low, high = solution.b_interval
    if math.isinf(solution.margin):
        return Message("model.constant")
    if low < high:
        return Message("model.b_interval", low=low, high=high)
    return None


def failure(error: SvmError, points: Points) -> Picture:
    """Why there is no answer. In the plane, that is two hulls and the point that they share."""
    if not isinstance(error, NotSeparable):
        return Picture(note=error.message)
    witness = error.witness
    marks = Marks(lit=witness.rows[witness.rows < len(points)])
    if len(witness.point) != 2 or len(witness.rows) == 2 or not points.has_both_classes:
        return Picture(marks=marks, note=error.message)
    shapes = [*hulls(points), Dots(witness.point, "slack", "star")]
    return Picture(shapes, marks=marks, note=Message("model.hulls_meet"))

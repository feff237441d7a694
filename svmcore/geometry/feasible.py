"""The hard-margin constraints as half-planes in the plane of w, with b held at its optimum."""

from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats, Mask
from svmcore.geometry.contours import LINEAR_GRID, Contours
from svmcore.geometry.frame import Frame
from svmcore.geometry.lines import Line
from svmcore.solution import Solution


@dataclass(frozen=True, eq=False)
class FeasibleNormals:
    frame: Frame
    best: Line
    edges: list[list[Floats]]  # for each point, where its constraint holds with equality
    y: Floats
    is_support: Mask
    region: Floats  # the corners of the part of the frame that meets every constraint


def feasible_normals(solution: Solution) -> FeasibleNormals:
    best, problem = Line.of(solution), solution.problem
    side = 3.4 * best.norm
    left, bottom = 0.55 * best.w - side / 2
    frame = Frame(left, bottom, side)
    # y(w·x + b) - 1 is a linear function of w, so it is a line too.
    constraints = [Line(y * x, y * best.b - 1) for x, y in zip(problem.X, problem.y, strict=True)]
    region = frame.corners
    for constraint in constraints:
        region = _clipped(region, constraint)
    edges = [Contours(constraint, frame, LINEAR_GRID).lines(0) for constraint in constraints]
    return FeasibleNormals(frame, best, edges, problem.y, solution.alpha > 0, region)


def _clipped(polygon: Floats, constraint: Line) -> Floats:
    """The part of a convex polygon where the constraint is at least zero, give or take rounding."""
    values = constraint(polygon) + 1e-9
    corners = []
    for k, (corner, value) in enumerate(zip(polygon, values, strict=True)):
        previous, before = polygon[k - 1], values[k - 1]
        if (before < 0) != (value < 0):
            corners.append(previous + (corner - previous) * before / (before - value))
        if value >= 0:
            corners.append(corner)
    return np.reshape(corners, (-1, 2))

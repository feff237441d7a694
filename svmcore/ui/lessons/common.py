"""What several lessons have in common."""

import math
from collections.abc import Sequence

import numpy as np
import streamlit as st

from svmcore.errors import InputError
from svmcore.geometry.lines import Line
from svmcore.kernels import Linear
from svmcore.solution import Solution
from svmcore.solvers import Method
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Shape
from svmcore.ui.knobs import AnyKnob, Handle
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points, Preset
from svmcore.ui.scene import GAMMA, KERNEL, MARGIN
from svmcore.ui.step import Example
from svmcore.ui.visitor import say

STICK = (Handle("margin.stick_start", (0.33, 0.9)), Handle("margin.stick_end", (0.57, 0.1)))
HARD_RBF = ((MARGIN, "hard"), (KERNEL, "rbf"), (GAMMA, GAMMA.default))


def widest(moment: Moment, method: Method = "auto") -> Solution:
    """The hard-margin line, whatever kernel and C the scene holds."""
    return moment.solve(Linear(), math.inf, method)


def your_line(moment: Moment) -> Line:
    """The line through the two handles, facing the way that suits the points."""
    frame = moment.scene.points.frame
    start, end = (frame.from_unit(handle.unit(moment.scene)) for handle in STICK)
    if np.array_equal(start, end):
        raise InputError("margin.handles_meet")
    return Line.through(start, end).facing(moment.X, moment.y)


def street(moment: Moment, solution: Solution) -> list[Shape]:
    return drawing.street(solution, moment.scene.points.frame, held=moment.held)


def route_caption(solution: Solution) -> None:
    st.caption(say(f"lesson.route.{solution.route.name.lower()}"))


def slack_segments(solution: Solution) -> list[Shape]:
    """From each violator to its own edge, a distance of ξρ."""
    X, y, violates = solution.problem.X, solution.problem.y, solution.slack > 0
    if math.isinf(solution.margin):
        return []
    return [drawing.segments(X[violates], Line.of(solution).feet(X, y)[violates], "slack")]


def preset_example(name: str, *settings: tuple[AnyKnob, object], size: int = 24) -> Example:
    return Example.of(f"lesson.preset.{name}", Preset(name, size).points(), *settings)


def listed_points(rows: Sequence[tuple[float, float, int]]) -> Points:
    table = np.array(rows, dtype=float)
    return Points(table[:, :2], table[:, 2])

"""What α gives back: w and b term by term, the hulls' nearest points, and the libraries' names."""

import math
from typing import Literal

import numpy as np
import streamlit as st

from svmcore.arrays import Floats
from svmcore.geometry.hulls import hull, hull_cap, nearest_points
from svmcore.geometry.polylines import closed
from svmcore.kernels import Linear
from svmcore.solution import Solution
from svmcore.text import Message
from svmcore.text.formats import tex_number
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Arrow, Curves, Dots, Label, Marks, Picture, Readout, Shape
from svmcore.ui.knobs import Player
from svmcore.ui.lessons.common import street
from svmcore.ui.lessons.dual.examples import OVERLAPPING, SEPARABLE
from svmcore.ui.lessons.dual.multipliers import alpha_marks
from svmcore.ui.moment import Moment
from svmcore.ui.scene import MARGIN_KNOBS
from svmcore.ui.step import Step

_MOST_LISTED = 8  # support vectors, before their lists scroll
_TERMS_WRITTEN = 3


def _solve(moment: Moment) -> Solution:
    return moment.solve(Linear(), method="dual")


def _draw_rebuilt(moment: Moment) -> Picture:
    solution, frame = _solve(moment), moment.scene.points.frame
    support = solution.support
    player = Player("dual.terms", len(support), 1, len(support))
    rows = support[: player(moment.scene)]
    signed = solution.alpha * moment.y
    sums = np.cumsum(np.vstack([[0, 0], signed[support, None] * moment.X[support]]), axis=0)
    tips = frame.centre + sums * 0.33 * frame.side / (np.abs(sums).max() or 1)
    shapes: list[Shape] = [
        Arrow(tips[k], tips[k + 1], "positive" if signed[row] > 0 else "negative")
        for k, row in enumerate(rows)
    ]
    is_whole = len(rows) == len(support)
    if is_whole and math.isfinite(solution.margin):
        total: list[Shape] = [
            Arrow(tips[0], tips[-1]),
            Label("w", 1.15 * tips[-1] - 0.15 * tips[0]),
        ]
        shapes = [*street(moment, solution), *shapes, *total]
    w = solution.w if is_whole else sums[len(rows)]
    assert w is not None
    terms = [
        rf"& {'+' if signed[row] > 0 else '-'} {tex_number(solution.alpha[row])}"
        rf"\,({tex_number(moment.X[row, 0])},\ {tex_number(moment.X[row, 1])})"
        for row in rows[-_TERMS_WRITTEN:]
    ]
    earlier = [r"& \cdots"] * (len(rows) > _TERMS_WRITTEN)
    return Picture(
        shapes,
        [Readout("dual.rebuild.w1", float(w[0])), Readout("dual.rebuild.w2", float(w[1]))],
        Marks(ringed=support, lit=rows[-1:]),
        note=drawing.remark_on(solution),
        formula=Message(
            "dual.rebuild.formula",
            terms=r" \\ ".join(earlier + terms),
            w=list(w),
            offset=_offset_formula(solution),
        ),
        knobs=[player],
    )


def _offset_formula(solution: Solution) -> Message:
    problem = solution.problem
    free = np.flatnonzero((solution.alpha > 0) & (solution.alpha < problem.costs))
    if not free.size:
        return Message("dual.rebuild.interval", ends=list(solution.b_interval))
    row = int(free[0])
    product = float(problem.X[row] @ solution.w)
    label = float(problem.y[row])
    return Message("dual.rebuild.offset", row=row + 1, label=label, product=product, b=solution.b)


def _draw_nearest(moment: Moment) -> Picture:
    solution, points = _solve(moment), moment.scene.points
    ends, cap = np.array(nearest_points(solution)), hull_cap(solution)
    distance = 0.0 if math.isinf(solution.margin) else float(np.linalg.norm(ends[0] - ends[1]))
    outlines = [hull(points.X[points.y == label]) for label in (1, -1)]
    shapes: list[Shape] = [
        Curves([closed(outline) for outline in outlines], "faint", "thin"),
        *street(moment, solution)[-1:],
        *drawing.hulls(points, cap),
        Curves([ends], "street"),
        Dots(ends, "street"),
    ]
    readouts = [Readout("dual.nearest.distance", distance, "street")]
    if solution.problem.is_hard:
        readouts.append(Readout("model.width", 2 * solution.margin, "street"))
    else:
        readouts.append(Readout("dual.nearest.cap", cap))
    return Picture(
        shapes,
        readouts,
        Marks(ringed=solution.support),
        note=drawing.remark_on(solution),
        formula=Message("dual.nearest.formula", distance=distance),
    )


def _draw_for_libraries(moment: Moment) -> Picture:
    solution = _solve(moment)
    return Picture(
        street(moment, solution),
        [
            Readout("dual.libraries.intercept", solution.b),
            Readout("dual.libraries.rho", -solution.b),
        ],
        alpha_marks(solution.alpha),
        note=drawing.remark_on(solution),
    )


def library_names(solution: Solution) -> str:
    """This solution as scikit-learn and LIBSVM report it, which is with class -1 listed first."""
    y = solution.problem.y
    rows = solution.support[np.argsort(y[solution.support], kind="stable")]

    def listed(values: Floats | None) -> str:
        assert values is not None
        return f"[[{', '.join(f'{value:.4g}' for value in values)}]]"

    return "\n".join([
        "# scikit-learn",
        f"support_ = {rows.tolist()}",
        f"dual_coef_ = {listed((solution.alpha * y)[rows])}  # α·y",
        f"coef_ = {listed(solution.w)}  # w",
        f"intercept_ = [{solution.b:.4g}]  # b",
        "# LIBSVM",
        f"rho = {-solution.b:.4g}  # -b",
    ])  # fmt: skip


def _show_names(moment: Moment) -> None:
    solution = _solve(moment)
    height: int | Literal["content"] = 240 if len(solution.support) > _MOST_LISTED else "content"
    st.code(library_names(solution), wrap_lines=True, height=height)


REBUILD = Step("dual.rebuild", _draw_rebuilt, MARGIN_KNOBS, [SEPARABLE])
NEAREST = Step("dual.nearest", _draw_nearest, MARGIN_KNOBS, [SEPARABLE, OVERLAPPING])
LIBRARIES = Step(
    "dual.libraries", _draw_for_libraries, MARGIN_KNOBS, [SEPARABLE], details=_show_names
)

"""The quadratic program with the scene's numbers: as formulas, as matrices and as code."""

import inspect
from dataclasses import replace

import numpy as np
import streamlit as st

from svmcore.arrays import Floats
from svmcore.errors import NotSeparable
from svmcore.geometry.lines import Line
from svmcore.kernels import Linear
from svmcore.solution import Solution
from svmcore.text import Message
from svmcore.text.formats import number, tex_number
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Marks, Picture, Readout
from svmcore.ui.lessons.common import route_caption, slack_segments, street
from svmcore.ui.lessons.primal.script import primal_script
from svmcore.ui.moment import Moment
from svmcore.ui.scene import MARGIN_KNOBS
from svmcore.ui.step import Step
from svmcore.ui.visitor import say

_MATRIX_ROWS = 3


def _solve(moment: Moment) -> Solution:
    return moment.solve(Linear(), method="primal")


def slack_columns(solution: Solution) -> dict[str, Floats]:
    return {
        "model.column.margin": solution.functional_margins,
        "model.column.slack": solution.slack,
    }


def _picture(moment: Moment, formula: Message | None = None) -> Picture:
    solution = _solve(moment)
    return Picture(
        [*street(moment, solution), *slack_segments(solution)],
        [
            drawing.margin_readout(solution),
            Readout("model.primal", solution.objective),
            drawing.support_readout(solution),
        ],
        Marks(ringed=solution.support),
        note=drawing.remark_on(solution),
        formula=formula,
        columns=slack_columns(solution),
    )


def _draw_program(moment: Moment) -> Picture:
    solution = _solve(moment)
    line, problem = Line.of(solution), solution.problem
    formula = Message(
        "primal.qp.hard" if problem.is_hard else "primal.qp.soft",
        n=len(problem),
        C=problem.C,
        w=list(line.w),
        b=line.b,
        objective=solution.objective,
    )
    return _picture(moment, formula)


def _show_route(moment: Moment) -> None:
    route_caption(_solve(moment))


def _draw_matrices(moment: Moment) -> Picture:
    problem = moment.problem(Linear())
    A = problem.y[:, None] * np.column_stack([problem.X, np.ones(len(problem))])
    rows = [" & ".join(map(tex_number, row)) for row in A[:_MATRIX_ROWS]]
    if len(A) > _MATRIX_ROWS:
        rows.append(r"\vdots & \vdots & \vdots")
    key = "primal.matrices.hard" if problem.is_hard else "primal.matrices.soft"
    formula = Message(key, A=r" \\ ".join(rows), C=problem.C)
    try:
        picture = _picture(moment, formula)
    except NotSeparable as error:  # the matrices exist even when the program has no solution
        picture = replace(drawing.failure(error, moment.scene.points), formula=formula)
    marks = replace(picture.marks, lit=range(min(_MATRIX_ROWS, len(A))))
    bound = "1" if problem.is_hard else "1 − ξ"
    constraints = [f"{_signed(p)}w₁ {_signed(q)}w₂ {_signed(y)[0]}b ≥ {bound}" for p, q, y in A]
    return replace(picture, marks=marks, columns={"primal.matrices.constraint": constraints})


def _signed(value: float) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def _show_code(moment: Moment) -> None:
    from svmcore.solvers.programs import primal_qp  # cvxpy is slow to import

    source, solution = inspect.getsource(primal_qp), _solve(moment)
    st.code(source, wrap_lines=True)
    st.download_button(
        say("primal.code.download"),
        primal_script(solution.problem, source),
        "primal_svm.py",
        "text/x-python",
        icon=":material/download:",
        on_click="ignore",
    )
    _show_route(moment)


def _draw_for_code(moment: Moment) -> Picture:
    line = Line.of(_solve(moment))
    return _picture(moment, Message("primal.code.formula", w=list(line.w), b=line.b))


PROGRAM = Step("primal.qp", _draw_program, MARGIN_KNOBS, details=_show_route)
MATRICES = Step("primal.matrices", _draw_matrices, MARGIN_KNOBS)
CODE = Step("primal.code", _draw_for_code, MARGIN_KNOBS, beside=_show_code)

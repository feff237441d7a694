"""What the bounds promise for the fit on the board, each with its conditions."""

from functools import partial

import streamlit as st

from svmcore import limits
from svmcore.capacity import bounds
from svmcore.capacity.ball import enclosing_ball
from svmcore.capacity.bounds import Bound
from svmcore.capacity.leave_one_out import can_leave_one_out, leave_one_out_errors
from svmcore.solution import Solution
from svmcore.text import Message
from svmcore.threads import Progress
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Marks, Picture, Readout
from svmcore.ui.jobs import run_job
from svmcore.ui.knobs import Slider
from svmcore.ui.moment import Moment
from svmcore.ui.points import Preset
from svmcore.ui.scene import KERNEL_KNOBS, MARGIN, MARGIN_KNOBS
from svmcore.ui.step import Example, Step
from svmcore.ui.visitor import say

DELTA = Slider("vc.delta", 0.05, 0.001, 0.5, log=True)
_MANY = Preset("blobs", limits.LESSON_POINTS).points()


def draw(moment: Moment) -> Picture:
    solution = moment.solve()
    return Picture(
        drawing.street(solution, moment.scene.points.frame, held=moment.held),
        [
            Readout("vc.training_error", f"{bounds.training_error(solution):.1%}", "slack"),
            drawing.support_readout(solution),
        ],
        Marks(ringed=solution.support),
        note=drawing.remark_on(solution),
    )


def _show_bounds(moment: Moment) -> None:
    solution, delta = moment.solve(), DELTA(moment.scene)
    problem = solution.problem
    st.markdown(say("vc.bounds.true_error", confidence=1 - delta))
    for bound in bounds.error_bounds(solution, delta):
        _show_bound(bound)
    if not can_leave_one_out(problem):
        st.markdown(say("vc.bounds.too_few"))
        return
    headline = st.container()
    radius = enclosing_ball(problem.X, problem.kernel).radius
    for bound in bounds.leave_one_out_bounds(solution, radius):
        _show_bound(bound)
    with headline:
        inputs = moment.scene.points, problem.kernel, problem.C
        errors = run_job(
            "vc.leave_one_out", inputs, partial(_count_errors, solution), say("vc.bounds.refitting")
        )
        if errors is not None:
            st.markdown(
                say(
                    "vc.bounds.left_out", errors=errors, n=len(problem), share=errors / len(problem)
                )
            )


def _count_errors(solution: Solution, progress: Progress) -> int:
    return int(leave_one_out_errors(solution, progress).sum())


def _show_bound(bound: Bound) -> None:
    if bound.value is None:
        verdict = Message("vc.bounds.unmet", cause=Message(f"vc.unmet.{bound.unmet}"))
    else:
        verdict = Message(
            f"vc.bounds.{'useful' if bound.says_something else 'vacuous'}", value=bound.value
        )
    name = Message(f"vc.bounds.{bound.name}")
    with st.expander(
        say("vc.bounds.row", name=name, verdict=verdict), expanded=bound.says_something
    ):
        st.markdown(say(f"vc.bounds.{bound.name}.statement"))


STEP = Step(
    "vc.bounds",
    draw,
    knobs=(*KERNEL_KNOBS, *MARGIN_KNOBS, DELTA),
    examples=[Example.of("vc.bounds.many", _MANY, (MARGIN, "hard"))],
    beside=_show_bounds,
)

"""SMO, one pair at a time: the fast solver's own steps, replayed."""

from dataclasses import replace

import numpy as np

from svmcore.solvers.replay import SmoStep, model_after, replay
from svmcore.text import Message
from svmcore.text.formats import number
from svmcore.ui import visitor, widgets
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Label, Picture, Readout
from svmcore.ui.figures.dual import dual_objective_rising, pair_in_its_box
from svmcore.ui.knobs import Player
from svmcore.ui.lessons.common import street
from svmcore.ui.lessons.dual.examples import OVERLAPPING, SEPARABLE
from svmcore.ui.lessons.dual.multipliers import alpha_marks
from svmcore.ui.moment import Moment
from svmcore.ui.scene import KERNEL, MARGIN_KNOBS
from svmcore.ui.step import Step

MOST_STEPS = 2_000
_NAME_GAP = 0.115  # of the frame's side


def _replayed(moment: Moment) -> tuple[list[SmoStep], Player]:
    problem = moment.problem()
    steps = moment.keep(("smo", problem.kernel, problem.C), lambda: replay(problem, MOST_STEPS))
    return steps, Player("dual.smo_step", 1, 1, len(steps))


def _draw(moment: Moment) -> Picture:
    optimum = moment.solve(method="dual")  # first, since it refuses points that SMO would chase
    steps, player = _replayed(moment)
    count = player(moment.scene)
    step = steps[count - 1]
    marks = alpha_marks(step.after)
    if count == len(steps):
        outcome = "done" if step.converged else "cut_short"
    else:
        outcome = "clipped" if step.clipped else "free"
    return Picture(
        [
            *street(moment, model_after(optimum.problem, step)),
            drawing.segments(moment.X[[step.i]], moment.X[[step.j]], "yours", "dashed"),
            *_name_pair(moment, step),
        ],
        [
            Readout(
                "model.dual", step.dual_objective, "yours", step.dual_objective / optimum.objective
            ),
            Readout("dual.smo.optimum", optimum.objective, "street", 1.0),
        ],
        replace(marks, lit=[step.i, step.j], tags={}),
        note=Message(f"dual.smo.{outcome}", steps=count, gap=number(step.gap, 1)),
        formula=Message(
            "dual.smo.formula",
            i=step.i + 1,
            j=step.j + 1,
            before_i=step.before[step.i],
            after_i=step.after[step.i],
            before_j=step.before[step.j],
            after_j=step.after[step.j],
        ),
        columns={"model.column.alpha": step.after},
        knobs=[player],
    )


def _name_pair(moment: Moment, step: SmoStep) -> list[Label]:
    """One name above and one below, since SMO often picks close neighbours."""
    lower, upper = sorted((step.i, step.j), key=lambda row: moment.X[row, 1])
    rise = np.array([0, _NAME_GAP * moment.scene.points.frame.side])
    return [
        Label(f"α{_subscript(row + 1)}", moment.X[row] + shift, "yours")
        for row, shift in ((lower, -rise), (upper, rise))
    ]


def _subscript(row: int) -> str:
    return str(row).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def _show_pair(moment: Moment) -> None:
    steps, player = _replayed(moment)
    count, language = player(moment.scene), visitor.language()
    box = pair_in_its_box(steps[count - 1], moment.problem(), language)
    widgets.show_chart(box, "pair", visitor.say_plain("dual.smo.box_alt"))
    objectives = [step.dual_objective for step in steps]
    rising = dual_objective_rising(
        objectives, count, moment.solve(method="dual").objective, language
    )
    widgets.show_chart(rising, "rising", visitor.say_plain("dual.smo.rising_alt"))


STEP = Step(
    "dual.smo",
    _draw,
    (*MARGIN_KNOBS, KERNEL),  # γ and the degree are set a step earlier: a projector has no room
    [SEPARABLE, OVERLAPPING],
    beside=_show_pair,
)

"""When no line will do, and the soft margin that charges for violations."""

from dataclasses import replace

import numpy as np

from svmcore.kernels import Linear
from svmcore.solution import Solution
from svmcore.solvers.softness import hardening_C, path_over_C
from svmcore.text import Message
from svmcore.ui import visitor, widgets
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Marks, Picture, Readout
from svmcore.ui.figures.primal import hinge_loss, margin_over_C
from svmcore.ui.lessons.common import preset_example, slack_segments, street, widest
from svmcore.ui.lessons.primal.program import slack_columns
from svmcore.ui.moment import Moment
from svmcore.ui.scene import COST
from svmcore.ui.step import Step

# These steps are always soft, and start at a C that leaves some slack to see.
SOFT_COST = replace(COST, default=0.1, shown_if=lambda _: True)

_PATH_COSTS = np.geomspace(COST.low, COST.high, 43)


def _draw_hulls(moment: Moment) -> Picture:
    """If the hulls meet, `widest` raises, and the page draws the point that they share."""
    best = widest(moment, "primal")
    return Picture(
        [*street(moment, best)[2:], *drawing.hulls(moment.scene.points)],
        [Readout("model.width", 2 * best.margin, "street")],
        note=Message("primal.hulls.apart"),
        formula=Message("primal.hulls.formula", width=2 * best.margin),
    )


def _soft(moment: Moment) -> Solution:
    return moment.solve(Linear(), SOFT_COST(moment.scene), "primal")


def _draw_soft(moment: Moment) -> Picture:
    solution = _soft(moment)
    C, total = solution.problem.C, solution.objective
    narrowness, slack = solution.score.squared_norm / 2, float(solution.slack.sum())
    return Picture(
        [*street(moment, solution), *slack_segments(solution)],
        [
            Readout("primal.soft.narrowness", narrowness, "street", narrowness / total),
            Readout("primal.soft.penalty", C * slack, "slack", C * slack / total),
            drawing.margin_readout(solution),
            Readout("model.mistakes", int((solution.functional_margins <= 0).sum())),
        ],
        Marks(ringed=solution.support),
        note=drawing.remark_on(solution),
        formula=Message(
            "primal.soft.formula", narrowness=narrowness, C=C, slack=slack, total=total
        ),
        columns=slack_columns(solution),
    )


def _draw_hinge(moment: Moment) -> Picture:
    slack = float(_soft(moment).slack.sum())
    picture = _draw_soft(moment)
    marks = replace(picture.marks, lit=[moment.scene.selected])
    return replace(picture, marks=marks, formula=Message("primal.hinge.formula", slack=slack))


def _show_hinge(moment: Moment) -> None:
    figure = hinge_loss(_soft(moment), moment.scene.selected, visitor.language())
    widgets.show_chart(figure, "hinge", visitor.say_plain("primal.hinge.alt"))


def _hardening_C(moment: Moment) -> float | None:
    return moment.keep("hardening", lambda: hardening_C(moment.problem(Linear())))


def _draw_path(moment: Moment) -> Picture:
    solution, hardening = _soft(moment), _hardening_C(moment)
    if hardening is None:
        note, formula = Message("primal.path.never"), None
    else:
        note = Message(
            "primal.path.hard" if hardening <= solution.problem.C else "primal.path.soft"
        )
        formula = Message("primal.path.formula", C=hardening)
    readouts = [drawing.margin_readout(solution), drawing.support_readout(solution)]
    return replace(_draw_soft(moment), readouts=readouts, note=note, formula=formula)


def _show_path(moment: Moment) -> None:
    path = moment.keep("path", lambda: path_over_C(moment.problem(Linear()), _PATH_COSTS))
    figure = margin_over_C(path, _soft(moment), _hardening_C(moment), visitor.language())
    widgets.show_chart(figure, "path", visitor.say_plain("primal.path.alt"))


_MESSY = [preset_example(name, (SOFT_COST, SOFT_COST.default)) for name in ("outlier", "overlap")]

HULLS = Step(
    "primal.hulls", _draw_hulls, examples=(preset_example("overlap"), preset_example("blobs"))
)
SOFT = Step("primal.soft", _draw_soft, (SOFT_COST,), _MESSY)
HINGE = Step("primal.hinge", _draw_hinge, (SOFT_COST,), details=_show_hinge)
PATH = Step("primal.path", _draw_path, (SOFT_COST,), _MESSY, beside=_show_path)

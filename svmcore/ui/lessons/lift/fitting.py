"""The model behind a step. Here a failure is part of the picture, so it is a value."""

from collections.abc import Sequence
from dataclasses import replace

from svmcore.arrays import Floats
from svmcore.errors import NotSeparable, TooCloseToDecide
from svmcore.geometry.contours import iso_lines
from svmcore.kernels import Kernel
from svmcore.solution import Solution
from svmcore.text import Message
from svmcore.ui import scene
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Marks, Picture, Readout
from svmcore.ui.moment import Moment

Fit = Solution | NotSeparable | TooCloseToDecide

# The scene's own settings, except that a visitor who has chosen no kernel gets one that bends.
KERNEL = replace(scene.KERNEL, default="rbf")
GAMMA = replace(scene.GAMMA, shown_if=lambda _: True)
DEGREE = replace(scene.DEGREE, shown_if=lambda _: True)
KERNEL_KNOBS = (KERNEL, replace(GAMMA, shown_if=lambda s: KERNEL(s) == "rbf"), scene.DEGREE)


def chosen_kernel(moment: Moment) -> Kernel:
    return moment.scene.with_setting(KERNEL, KERNEL(moment.scene)).kernel


def fit(moment: Moment, kernel: Kernel, C: float | None = None) -> Fit:
    try:
        return moment.solve(kernel, C)
    except (NotSeparable, TooCloseToDecide) as failure:
        return failure


def picture_of(found: Fit, moment: Moment, readouts: Sequence[Readout] | None = None) -> Picture:
    """The street and its support vectors, or why there is none. `readouts` replace the usual."""
    points = moment.scene.points
    if not isinstance(found, Solution):
        return replace(drawing.failure(found, points), readouts=readouts or ())
    if readouts is None:
        readouts = [drawing.margin_readout(found), drawing.support_readout(found)]
        if mistakes := int((found.functional_margins <= 0).sum()):
            readouts.append(Readout("model.mistakes", mistakes, "slack"))
    shapes = drawing.street(found, points.frame, held=moment.held)
    return Picture(shapes, readouts, Marks(found.support), drawing.remark_on(found))


def boundary(solution: Solution, moment: Moment) -> list[Floats]:
    return iso_lines(solution.decision, moment.scene.points.frame, count=101)


def why_no_sheet(found: Fit) -> Message:
    if isinstance(found, Solution):
        return Message("lift.film.constant")
    if isinstance(found, TooCloseToDecide):
        return Message("lift.film.too_close")
    return Message("lift.film.not_separable")

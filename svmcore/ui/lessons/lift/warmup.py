"""Points on a line are lifted on to a parabola, where a straight line parts them."""

import numpy as np

from svmcore.arrays import Floats
from svmcore.errors import NotSeparable, TooCloseToDecide
from svmcore.geometry.frame import Frame
from svmcore.problem import Problem
from svmcore.solvers import solve
from svmcore.text import Message
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Curves, Dots, Marks, Picture, Readout, Shape
from svmcore.ui.knobs import Count, Slider
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points
from svmcore.ui.step import Step

BEND = Slider("lift.bend", 1.0, 0.0, 1.0)
SHIFT = Count("lift.shift", 0, -2, 2)

_PLACES = np.array([-2.2, -1.9, -1.5, -0.6, -0.3, 0.2, 0.6, 1.4, 1.8, 2.1])
_FRAME = Frame(-3, -0.75, 6)


def draw(moment: Moment) -> Picture:
    bend, first = BEND(moment.scene), 3 + SHIFT(moment.scene)
    y = np.full(len(_PLACES), -1.0)
    y[first : first + 4] = 1
    lifted, resting = _raised(_PLACES, bend), _raised(_PLACES, 0)
    points = Points(lifted, y, _FRAME, axes=("x", "t·x²"))
    across = np.linspace(-3, 3, 61)
    shapes: list[Shape] = [
        Curves([_raised(across, 0), _raised(across, bend)], "faint", "thin"),
        drawing.segments(resting, lifted, "faint", "dashed"),
        Dots(resting[y > 0], "positive", "circle"),
        Dots(resting[y < 0], "negative", "triangle"),
    ]
    try:
        solution = solve(Problem(lifted, y))
    except (NotSeparable, TooCloseToDecide):
        return Picture(shapes, note=Message("lift.warmup.flat"), fixed_points=points)

    assert solution.w is not None
    w1, w2 = solution.w
    cuts = np.sort(np.roots([w2 * bend, w1, solution.b]).real)
    shapes += [
        drawing.segments(_raised(cuts, bend), _raised(cuts, 0), "ink", "thin"),
        Dots(_raised(cuts, 0), "ink", "cross"),
    ]
    return Picture(
        [*drawing.street(solution, _FRAME), *shapes],
        [
            drawing.margin_readout(solution),
            Readout("lift.warmup.left", float(cuts[0])),
            Readout("lift.warmup.right", float(cuts[1])),
        ],
        Marks(solution.support),
        formula=Message("lift.warmup.formula", t=bend, square=w2 * bend, linear=w1, b=solution.b),
        fixed_points=points,
    )


def _raised(x: Floats, bend: float) -> Floats:
    return np.column_stack([x, bend * x**2])


STEP = Step("lift.warmup", draw, knobs=(BEND, SHIFT))

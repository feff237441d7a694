"""The exact VC dimension as a staircase under its bound, and the simplex that attains it."""

import numpy as np

from svmcore.capacity.dimension import simplex_from_the_side, squared_ratio, vc_bound, vc_dimension
from svmcore.geometry.contours import LINEAR_GRID
from svmcore.geometry.frame import Frame
from svmcore.geometry.lines import Line
from svmcore.text import Message
from svmcore.ui import visitor, widgets
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Discs, Picture, Readout, Shape
from svmcore.ui.figures.capacity import staircase_chart
from svmcore.ui.knobs import Count, Slider
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points
from svmcore.ui.scene import Scene
from svmcore.ui.step import Example, Step
from svmcore.ui.visitor import say_plain

RADIUS = Slider("vc.R", 1.0, 0.5, 1.55)
MARGIN = Slider("vc.fatness", 0.5, 0.25, 1.3)
DIMENSION = Count("vc.d", 6, 1, 40)
_FRAME = Frame(-1.6, -1.6, 3.2)


def draw(moment: Moment) -> Picture:
    radius, margin, dimension = _settings(moment.scene)
    ratio = float(squared_ratio(radius, margin))
    exact, bound = vc_dimension(radius, margin, dimension), vc_bound(radius, margin, dimension)
    printed = min(ratio, dimension) + 1
    shapes: list[Shape] = [Discs(np.zeros((1, 2)), radius, "yours", filled=False)]
    X, y = np.zeros((1, 2)), np.ones(1)
    if exact > 1:
        X, y = simplex_from_the_side(exact, radius)
        middle = Line(np.array([0.0, 1.0]), -(X[:, 1].max() + X[:, 1].min()) / 2)
        shapes = [*drawing.street_of(middle.scaled(1 / margin), _FRAME, LINEAR_GRID), *shapes]
    verdict = "broken" if printed < exact else "holds"
    return Picture(
        shapes,
        [Readout("vc.exact", exact, "street"), Readout("vc.bound", bound)],
        formula=Message(
            f"vc.staircase.{verdict}",
            ratio=ratio,
            d=dimension,
            bound=bound,
            printed=float(printed),
            exact=exact,
        ),
        fixed_points=Points(X, y, _FRAME),
    )


def _settings(scene: Scene) -> tuple[float, float, int]:
    return RADIUS(scene), MARGIN(scene), DIMENSION(scene)


def _show_staircase(moment: Moment) -> None:
    figure = staircase_chart(*_settings(moment.scene), visitor.language())
    widgets.show_chart(figure, "staircase", say_plain("vc.staircase.alt"))


def _triangle(scene: Scene) -> Scene:
    return scene.with_setting(RADIUS, 1.0).with_setting(MARGIN, 0.75).with_setting(DIMENSION, 2)


STEP = Step(
    "vc.staircase",
    draw,
    knobs=(MARGIN, RADIUS, DIMENSION),
    examples=[Example("vc.staircase.triangle", _triangle)],
    beside=_show_staircase,
)

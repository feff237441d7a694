"""The same problem with w on the axes: each point is a half-plane."""

from svmcore.geometry.contours import LINEAR_GRID
from svmcore.geometry.feasible import feasible_normals
from svmcore.geometry.lines import Line
from svmcore.text import Message
from svmcore.ui import visitor, widgets
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Marks, Picture, Readout
from svmcore.ui.figures.primal import parameter_space
from svmcore.ui.knobs import Player
from svmcore.ui.lessons.common import widest
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step

RADIUS = Player("primal.radius", 6, 1, 10)  # in tenths of the optimum's


def _on_the_circle(moment: Moment) -> Line:
    """The w on the way from the origin to the optimum, with the optimal b."""
    best = Line.of(widest(moment, "primal"))
    return Line(best.w * RADIUS(moment.scene) / RADIUS.high, best.b)


def _draw(moment: Moment) -> Picture:
    best, line = widest(moment, "primal"), _on_the_circle(moment)
    X, y = moment.X, moment.y
    broken = y * line(X) < 1 - best.resolution
    return Picture(
        [
            *drawing.street_of(line, moment.scene.points.frame, LINEAR_GRID),
            drawing.segments(X[broken], line.feet(X, y)[broken], "slack"),
        ],
        [
            Readout("model.norm", line.norm, "yours"),
            Readout(
                "primal.space.broken", int(broken.sum()), "slack" if broken.any() else "street"
            ),
        ],
        Marks(ringed=best.support),
        formula=Message("primal.space.formula", w=list(line.w), best=list(Line.of(best).w)),
    )


def _show_half_planes(moment: Moment) -> None:
    space = feasible_normals(widest(moment, "primal"))
    figure = parameter_space(space, _on_the_circle(moment), visitor.language())
    widgets.show_chart(
        figure, "parameter_space", visitor.say_plain("primal.space.alt"), is_square=True
    )


STEP = Step("primal.space", _draw, (RADIUS,), beside=_show_half_planes)

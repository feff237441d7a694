"""The same problem with w on the axes: each point is a half-plane."""

from svmcore.geometry.feasible import feasible_normals
from svmcore.geometry.lines import Line
from svmcore.text import Message
from svmcore.ui import visitor, widgets
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Marks, Picture, Readout
from svmcore.ui.figures.primal import parameter_space
from svmcore.ui.lessons.common import street, widest
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step


def _draw(moment: Moment) -> Picture:
    best = widest(moment, "primal")
    line = Line.of(best)
    return Picture(
        street(moment, best),
        [Readout("model.norm", line.norm, "yours"), drawing.margin_readout(best)],
        Marks(ringed=best.support),
        formula=Message("primal.space.formula", w=list(line.w), norm=line.norm),
    )


def _show_half_planes(moment: Moment) -> None:
    figure = parameter_space(feasible_normals(widest(moment, "primal")), visitor.language())
    widgets.show_chart(figure, "parameter_space", visitor.say_plain("primal.space.alt"))


STEP = Step("primal.space", _draw, beside=_show_half_planes)

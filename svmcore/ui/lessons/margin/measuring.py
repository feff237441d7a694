"""Distance as a projection, the scale of (w, b), and the points that hold the street up."""

import numpy as np

from svmcore.geometry.lines import Line
from svmcore.text import Message
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Arrow, Dots, Label, Marks, Picture, Readout
from svmcore.ui.knobs import Slider
from svmcore.ui.lessons.common import street, widest
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step

RESCALE = Slider("margin.rescale", 2.0, 0.25, 4.0, log=True)


def _draw_distance(moment: Moment) -> Picture:
    line, frame, row = Line.of(widest(moment)), moment.scene.points.frame, moment.scene.selected
    x = moment.X[[row]]
    foot, base = line.feet(x), line.feet(frame.centre[None])[0]
    normal = line.w / line.norm * frame.side
    value, distance = float(line(x)[0]), abs(float(line.distances(x)[0]))
    return Picture(
        [
            drawing.straight(line, frame, "ink"),
            Arrow(base, base + 0.12 * normal),
            Label("w", base + 0.15 * normal),
            drawing.segments(x, foot, "yours"),
            Dots(foot, "yours"),
        ],
        [
            Readout("margin.distance.value", value),
            Readout("model.norm", line.norm),
            Readout("margin.distance.distance", distance, "yours"),
        ],
        Marks(lit=[row]),
        formula=Message("margin.distance.formula", value=value, norm=line.norm, distance=distance),
    )


def _draw_rescaled(moment: Moment) -> Picture:
    frame = moment.scene.points.frame
    line = Line.of(widest(moment)).scaled(RESCALE(moment.scene))
    functional = float((moment.y * line(moment.X)).min())
    geometric = line.margin(moment.X, moment.y)
    along = 0.3 * frame.side * np.array([[-line.w[1], line.w[0]]]) / line.norm
    return Picture(
        [
            drawing.band(line, frame, geometric, "street"),
            drawing.straight(line, frame, "ink"),
            *(drawing.straight(line, frame, "yours", "dashed", level) for level in (1, -1)),
            Label("f = +1", line.feet(frame.centre + 1.3 * along, 1.0)[0], "yours"),
            Label("f = −1", line.feet(frame.centre - along, -1.0)[0], "yours"),
        ],
        [
            Readout("margin.rescale.functional", functional, "yours"),
            Readout("model.norm", line.norm, "yours"),
            Readout("margin.rescale.geometric", geometric, "street"),
        ],
        formula=Message(
            "margin.rescale.formula", functional=functional, norm=line.norm, rho=geometric
        ),
    )


def _draw_support(moment: Moment) -> Picture:
    best = widest(moment)
    line = Line.of(best)
    return Picture(
        street(moment, best),
        [
            drawing.margin_readout(best),
            Readout("model.width", 2 * best.margin, "street"),
            drawing.support_readout(best),
        ],
        Marks(ringed=best.support),
        formula=Message("margin.support.formula", w=list(line.w), b=line.b),
    )


DISTANCE = Step("margin.distance", _draw_distance)
RESCALING = Step("margin.rescale", _draw_rescaled, (RESCALE,))
SUPPORT = Step("margin.support", _draw_support)

"""Balls and a stick: the learner's line against the widest, before and after more balls arrive."""

import numpy as np

from svmcore.geometry.lines import Line
from svmcore.text import Message
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Dots, Picture, Readout
from svmcore.ui.knobs import Again, Count
from svmcore.ui.lessons.common import STICK, street, widest, your_line
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step

ARRIVALS = Count("margin.arrivals", 150, 0, 400)
THROW = Again("margin.throw")

_SCATTER = 0.075  # of the frame's side
_CLOSE_ENOUGH = 0.97


def _draw_stick(moment: Moment) -> Picture:
    best, yours, frame = widest(moment), your_line(moment), moment.scene.points.frame
    margin = yours.margin(moment.X, moment.y)
    share = max(0.0, margin / best.margin)
    if margin <= 0:
        note = Message("margin.stick.wrong", count=yours.mistakes(moment.X, moment.y))
    else:
        note = Message(
            "margin.stick.won" if share > _CLOSE_ENOUGH else "margin.stick.share", share=share
        )
    return Picture(
        [
            *street(moment, best),
            drawing.band(yours, frame, margin, "yours"),
            drawing.straight(yours, frame, "yours"),
        ],
        [
            Readout(
                "margin.yours", margin if margin > 0 else Message("model.no_margin"), "yours", share
            ),
            Readout("margin.widest", best.margin, "street", 1.0),
        ],
        note=note,
        formula=Message("margin.stick.formula", rho=best.margin),
    )


def _draw_arrivals(moment: Moment) -> Picture:
    scene, frame = moment.scene, moment.scene.points.frame
    best, yours = Line.of(widest(moment)), your_line(moment)
    count = ARRIVALS(scene)
    parents = np.arange(count) % len(moment.y)
    shakes = np.random.default_rng(THROW(scene)).normal(0, _SCATTER * frame.side, (count, 2))
    X, y = moment.X[parents] + shakes, moment.y[parents]
    your_misses, best_misses = y * yours(X) <= 0, y * best(X) <= 0
    return Picture(
        [
            Dots(X[y > 0], "positive", "circle"),
            Dots(X[y < 0], "negative", "triangle"),
            drawing.straight(best, frame, "street"),
            drawing.straight(yours, frame, "yours"),
            Dots(X[your_misses | best_misses], "slack", "cross"),
        ],
        [
            Readout("margin.arrivals.yours", f"{your_misses.sum()} / {count}", "yours"),
            Readout("margin.arrivals.widest", f"{best_misses.sum()} / {count}", "street"),
        ],
        formula=Message("margin.arrivals.formula", w=list(best.w), b=best.b),
    )


PLACE = Step("margin.stick", _draw_stick, STICK)
MORE_BALLS = Step("margin.arrivals", _draw_arrivals, (*STICK, ARRIVALS, THROW))

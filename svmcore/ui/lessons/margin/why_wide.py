"""Many lines separate the same points; the widest tolerates most noise and errs least."""

import numpy as np

from svmcore.capacity.repeated_draws import DRAWS, TEST_SIZE, repeated_draws, unseen_points
from svmcore.geometry.lines import Line
from svmcore.solvers.perceptron import MOST_UPDATES, perceptron_lines
from svmcore.text import Message
from svmcore.ui import visitor, widgets
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Colour, Discs, Dots, Picture, Readout
from svmcore.ui.figures.margin import errors_over_draws
from svmcore.ui.knobs import Choice, Count, Player
from svmcore.ui.lessons.common import widest
from svmcore.ui.moment import Moment
from svmcore.ui.points import HOME_FRAME, Points
from svmcore.ui.step import Step

RUN = Count("margin.run", 1, 1, 12)
DISCS_OF = Choice("margin.discs", "perceptron", ("perceptron", "widest"))
DRAW = Player("margin.draw", 1, 1, DRAWS)

_UNSEEN_DRAWN = 200


def _draw_many_lines(moment: Moment) -> Picture:
    scene, frame = moment.scene, moment.scene.points.frame
    best = widest(moment)
    lines = moment.keep("perceptrons", lambda: perceptron_lines(best.problem, RUN.high))
    best_line = drawing.straight(Line.of(best), frame, "street")
    best_readout = Readout("margin.lines.widest", best.margin, "street", 1.0)
    if not lines:
        note = Message("margin.lines.unfinished", updates=MOST_UPDATES)
        return Picture([best_line], [best_readout], note=note)

    chosen = lines[(RUN(scene) - 1) % len(lines)]
    tolerated = chosen.margin(moment.X, moment.y)
    shows_widest = DISCS_OF(scene) == "widest"
    colour: Colour = "street" if shows_widest else "yours"
    return Picture(
        [
            *(drawing.straight(line, frame, "faint", "thin") for line in lines),
            Discs(moment.X, best.margin if shows_widest else tolerated, colour),
            best_line,
            drawing.straight(chosen, frame, "yours"),
        ],
        [Readout("margin.lines.chosen", tolerated, "yours", tolerated / best.margin), best_readout],
        formula=Message("margin.lines.formula", chosen=tolerated, widest=best.margin),
    )


def _draw_one_of_many(moment: Moment) -> Picture:
    draws = repeated_draws()
    draw = draws[DRAW(moment.scene) - 1]
    X, y = (values[:: TEST_SIZE // _UNSEEN_DRAWN + 1] for values in unseen_points())
    perceptron_mean = np.mean([each.perceptron_error for each in draws])
    widest_mean = np.mean([each.widest_error for each in draws])
    return Picture(
        [
            Dots(X[y > 0], "positive", "circle"),
            Dots(X[y < 0], "negative", "triangle"),
            drawing.straight(draw.widest, HOME_FRAME, "street"),
            drawing.straight(draw.perceptron, HOME_FRAME, "yours"),
        ],
        [
            Readout("margin.draws.perceptron", f"{draw.perceptron_error:.1%}", "yours"),
            Readout("margin.draws.widest", f"{draw.widest_error:.1%}", "street"),
            Readout("margin.draws.perceptron_mean", f"{perceptron_mean:.1%}", "yours"),
            Readout("margin.draws.widest_mean", f"{widest_mean:.1%}", "street"),
        ],
        fixed_points=Points(draw.X, draw.y),
    )


def _show_errors(moment: Moment) -> None:
    figure = errors_over_draws(repeated_draws(), visitor.language())
    widgets.show_chart(figure, "errors", visitor.say_plain("margin.draws.alt"))


MANY_LINES = Step("margin.lines", _draw_many_lines, (RUN, DISCS_OF))
TEST_ERROR = Step("margin.draws", _draw_one_of_many, (DRAW,), details=_show_errors)

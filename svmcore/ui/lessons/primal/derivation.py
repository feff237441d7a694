"""From "make the least distance greatest" to the quadratic program, a line at a time."""

import numpy as np

from svmcore.geometry.lines import Line
from svmcore.text import Message
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Marks, Picture, Readout, Shape
from svmcore.ui.knobs import Player
from svmcore.ui.lessons.common import street, widest
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step

_STAGES = ("distances", "least", "fix_scale", "relax", "minimise")

STAGE = Player("primal.stage", 1, 1, len(_STAGES))


def _draw(moment: Moment) -> Picture:
    best, frame = widest(moment, "primal"), moment.scene.points.frame
    line, stage = Line.of(best), _STAGES[STAGE(moment.scene) - 1]
    X, nearest = moment.X, np.flatnonzero(best.on_margin)
    boundary = drawing.straight(line, frame, "ink")
    least = drawing.segments(X[nearest], line.feet(X[nearest]), "street")
    shapes: list[Shape] = [*street(moment, best), least]
    tagged = nearest
    if stage == "distances":
        shapes, tagged = [drawing.segments(X, line.feet(X), "faint", "thin"), boundary], nearest[:0]
    elif stage == "least":
        shapes, tagged = [boundary, least], nearest[:0]
    elif stage == "relax":
        tagged = np.argsort(best.functional_margins)[:30]
    return Picture(
        shapes,
        [drawing.margin_readout(best), Readout("model.norm", line.norm)],
        Marks(tags={int(row): f"{best.functional_margins[row]:.1f}" for row in tagged}),
        note=Message(f"primal.derive.{stage}"),
        formula=Message(
            f"primal.derive.{stage}.formula",
            rho=best.margin,
            norm=line.norm,
            objective=best.objective,
        ),
    )


STEP = Step("primal.derive", _draw, (STAGE,))

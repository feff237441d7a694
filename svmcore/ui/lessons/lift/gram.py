"""The Gram matrix: all that the SVM ever learns about the points."""

import math

import numpy as np

from svmcore.arrays import Floats
from svmcore.kernels import RBF
from svmcore.text import Message
from svmcore.ui import visitor, widgets
from svmcore.ui.board.picture import Discs, Marks, Picture, Readout, Value
from svmcore.ui.figures.kernel_charts import gram_chart
from svmcore.ui.lessons.lift.examples import RINGS
from svmcore.ui.lessons.lift.fitting import GAMMA
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step

# Past either of these the matrix says next to nothing.
_NONE_ALIKE, _ALL_ALIKE = 0.05, 0.9


def draw(moment: Moment) -> Picture:
    gram, gamma, row = _gram(moment), GAMMA(moment.scene), moment.scene.selected
    is_pair, is_alike = ~np.eye(len(gram), dtype=bool), np.equal.outer(moment.y, moment.y)
    half_way = math.sqrt(math.log(2) / gamma)
    note = Message("lift.gram.reach", radius=half_way)
    if gram[is_pair].max() < _NONE_ALIKE:
        note = Message("lift.gram.identity")
    elif gram.mean() > _ALL_ALIKE:
        note = Message("lift.gram.ones")
    return Picture(
        [Discs(moment.X[[row]], half_way, "yours", filled=False)],
        [
            Readout("lift.gram.within", _mean(gram[is_pair & is_alike])),
            Readout("lift.gram.between", _mean(gram[~is_alike])),
        ],
        Marks(lit=[row], weights=gram[row]),
        note,
        Message("lift.gram.formula", gamma=gamma),
        columns={"lift.gram.column": gram[row]},
    )


def _gram(moment: Moment) -> Floats:
    X = moment.problem().X
    return RBF(GAMMA(moment.scene))(X, X)


def _mean(entries: Floats) -> Value:
    return float(entries.mean()) if entries.size else Message("lift.none")


def _show(moment: Moment) -> None:
    # By class, then round the centre, so that neighbours on the table are neighbours in the matrix.
    east, north = (moment.X - moment.X.mean(axis=0)).T
    order = np.lexsort((np.arctan2(north, east), -moment.y))
    scene = moment.scene
    figure = gram_chart(_gram(moment), moment.y, order, scene.points.classes, scene.selected)
    widgets.show_chart(figure, "gram", visitor.say_plain("lift.gram.alt"), is_square=True)


STEP = Step("lift.gram", draw, knobs=(GAMMA,), examples=(RINGS,), beside=_show)

"""Over every labelling of three unseen points, all rules score alike."""

from itertools import product

import numpy as np

from svmcore.geometry.lines import Line
from svmcore.text import Message
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Discs, Dots, Label, Picture, Readout
from svmcore.ui.knobs import Player
from svmcore.ui.lessons.common import widest
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step

_UNSEEN = np.array([[0.1, 0.78], [0.9, 0.9], [0.92, 0.22]])  # in the frame's unit square
_FLIPS = np.array(list(product([1, -1], repeat=len(_UNSEEN))))

WORLD = Player("margin.world", 1, 1, len(_FLIPS))


def _draw(moment: Moment) -> Picture:
    line, frame = Line.of(widest(moment)), moment.scene.points.frame
    X = frame.from_unit(_UNSEEN)
    guess = np.where(line(X) > 0, 1, -1)
    worlds = (_FLIPS * guess)[: WORLD(moment.scene)]
    rules = {"widest": guess, "opposite": -guess, "constant": np.ones(len(X))}
    right = {name: int((worlds == answers).sum()) for name, answers in rules.items()}
    y = worlds[-1]
    return Picture(
        [
            drawing.straight(line, frame, "street"),
            Discs(X, 0.04 * frame.side, "yours"),
            Dots(X[y > 0], "positive", "circle"),
            Dots(X[y < 0], "negative", "triangle"),
            *(
                Label("+1 ?" if label > 0 else "−1 ?", at - [0, 0.065 * frame.side], "yours")
                for at, label in zip(X, y, strict=True)
            ),
        ],
        [
            Readout(f"margin.lunch.{name}", f"{count} / {worlds.size}", bar=count / worlds.size)
            for name, count in right.items()
        ],
        note=Message("margin.lunch.level") if len(worlds) == len(_FLIPS) else None,
    )


STEP = Step("margin.lunch", _draw, (WORLD,))

"""The Lagrangian, and the optimum squeezed between the learner's line and the learner's α."""

import math

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.geometry.lines import Line
from svmcore.solution import Solution
from svmcore.text import Message
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Marks, Picture, Readout
from svmcore.ui.knobs import Slider
from svmcore.ui.lessons.common import STICK, widest, your_line
from svmcore.ui.moment import Moment
from svmcore.ui.scene import Scene
from svmcore.ui.step import Example, Step

PRICE = Slider("dual.price", 2.0, 0.0, 21.0)

_LETTERS = "abcd"
_CLOSED = 0.01  # of the optimum


def _draw_lagrangian(moment: Moment) -> Picture:
    scene, frame = moment.scene, moment.scene.points.frame
    X, y = moment.problem().X, moment.y
    half_width = Slider(
        "dual.half_width", frame.side / 8, frame.side / 60, frame.side / 3, log=True
    )
    line = your_line(moment).scaled(1 / half_width(scene))
    shortfall = np.maximum(0, 1 - y * line(X))
    inside = shortfall > 0
    cost, fines = line.norm**2 / 2, PRICE(scene) * float(shortfall.sum())
    return Picture(
        [
            drawing.band(line, frame, half_width(scene), "yours"),
            drawing.straight(line, frame, "yours"),
            drawing.segments(X[inside], line.feet(X, y)[inside], "slack"),
        ],
        [
            Readout("primal.soft.narrowness", cost, "yours"),
            Readout("dual.lagrangian.value", cost + fines, "slack" if fines else "ink"),
            Readout("dual.lagrangian.worst", math.inf if inside.any() else cost),
        ],
        Marks(weights=np.where(inside, PRICE(scene), 0.0)),
        formula=Message("dual.lagrangian.formula", cost=cost, fines=fines),
        knobs=[half_width],
    )


def _candidates(best: Solution) -> Indices:
    """The support vectors, and then the points nearest to becoming one."""
    rows = np.lexsort((best.functional_margins, best.alpha == 0))[: len(_LETTERS)]
    return np.sort(rows)


def _alpha_sliders(best: Solution) -> list[Slider]:
    largest = float(best.alpha.max())
    letters = _LETTERS[: len(best.problem)]
    return [
        Slider(f"dual.alpha_{letter}", float(f"{largest / 7:.1g}"), 0.0, 1.5 * largest)
        for letter in letters
    ]


def _balanced(alpha: Floats, y: Floats) -> Floats:
    """Scale the heavier class down until Σαy = 0."""
    totals = np.where(y > 0, alpha[y > 0].sum(), alpha[y < 0].sum())
    return alpha * totals.min() / np.where(totals > 0, totals, 1)


def _draw_squeeze(moment: Moment) -> Picture:
    best, frame = widest(moment, "dual"), moment.scene.points.frame
    X, y, rows, sliders = moment.X, moment.y, _candidates(best), _alpha_sliders(best)
    alpha = np.zeros(len(y))
    alpha[rows] = [slider(moment.scene) for slider in sliders]
    alpha = _balanced(alpha, y)
    w = (alpha * y) @ (X - X.mean(axis=0))
    lower = float(alpha.sum() - w @ w / 2)

    line = your_line(moment)
    margin = line.margin(X, y)
    upper = 1 / (2 * margin**2) if margin > 0 else math.inf
    optimum, gap = best.objective, max(0.0, upper - lower)
    state = "crossed" if margin <= 0 else "closed" if gap < _CLOSED * optimum else None
    names = (Message(f"dual.squeeze.point_{letter}") for letter in _LETTERS)
    return Picture(
        [drawing.band(line, frame, margin, "yours"), drawing.straight(line, frame, "yours")],
        [
            Readout("dual.squeeze.upper", upper, "yours", min(1, upper / optimum / 2)),
            Readout("dual.squeeze.optimum", optimum, "street", 0.5),
            Readout("dual.squeeze.lower", lower, "yours", lower / optimum / 2),
            Readout("model.gap", gap if gap > 1e-9 * optimum else 0.0),
        ],
        Marks(weights=alpha, tags=dict(zip(rows.tolist(), names, strict=False))),
        note=Message(f"dual.squeeze.{state}") if state else None,
        formula=Message("dual.squeeze.formula", lower=lower, optimum=optimum, upper=upper),
        columns={"model.column.alpha": alpha},
        knobs=sliders,
    )


def _close_the_gap(scene: Scene) -> Scene:
    best, frame = widest(Moment(scene), "dual"), scene.points.frame
    for slider, row in zip(_alpha_sliders(best), _candidates(best), strict=True):
        scene = scene.with_setting(slider, float(best.alpha[row]))
    edge, *_, other_edge = frame.to_unit(drawing.straight(Line.of(best), frame, "ink").lines[0])
    for handle, share in zip(STICK, (0.1, 0.9), strict=True):
        scene = scene.with_setting(handle, tuple((edge + share * (other_edge - edge)).tolist()))
    return scene


LAGRANGIAN = Step("dual.lagrangian", _draw_lagrangian, (*STICK, PRICE))
SQUEEZE = Step(
    "dual.squeeze", _draw_squeeze, STICK, [Example("dual.squeeze.close", _close_the_gap)]
)

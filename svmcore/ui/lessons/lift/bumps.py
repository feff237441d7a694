"""An RBF model is a sum of bumps. Gamma takes it from underfit to islands."""

from dataclasses import dataclass, replace

import numpy as np

from svmcore.arrays import Floats, Indices, Mask
from svmcore.errors import TooCloseToDecide
from svmcore.kernels import RBF
from svmcore.problem import Problem
from svmcore.solution import Solution
from svmcore.solvers import solve
from svmcore.text import Language, Message
from svmcore.ui import scene, visitor, widgets
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Colour, Dots, Marks, Picture, Readout
from svmcore.ui.figures.bumps import bumps_film
from svmcore.ui.figures.film import Film
from svmcore.ui.figures.kernel_charts import error_chart
from svmcore.ui.lessons.lift.examples import MOONS
from svmcore.ui.lessons.lift.fitting import GAMMA, boundary
from svmcore.ui.moment import Moment
from svmcore.ui.stage import show_stage
from svmcore.ui.step import Step

# Always a soft margin: a hard one fits every training point at any gamma, and cannot underfit.
COST = replace(scene.COST, shown_if=lambda _: True)
GAMMAS = np.geomspace(GAMMA.low, GAMMA.high, 9)


@dataclass(frozen=True, eq=False)
class Trial:
    """A model fitted without the `held_out` points, and the points that it gets `wrong`."""

    solution: Solution
    held_out: Mask
    wrong: Mask

    @property
    def support(self) -> Indices:
        return np.flatnonzero(~self.held_out)[self.solution.support]

    def error(self, rows: Mask) -> float:
        return float(self.wrong[rows].mean()) if rows.any() else np.nan


def every_third(y: Floats) -> Mask:
    """Of each class, so that a point's part does not change while another is dragged."""
    places = np.where(y > 0, np.cumsum(y > 0), np.cumsum(y < 0))
    return np.asarray(places % 3 == 0)


def draw(moment: Moment) -> Picture:
    trial = _current(moment)
    solution, held_out = trial.solution, trial.held_out
    return Picture(
        [
            *drawing.street(solution, moment.scene.points.frame, held=moment.held),
            Dots(moment.X[trial.wrong], "slack", "cross"),
        ],
        [
            _error_readout("lift.bumps.training", trial, ~held_out, "ink"),
            _error_readout("lift.bumps.held_out", trial, held_out, "slack"),
        ],
        Marks(trial.support, lit=np.flatnonzero(held_out)),
        drawing.remark_on(solution)
        or Message("lift.bumps.split" if held_out.any() else "lift.bumps.few"),
        Message(
            "lift.bumps.formula", count=len(trial.support), gamma=GAMMA(moment.scene), b=solution.b
        ),
    )


def film(moment: Moment, language: Language) -> Film:
    solution, points = _current(moment).solution, moment.scene.points
    cut = boundary(solution, moment) if np.isfinite(solution.margin) else []
    return bumps_film(solution, points.frame, cut, points.axes, language)


def error_curves(moment: Moment) -> Floats:
    """Training and held-out error at each of `GAMMAS`; NaN where float64 cannot certify a model."""
    errors, near = np.full((2, len(GAMMAS)), np.nan), None
    for column, gamma in enumerate(GAMMAS):
        try:
            trial = _trial(moment, float(gamma), near)
        except TooCloseToDecide:
            continue
        errors[:, column] = trial.error(~trial.held_out), trial.error(trial.held_out)
        near = trial.solution
    return errors


def _trial(moment: Moment, gamma: float, near: Solution | None) -> Trial:
    whole = moment.problem(RBF(gamma), COST(moment.scene))
    held_out = every_third(whole.y)
    solution = solve(
        Problem(whole.X[~held_out], whole.y[~held_out], whole.kernel, whole.C), near=near
    )
    return Trial(solution, held_out, wrong=whole.y * solution.decision(whole.X) <= 0)


def _current(moment: Moment) -> Trial:
    gamma, memory = GAMMA(moment.scene), moment.memory
    if moment.held:
        trial = _trial(moment, gamma, memory.last_solution)
    else:
        trial = moment.keep(
            ("trial", gamma, COST(moment.scene)), lambda: _trial(moment, gamma, None)
        )
    memory.last_solution = trial.solution
    return trial


def _error_readout(key: str, trial: Trial, rows: Mask, colour: Colour) -> Readout:
    if not rows.any():
        return Readout(key, Message("lift.none"))
    share = trial.error(rows)
    return Readout(key, f"{trial.wrong[rows].sum()} / {rows.sum()} = {share:.0%}", colour, share)


def _show_film(moment: Moment) -> None:
    show_stage(film(moment, visitor.language()), "bumps")


def _show_errors(moment: Moment) -> None:
    training, held_out = moment.keep(("errors", COST(moment.scene)), lambda: error_curves(moment))
    figure = error_chart(GAMMAS, training, held_out, GAMMA(moment.scene), visitor.language())
    widgets.show_chart(figure, "errors", visitor.say_plain("lift.bumps.alt"))


STEP = Step(
    "lift.bumps",
    draw,
    knobs=(GAMMA, COST),
    examples=(MOONS,),
    details=_show_errors,
    beside=_show_film,
)

"""Does it matter? One fit on the board, and beside it the means over a sweep of one setting."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
import streamlit as st

from svmcore.capacity import experiment
from svmcore.capacity.experiment import SWEEPS, Setting, Source, Sweep, Trial
from svmcore.errors import TooCloseToDecide
from svmcore.problem import Problem
from svmcore.solvers import solve
from svmcore.text import Message
from svmcore.threads import Progress
from svmcore.ui import visitor, widgets
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Marks, Picture, Readout
from svmcore.ui.figures.capacity import experiment_chart
from svmcore.ui.jobs import run_job
from svmcore.ui.knobs import Again, Choice, Count, Slider
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points
from svmcore.ui.scene import Scene
from svmcore.ui.step import Step
from svmcore.ui.visitor import say, say_plain

NOISE = 0.6
SWEEP = Choice("vc.sweep", "gamma", tuple(SWEEPS))
DATA = Choice("vc.data", "moons", ("moons", "rings", "xor", "overlap", "own"))
SEED = Again("vc.again")


def draw(moment: Moment) -> Picture:
    scene = moment.scene
    knob = _swept_knob(scene)
    setting = _setting(scene).varied(_sweep(scene), knob(scene))
    split = _source(scene)(setting.n, 0)
    shown = replace(
        scene.points if _is_own(scene) else Points(split.X, split.y), X=split.X, y=split.y
    )
    picture = Picture(knobs=[knob, SEED], fixed_points=shown)
    try:
        solution = solve(Problem(split.X, split.y, setting.kernel, setting.C))
    except TooCloseToDecide as error:
        return replace(picture, note=error.message)
    return replace(
        picture,
        shapes=drawing.street(solution, shown.frame, held=moment.held),
        readouts=[
            drawing.support_readout(solution),
            Readout("vc.test_error", f"{split.test_error(solution):.1%}", "slack"),
        ],
        marks=Marks(ringed=solution.support),
        note=drawing.remark_on(solution),
    )


def _data_knob(scene: Scene) -> Choice:
    return replace(DATA, default="own") if scene.points.upload else DATA


def _is_own(scene: Scene) -> bool:
    return _data_knob(scene)(scene) == "own"


def _source(scene: Scene) -> Source:
    if _is_own(scene):
        return experiment.random_splits(scene.points.X, scene.points.y, SEED(scene))
    return experiment.fresh_samples(DATA(scene), NOISE, SEED(scene))


def _sweep(scene: Scene) -> Sweep:
    return next(sweep for sweep in SWEEPS if sweep == SWEEP(scene))


def _most_for_training(scene: Scene) -> int:
    """A third of a visitor's own points are kept for testing."""
    return max(5, 2 * len(scene.points) // 3) if _is_own(scene) else int(SWEEPS["n"][-1])


def _setting(scene: Scene) -> Setting:
    return Setting(n=min(Setting.n, _most_for_training(scene)))


def _values(scene: Scene) -> tuple[float, ...]:
    values, most = SWEEPS[_sweep(scene)], _most_for_training(scene)
    if _sweep(scene) == "n" and most < values[-1]:
        return tuple(np.unique(np.geomspace(4, most, len(values)).round()).tolist())
    return values


def _swept_knob(scene: Scene) -> Slider | Count:
    """Moves the fit on the board along the chart's axis."""
    sweep, (low, *_, high) = _sweep(scene), _values(scene)
    default = {"gamma": 1, "C": Setting.C, "degree": 3, "n": _setting(scene).n}[sweep]
    if sweep in ("degree", "n"):
        return Count(f"vc.{sweep}", int(default), int(low), int(high))
    return Slider(f"vc.{sweep}", float(default), low, high, log=True)


def _run(scene: Scene, progress: Progress) -> list[Trial]:
    sweep, values = _sweep(scene), _values(scene)
    if _is_own(scene):
        return experiment.run_experiment(_source(scene), _setting(scene), sweep, values, progress)
    trials: list[Trial] = []
    for value in values:
        progress(len(trials) / len(values))
        trials.append(_fresh_trial(DATA(scene), SEED(scene), sweep, value))
    return trials


@lru_cache(maxsize=1024)
def _fresh_trial(data: str, seed: int, sweep: Sweep, value: float) -> Trial:
    """The same for every visitor, so a whole class pays for it once."""
    source = experiment.fresh_samples(data, NOISE, seed)
    return experiment.run_experiment(source, Setting(), sweep, [value])[0]


def _choose(moment: Moment) -> None:
    widgets.for_knob(st.segmented_control, SWEEP, required=True)
    widgets.for_knob(st.selectbox, _data_knob(moment.scene))


def _show_sweep(moment: Moment) -> None:
    scene = moment.scene
    setting, sweep = _setting(scene), _sweep(scene)
    trials = run_job(
        "vc.experiment",
        (scene.points if _is_own(scene) else DATA(scene), sweep, SEED(scene)),
        partial(_run, scene),
        say("vc.experiment.running"),
    )
    if trials is None:
        return
    figure = experiment_chart(trials, sweep, _swept_knob(scene)(scene), visitor.language())
    widgets.show_chart(figure, "experiment", say_plain("vc.experiment.alt"))
    sentences = [
        Message(f"vc.experiment.held.{sweep}", n=setting.n, C=setting.C),
        Message(
            f"vc.experiment.{'splits' if _is_own(scene) else 'samples'}",
            repeats=experiment.REPEATS,
            tests=experiment.TEST_POINTS,
        ),
    ]
    if any(trial.measures is None for trial in trials):
        sentences.append(Message("vc.experiment.gaps"))
    st.caption(" ".join(sentence.markdown(visitor.language()) for sentence in sentences))


STEP = Step("vc.experiment", draw, inputs=_choose, beside=_show_sweep)

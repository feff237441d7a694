"""Two exact views of any kernel's feature space, however many dimensions it has."""

from dataclasses import replace

import streamlit as st

from svmcore.geometry.lifts import Lift, Projection, height_lift, projection_lift
from svmcore.geometry.room import room_for
from svmcore.solution import Solution
from svmcore.text import Language, Message
from svmcore.ui import visitor
from svmcore.ui.board.drawing import margin_readout
from svmcore.ui.board.picture import Picture, Readout
from svmcore.ui.figures.film import Film
from svmcore.ui.figures.throw import Throw, throw_film
from svmcore.ui.lessons.lift.examples import UNDER_RBF
from svmcore.ui.lessons.lift.fitting import (
    KERNEL_KNOBS,
    boundary,
    chosen_kernel,
    fit,
    picture_of,
    why_no_sheet,
)
from svmcore.ui.moment import Moment
from svmcore.ui.scene import MARGIN_KNOBS
from svmcore.ui.stage import show_stage
from svmcore.ui.step import Step


def draw_height(moment: Moment) -> Picture:
    found = fit(moment, chosen_kernel(moment))
    picture = picture_of(found, moment)
    if isinstance(found, Solution) and (lift := height_lift(found)) and lift.sheet:
        formula = Message("lift.height.formula", level=-lift.sheet.offset, rho=found.margin)
        return replace(picture, formula=formula)
    return picture


def draw_projection(moment: Moment) -> Picture:
    found = fit(moment, chosen_kernel(moment))
    picture = picture_of(found, moment)
    if not isinstance(found, Solution) or not (view := _projection(moment, found)):
        return picture
    share = view.variance_drawn
    variance = Readout("lift.projection.variance", f"{share:.0%}", bar=share)
    formula = Message("lift.projection.formula", rho=found.margin)
    return replace(picture, readouts=[margin_readout(found), variance], formula=formula)


def film(moment: Moment, name: str, language: Language) -> Film | Message:
    """Both views take their heights from the model, so without one there is only the reason."""
    found = fit(moment, chosen_kernel(moment))
    if not isinstance(found, Solution):
        return why_no_sheet(found)
    lift: Lift | None = height_lift(found) if name == "height" else _projection(moment, found)
    if lift is None:
        return why_no_sheet(found)

    points = moment.scene.points
    room = room_for(lift, points.X, points.frame)
    cut = boundary(found, moment)
    throw = Throw(points.X, points.y, lift, room, support=found.support, cut=cut, tries_stick=False)
    title, axes = Message("lift.height.film"), [*points.axes, "h(x)"]
    if isinstance(lift, Projection):
        title = Message("lift.projection.film", share=lift.variance_drawn)
        axes = ["z₁", "z₂", "f(x)/‖w‖"]
    captions = [
        Message("lift.film.table"),
        Message(f"lift.{name}.film.flight"),
        Message(f"lift.{name}.film.sheet"),
        Message(f"lift.{name}.film.cut" if cut else "lift.film.no_cut"),
    ]
    return throw_film(throw, title, captions, axes, language)


def _projection(moment: Moment, solution: Solution) -> Projection | None:
    key = ("projection", solution.problem.kernel, solution.problem.C)
    return moment.keep(key, lambda: projection_lift(solution))


def _show(moment: Moment, name: str) -> None:
    language = visitor.language()
    shown = film(moment, name, language)
    if isinstance(shown, Film):
        show_stage(shown, name)
    else:
        st.info(f"{shown.markdown(language)} {visitor.say('lift.film.needs_model')}")


HEIGHT = Step(
    "lift.height",
    draw_height,
    knobs=(*KERNEL_KNOBS, *MARGIN_KNOBS),
    examples=UNDER_RBF,
    beside=lambda moment: _show(moment, "height"),
)
PROJECTION = Step(
    "lift.projection",
    draw_projection,
    knobs=(*KERNEL_KNOBS, *MARGIN_KNOBS),
    examples=UNDER_RBF,
    beside=lambda moment: _show(moment, "projection"),
)

"""Two columns and two classes, as points for the lesson pages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svmcore import Problem, limits, solve
from svmcore.errors import InputError, SvmError
from svmcore.geometry.frame import Frame
from svmcore.ui import shell, visitor
from svmcore.ui.data.picks import pick, pick_view, picked
from svmcore.ui.figures.data_planes import points_chart
from svmcore.ui.points import Points, Upload
from svmcore.ui.scene import MARGIN
from svmcore.ui.visitor import say, say_plain
from svmcore.ui.widgets import show_chart
from svmcore.workbench.examples import Examples
from svmcore.workbench.explain import columns_by_contrast
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.preparation import Preparation
from svmcore.workbench.splits import stratified_sample

_SCALINGS = ("standard", "none")


@dataclass(frozen=True)
class Plane:
    across: str
    up: str
    negative: str
    positive: str
    standardised: bool


def show_lessons(examples: Examples) -> None:
    picture, choices = st.columns([4, 3], gap="medium")
    with choices:
        st.markdown(say("data.lessons.about"))
        across, up = pick_columns(examples, *st.columns(2))
        left, right = st.columns(2)
        negative, positive = _classes(examples)
        with left:
            negative = pick("negative", examples.classes, negative)
        with right:
            positive = pick("positive", _others(examples.classes, negative), positive)
        standardised = pick_view("scaling", _SCALINGS, st.segmented_control) == "standard"
        st.caption(say("data.scaling.help"))
        points = lesson_points(examples, Plane(across, up, negative, positive, standardised))
        if (upload := points.upload) and upload.shown < upload.rows:
            st.caption(say("lesson.sampled", shown=upload.shown, rows=upload.rows))
        if st.button(say("data.lessons.send"), key="to_lessons", type="primary"):
            _send(points)
    with picture:
        figure = points_chart(points.X, points.y, points.axes, points.classes)
        show_chart(figure, "data_points", say_plain("data.lessons.alt"))


def lessons_button(examples: Examples, across: str, up: str) -> None:
    """The same in one click, with the classes and the scaling that the Lessons view shows."""
    negative, positive = _classes(examples)
    about = say("data.lessons.classes", negative=negative, positive=positive)
    if st.button(say("data.lessons.send"), key="to_lessons", help=about):
        standardised = picked("scaling", _SCALINGS) == "standard"
        _send(lesson_points(examples, Plane(across, up, negative, positive, standardised)))


def pick_columns(
    examples: Examples, left: DeltaGenerator, right: DeltaGenerator
) -> tuple[str, str]:
    """Two numeric columns; at first, those that best tell the classes apart."""
    names = examples.roles.numeric
    if len(names) < 2:
        raise InputError("data.two_numeric", count=len(names))
    best = columns_by_contrast(examples)
    with left:
        across = pick("across", names, best[0])
    with right:
        up = pick("up", _others(names, across), _others(best, across)[0])
    return across, up


def lesson_points(examples: Examples, plane: Plane) -> Points:
    """The two classes' rows that have both numbers; past the limit, a stratified sample."""
    axes = (plane.across, plane.up)
    X = np.column_stack([examples.inputs.values(name) for name in axes])
    y = np.zeros(len(examples))
    for name, sign in ((plane.negative, -1), (plane.positive, 1)):
        rows = (examples.y == examples.classes.index(name)) & ~np.isnan(X).any(axis=1)
        if not rows.any():
            raise InputError("workbench.no_points", name=name, across=plane.across, up=plane.up)
        y[rows] = sign
    usable = np.flatnonzero(y)
    kept = usable[stratified_sample(examples.y[usable], limits.LESSON_POINTS)]
    X = X[kept].astype(np.float64)
    if plane.standardised:
        inputs = Inputs(axes, X, (), np.empty((len(kept), 0), np.int32), ())
        X = Preparation.learn(inputs, "standard").apply(inputs)
    upload = Upload(len(usable), len(kept), plane.standardised)
    classes = (plane.positive, plane.negative)
    return Points(X, y[kept], Frame.around(X), axes, classes, upload=upload)


def _send(points: Points) -> None:
    scene = visitor.scene().with_points(points)
    try:
        solve(Problem(points.X, points.y, C=np.inf))
    except SvmError:
        scene = scene.with_setting(MARGIN, "soft")  # so the lessons open on a street
    visitor.set_scene(scene)
    st.switch_page(shell.page_file("primal"))


def _classes(examples: Examples) -> tuple[str, str]:
    """The classes for −1 and +1: as last chosen, or else the two largest."""
    largest = sorted(np.argsort(-np.bincount(examples.y), kind="stable")[:2])
    negative = picked("negative", examples.classes, examples.classes[largest[0]])
    others = _others(examples.classes, negative)
    return negative, picked("positive", others, examples.classes[largest[1]])


def _others(names: Sequence[str], taken: str) -> list[str]:
    return [name for name in names if name != taken]

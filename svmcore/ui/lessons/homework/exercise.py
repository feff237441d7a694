"""Pick an exercise or type one."""

import streamlit as st

from svmcore.homework.textbook import TEXTBOOK, Statement
from svmcore.ui import visitor, widgets
from svmcore.ui.lessons.homework import sheet
from svmcore.ui.moment import Moment
from svmcore.ui.step import Step
from svmcore.ui.visitor import say, say_plain

_TYPED, _BOARD = "typed", "board"


def _edit(moment: Moment) -> None:
    scene = moment.scene
    statement, from_board = sheet.statement_of(scene), sheet.FROM_BOARD(scene)
    known = next((name for name, entry in TEXTBOOK.items() if entry == statement), _TYPED)
    names = [*TEXTBOOK, _TYPED, _BOARD]
    with st.container(key="before_board"):
        widgets.controlled(
            st.selectbox,
            "exercise",
            _BOARD if from_board else known,
            _pick,
            label=say("homework.pick"),
            options=names,
            format_func={name: say_plain(f"homework.pick.{name}") for name in names}.get,
        )
        widgets.for_knob(st.toggle, sheet.HIDDEN)
    left, right = st.columns([5, 6])
    with left:
        if from_board:
            st.caption(say("homework.from_board", count=len(scene.points)))
        else:
            widgets.text_box(
                sheet.POINTS,
                multiline=True,
                placeholder=TEXTBOOK["three_points"].points,
                height=205,
                max_chars=sheet.POINTS.longest,
            )
    with right:
        widgets.for_knob(st.selectbox, sheet.KERNEL)
        widgets.text_box(sheet.COST, placeholder=say_plain("homework.hard"))
        _kernel_settings(statement.kernel)
    sheet.exercise_of(moment)  # an error is shown here, under the text that caused it


def _kernel_settings(kernel: str) -> None:
    if kernel == "rbf":
        widgets.text_box(sheet.GAMMA)
    if kernel == "poly":
        gamma, coef0, degree = st.columns(3, gap="xsmall")
        with gamma:
            widgets.text_box(sheet.GAMMA)
        with coef0:
            widgets.text_box(sheet.COEF0)
        with degree:
            widgets.for_knob(
                st.number_input, sheet.DEGREE, min_value=1, max_value=sheet.DEGREE.high
            )


def _pick(name: str) -> None:
    scene = visitor.scene().with_setting(sheet.FROM_BOARD, name == _BOARD)
    if name in TEXTBOOK:
        scene = sheet.with_statement(scene, TEXTBOOK[name])
    elif name == _TYPED and sheet.statement_of(scene) in TEXTBOOK.values():
        scene = sheet.with_statement(scene, Statement(points=""))
    visitor.set_scene(scene)


STEP = Step("homework.exercise", sheet.draw, inputs=_edit)

"""A lesson page: its steps, one on show at a time, with the board on the left."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from svmcore.errors import NotSeparable, SvmError, TooCloseToDecide
from svmcore.text import Message, has_text
from svmcore.ui import shell, visitor, widgets
from svmcore.ui.assets import mount_module
from svmcore.ui.board import drawing
from svmcore.ui.board.component import exchange, show_board, show_table
from svmcore.ui.board.picture import Picture
from svmcore.ui.moment import Memory, Moment
from svmcore.ui.presets import preset_menu, upload_caption, use_preset
from svmcore.ui.scene import MARGIN, Scene
from svmcore.ui.step import Example, Panel, Step
from svmcore.ui.visitor import say

_MOST_ROWS_WHILE_HELD = 60


def show_lesson(*steps: Step, opens_on: Step | None = None, presets: bool = True) -> None:
    page = steps[0].page
    chosen = visitor.scene().steps.get(page)
    step = next((step for step in steps if step.name == chosen), opens_on or steps[0])
    shell.heading(page, tools=preset_menu if presets else None, step=step.name)
    with st.container(horizontal=True, horizontal_alignment="right", key="steps"):
        _offer_steps(steps, step)
        _offer_next(steps, step)
    with st.container(key="unseen_turn"):
        place = {"step": step.key, "position": steps.index(step), "language": visitor.language()}
        mount_module("turn.js", "turn", place)
    exchange().held = False
    moment = _moment()
    picture, error = _draw(step, moment)

    has_middle = step.beside or step.table_beside
    columns = st.columns([30, 42, 28] if has_middle else [61, 39], gap="medium")
    with columns[0]:
        _live_board(step, [picture])
        if picture.fixed_points is None:
            upload_caption()
    with columns[-1], st.container(key="prose" if has_middle else "wide_prose"):
        _explain(step, moment, picture, error)
    if step.table_beside:
        with columns[1]:
            show_table(is_open=True, is_tall=True)
    if error is None:
        with columns[1], st.container(key="beside"):
            _show(step.beside, moment)
        _show(step.below, moment)


def _moment() -> Moment:
    return Moment(visitor.scene(), exchange().held, visitor.own("memory", Memory))


def _draw(step: Step, moment: Moment) -> tuple[Picture, SvmError | None]:
    try:
        return step.draw(moment), None
    except SvmError as error:
        return drawing.failure(error, moment.scene.points), error


@st.fragment
def _live_board(step: Step, drawn: list[Picture]) -> None:
    """Reruns alone while the pointer is down. `drawn` holds the picture for the first run."""
    if drawn:
        picture = drawn.pop()
    elif exchange().held:
        moment = _moment()
        picture, _ = _draw(step, moment)
        if len(moment.y) > _MOST_ROWS_WHILE_HELD:
            picture = replace(picture, columns={})
    else:
        st.rerun()
    show_board(picture, step.knobs)


def _offer_steps(steps: Sequence[Step], current: Step) -> None:
    by_name = {step.name: step for step in steps}
    if len(steps) > 1:
        widgets.controlled(
            st.pills,
            "step",
            current.name,
            lambda name: _go_to(by_name[name]),
            label=say("lesson.steps"),
            options=list(by_name),
            format_func={name: say(f"{step.key}.tab") for name, step in by_name.items()}.get,
            required=True,
            label_visibility="collapsed",
            width="stretch",
            wrap=True,
        )


def _offer_next(steps: Sequence[Step], step: Step) -> None:
    """One button in one place throughout, so that it keeps the keyboard's focus."""
    later, next_page = steps[steps.index(step) + 1 :], shell.page_after(step.page)
    title = Message(f"{later[0].key}.tab" if later else f"shell.{next_page}.title")
    st.button(
        say("lesson.next", title=title),
        key="next_step",
        icon=":material/arrow_forward:",
        icon_position="right",
        type="primary",
        size="small",
        on_click=partial(_go_to, later[0]) if later else partial(shell.go_to, next_page),
    )


def _go_to(step: Step) -> None:
    exchange().refusal = None
    visitor.set_scene(visitor.scene().at_step(step.page, step.name))


def _explain(step: Step, moment: Moment, picture: Picture, error: SvmError | None) -> None:
    with st.container(key="idea"):
        st.header(say(f"{step.key}.title"), anchor=False)
        st.container(key="body").markdown(say(f"{step.key}.body"))
        if error:
            _offer_ways_out(step, error)
        if picture.formula:
            st.markdown(picture.formula.markdown(visitor.language()))
    with st.container(key="try"):
        st.markdown(say(f"{step.key}.try"))
        _examples(step)
    _show(step.inputs, moment)
    if step.opens_table:
        show_table(is_open=True)
    if error is None:
        _show(step.details, moment)
    if has_text(f"{step.key}.more"):
        with st.expander(say(f"{step.key}.more.title"), type="compact"):
            st.markdown(say(f"{step.key}.more"))
    has_use_for_table = picture.fixed_points is None or picture.columns
    if has_use_for_table and not (step.opens_table or step.table_beside):
        show_table()


def _examples(step: Step) -> None:
    if not step.examples:
        return
    with st.container(horizontal=True, gap="xsmall"):
        for example in step.examples:
            st.button(
                say(example.key),
                key=example.key,
                size="small",
                on_click=_set_up,
                args=(example,),
            )


def _set_up(example: Example) -> None:
    with suppress(SvmError):  # an example that needs a solution: the board says why there is none
        visitor.set_scene(example.apply(visitor.scene()))


def _show(panel: Panel | None, moment: Moment) -> None:
    try:
        if panel:
            panel(moment)
    except SvmError as error:
        widgets.show_error(error)


def _offer_ways_out(step: Step, error: SvmError) -> None:
    if not isinstance(error, NotSeparable | TooCloseToDecide):
        return
    with st.container(key="ways_out"):
        is_proved = isinstance(error, NotSeparable)
        st.markdown(say("lesson.not_separable" if is_proved else "lesson.too_close"))
        with st.container(horizontal=True, gap="xsmall"):
            if st.button(say("lesson.go_soft"), key="go_soft", type="primary", size="small"):
                _go_soft(step, visitor.scene().with_setting(MARGIN, "soft"))
            if step.page != "lift" and st.button(
                say("lesson.go_lift"), key="go_lift", size="small"
            ):
                shell.go_to("lift")
            st.button(say("lesson.go_blobs"), key="go_blobs", size="small", on_click=use_preset)


def _go_soft(step: Step, softened: Scene) -> None:
    if any(knob.name == MARGIN.name for knob in step.knobs):
        visitor.set_scene(softened)
        st.rerun()
    visitor.set_scene(softened.at_step("primal", "soft"))
    shell.go_to("primal")

"""The two states of the page: waiting for a file, and working on one."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from svmcore.errors import SvmError
from svmcore.text import Message
from svmcore.ui import visitor
from svmcore.ui.data import files
from svmcore.ui.data.controls import show_controls
from svmcore.ui.data.desk import Loaded, desk
from svmcore.ui.data.picks import pick_view
from svmcore.ui.data.plane import show_lessons
from svmcore.ui.data.predict import show_downloads, show_predictions
from svmcore.ui.data.preview import show_table
from svmcore.ui.data.result import show_result
from svmcore.ui.data.tuning import show_tuning
from svmcore.ui.data.warm_up import warm_up
from svmcore.ui.data.why import show_why
from svmcore.ui.visitor import say
from svmcore.ui.widgets import show_error


def show_welcome() -> None:
    _, middle, _ = st.columns([1, 5, 1])
    with middle:
        st.space("small")
        if desk().saved:
            show_predictions(None)
            st.header(say("data.welcome.train"), anchor=False)
        st.markdown(say("data.welcome"))
        files.training_file_box()
        files.show_refusal("file", desk().open)
        st.caption(say("data.welcome.formats"))
        st.header(say("data.welcome.samples"), anchor=False)
        files.sample_cards()
        if not desk().saved:
            with st.expander(say("data.welcome.model")):
                show_predictions(None)
    warm_up()


def show_side(loaded: Loaded) -> None:
    files.training_file_box()
    files.sample_menu()
    show_controls(loaded)


def show_view(loaded: Loaded) -> None:
    files.show_refusal("file", desk().open)
    examples = loaded.examples
    if isinstance(examples, Message):
        st.warning(examples.markdown(visitor.language()))
        show_table(loaded)
        return
    views: dict[str, Callable[[], None]] = {
        "result": partial(show_result, examples),
        "table": partial(show_table, loaded),
        "tune": partial(show_tuning, examples),
        "why": partial(show_why, examples),
        "predict": partial(show_predictions, examples),
        "save": partial(show_downloads, loaded, examples),
        "lessons": partial(show_lessons, examples),
    }
    view = pick_view("view", list(views), st.segmented_control, width="stretch", wrap=True)
    if examples.samples:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(examples.receipt[-1].markdown(visitor.language()), width="content")
            everything = partial(desk().select, sample_rows=None)
            st.button(say("data.long.all_rows"), "all_rows", on_click=everything, type="tertiary")
    # A container of its own for each view, so that nothing of the last lingers while this works.
    with st.container(key=f"view_{view}"):
        try:
            views[view]()
        except SvmError as error:
            show_error(error)

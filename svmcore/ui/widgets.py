"""Streamlit widgets whose values live in the scene, and small things that every page shows."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import streamlit as st

from svmcore.errors import SvmError
from svmcore.ui import visitor
from svmcore.ui.knobs import AnyKnob, Choice, Text
from svmcore.ui.visitor import say

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def controlled(
    widget: Callable[..., Any],
    key: str,
    value: object,
    on_change: Callable[[Any], None],
    **arguments: Any,
) -> None:
    """Show a widget that only mirrors `value`, so that undo and links move it too."""
    key = f"{key}_{visitor.language()}"  # the browser remembers an option by its label
    st.session_state[key] = value
    widget(key=key, on_change=lambda: on_change(st.session_state[key]), **arguments)


def for_knob(widget: Callable[..., Any], knob: AnyKnob, **arguments: Any) -> None:
    def store(value: object) -> None:
        if (accepted := knob.accept(value)) is not None:
            visitor.set_scene(visitor.scene().with_setting(knob, accepted))

    if isinstance(knob, Choice):
        labels = {name: say(f"{knob.label_key}.{name}") for name in knob.options}
        arguments |= {"options": knob.options, "format_func": labels.get}
    value = knob(visitor.scene())
    controlled(widget, knob.name, value, store, label=say(knob.label_key), **arguments)


def text_box(knob: Text, *, multiline: bool = False, **arguments: Any) -> None:
    for_knob(st.text_area if multiline else st.text_input, knob, **arguments)


def show_chart(figure: "Figure", key: str, alt: str, *, is_square: bool = False) -> None:
    """A square chart is made no taller than a narrow screen is wide."""
    config = {"displayModeBar": False, "showSendToCloud": False}
    if is_square:
        with st.container(height=figure.layout.height, border=False, key="square"):
            st.plotly_chart(figure, key=key, config=config, alt=alt, height="stretch")
    else:
        st.plotly_chart(figure, key=key, config=config, alt=alt)


def show_error(error: SvmError) -> None:
    st.warning(error.message.markdown(visitor.language()))

"""The side column: what to predict, and with which model."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from svmcore.ui.data.desk import Loaded, desk
from svmcore.ui.visitor import say, say_plain
from svmcore.ui.widgets import controlled
from svmcore.workbench.settings import KERNELS, SCALES, Settings

_POSITIVE = {"min_value": 1e-30, "max_value": 1e30, "format": "%g", "step": 1.0}
_may_be_empty = partial(st.number_input, value=None)  # emptied, it returns to the default


def show_controls(loaded: Loaded) -> None:
    controlled(
        st.selectbox,
        "data_label",
        loaded.selection.label,
        lambda name: desk().select(label=name, use=(), ignore=()),
        label=say("data.label"),
        options=loaded.table.names,
    )
    kernel = desk().settings.kernel
    _choice(st.segmented_control, "kernel", KERNELS, required=True, width="stretch")
    _setting(_may_be_empty, "C", **_POSITIVE)
    if kernel == "rbf":
        _gamma()
    elif kernel == "poly":
        _setting(st.number_input, "degree", min_value=1, max_value=10)
    _choice(st.selectbox, "scale", SCALES)
    _setting(st.toggle, "balanced")
    with st.expander(say("data.settings.more")):
        if kernel == "poly":
            _gamma()
            _setting(st.number_input, "coef0", min_value=0.0, max_value=1e6, format="%g", step=1.0)
        _setting(st.number_input, "folds", min_value=2, max_value=20)
        _setting(st.number_input, "seed", min_value=0, max_value=2**32 - 1)


def _gamma() -> None:
    _setting(_may_be_empty, "gamma", placeholder=say_plain("data.automatic"), **_POSITIVE)


def _choice(widget: Callable[..., Any], name: str, options: Sequence[str], **more: Any) -> None:
    labels = {option: say_plain(f"data.settings.{name}.{option}") for option in options}
    _setting(widget, name, options=options, format_func=labels.get, **more)


def _setting(widget: Callable[..., Any], name: str, **arguments: Any) -> None:
    controlled(
        widget,
        f"data_{name}",
        getattr(desk().settings, name),
        lambda value: desk().adjust(
            **{name: getattr(Settings(), name) if value is None else value}
        ),
        label=say(f"data.settings.{name}"),
        help=say(f"data.settings.{name}.help"),
        **arguments,
    )

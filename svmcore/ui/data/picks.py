"""Small choices of what to look at, which outlast a change of view, page or language."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, cast

import numpy as np
import streamlit as st

from svmcore.ui.data.desk import desk
from svmcore.ui.visitor import say, say_plain
from svmcore.ui.widgets import controlled
from svmcore.workbench.training import Run

T = TypeVar("T")


def remember(name: str, value: object) -> None:
    desk().picks[name] = value


def picked(name: str, options: Sequence[T], default: T | None = None) -> T:
    """What was last chosen, if it is still on offer."""
    for value in (desk().picks.get(name), default):
        if value in options:
            return cast("T", value)
    return options[0]


def pick(name: str, options: Sequence[T], default: T | None = None, **arguments: Any) -> T:
    """A select box, which is the one widget that shows users' text literally."""
    value = picked(name, options, default)
    label = say(f"data.pick.{name}")
    store = partial(remember, name)
    controlled(
        st.selectbox, f"data_{name}", value, store, label=label, options=options, **arguments
    )
    return value


def pick_view(name: str, views: Sequence[str], widget: Callable[..., Any], **arguments: Any) -> str:
    """A row of buttons, each named by the text `data.<name>.<view>`."""
    value = picked(name, views)
    labels = {view: say_plain(f"data.{name}.{view}") for view in views}
    controlled(
        widget,
        f"data_{name}",
        value,
        partial(remember, name),
        label=say(f"data.{name}"),
        options=views,
        format_func=labels.get,
        required=True,
        label_visibility="collapsed",
        **arguments,
    )
    return value


def pick_switch(name: str) -> bool:
    value = picked(name, (False, True))
    texts = {"label": say(f"data.pick.{name}"), "help": say(f"data.pick.{name}.help")}
    controlled(st.toggle, f"data_{name}", value, partial(remember, name), **texts)
    return value


def pick_row(run: Run) -> int:
    """An index into the examples, chosen by the row's number in the file.

    At first it is the closest call, since a slice through that is sure to show the boundary.
    """
    numbers = run.examples.table.row_numbers
    closest = run.validation.rows[np.abs(run.validation.margins).argmin()]
    wanted = desk().picks.get("row", int(numbers[closest]))
    row = min(int(np.searchsorted(numbers, cast("int", wanted))), len(numbers) - 1)

    def store(number: int) -> None:
        # Stepping down must jump over a row that was left out, as stepping up does.
        below = numbers[int(np.searchsorted(numbers, number, side="right")) - 1]
        remember("row", int(below) if number < numbers[row] else number)

    controlled(
        st.number_input,
        "data_row",
        int(numbers[row]),
        store,
        label=say("data.pick.row"),
        min_value=int(numbers[0]),
        max_value=int(numbers[-1]),
    )
    return row

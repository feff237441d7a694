"""The menu of ready-made points, and the line that says when the points are a visitor's own."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from svmcore import datasets, limits
from svmcore.ui import visitor
from svmcore.ui.points import MOST_SEED, Points, Preset
from svmcore.ui.visitor import say
from svmcore.ui.widgets import controlled


def preset_menu() -> None:
    current = visitor.scene().points.preset
    preset = current or Preset()

    def change(field: str, value: object) -> None:
        _use(replace(preset, **{field: value}).points())  # type: ignore[arg-type]

    menu = st.popover(
        say("lesson.points"), icon=":material/scatter_plot:", key="presets", size="small"
    )
    with menu, st.container(width=320):  # narrow, to leave the board in view
        controlled(
            st.pills,
            "preset",
            current and current.name,
            lambda name: change("name", name or preset.name),
            label=say("lesson.preset"),
            options=list(datasets.PRESETS),
            format_func={name: say(f"lesson.preset.{name}") for name in datasets.PRESETS}.get,
        )
        for field, widget, low, high in [
            ("size", st.slider, 2, max(limits.LESSON_POINTS, preset.size)),
            ("noise", st.slider, 0.0, 1.0),
            ("seed", st.number_input, 0, MOST_SEED),
        ]:
            controlled(
                widget,  # type: ignore[arg-type]
                field,
                getattr(preset, field),
                partial(change, field),
                label=say(f"lesson.{field}"),
                min_value=low,
                max_value=high,
            )
        empty = Points(np.zeros((0, 2)), np.zeros(0))
        st.button(say("lesson.clear"), key="clear", on_click=_use, args=(empty,))


def upload_caption() -> None:
    points = visitor.scene().points
    if upload := points.upload:
        sentences = [say("lesson.standardised" if upload.standardised else "lesson.unscaled")]
        if upload.shown < upload.rows:
            sentences.append(say("lesson.sampled", shown=upload.shown, rows=upload.rows))
        positive, negative = points.classes
        sentences.append(say("lesson.legend", positive=positive, negative=negative))
        st.caption(" ".join(sentences))


def use_preset() -> None:
    _use(Preset().points())


def _use(points: Points) -> None:
    visitor.set_scene(visitor.scene().with_points(points))

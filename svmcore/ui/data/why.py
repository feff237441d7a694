"""Why the model answers as it does, one question at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import streamlit as st

from svmcore.tables.names import some
from svmcore.text import Message
from svmcore.text.formats import number
from svmcore.ui import visitor
from svmcore.ui.data.picks import pick, pick_row, pick_view
from svmcore.ui.data.plane import lessons_button, pick_columns
from svmcore.ui.data.rows import show_row, show_suspects
from svmcore.ui.data.runs import about_run, current_run
from svmcore.ui.figures import data_reasons as charts
from svmcore.ui.figures.data_planes import slice_chart
from svmcore.ui.visitor import say, say_plain
from svmcore.ui.widgets import show_chart
from svmcore.workbench import explain
from svmcore.workbench.examples import Examples
from svmcore.workbench.training import Run

Pair = TypeVar("Pair", explain.Weights, explain.PairCapacity)

_MOST_HELD_LISTED = 5


def show_why(examples: Examples) -> None:
    questions: dict[str, Callable[[Run], None]] = {
        "boundary": _boundary,
        "columns": _columns,
        "margins": _margins,
        "row": show_row,
        "suspects": show_suspects,
        "capacity": _capacity,
    }
    if len(examples.roles.numeric) < 2:
        del questions["boundary"]
    question = pick_view("why", list(questions), st.pills)
    if run := current_run(examples):
        questions[question](run)


def _boundary(run: Run) -> None:
    examples = run.examples
    left, middle, right, last = st.columns([3, 3, 2, 3], vertical_alignment="bottom")
    across, up = pick_columns(examples, left, middle)
    with right:
        row = pick_row(run)
    with last:
        lessons_button(examples, across, up)
    cut = about_run(
        "slice", run, lambda _: explain.slice_through(run, row, across, up), row, across, up
    )
    if cut is None:
        return
    file_row = int(examples.table.row_numbers[row])
    figure = slice_chart(cut, examples.classes, file_row, visitor.language())
    show_chart(figure, "data_slice", say_plain("data.slice.alt"))
    held = [Message("data.slice.value", column=name, value=text) for name, text in cut.held.items()]
    listed = some(held, _MOST_HELD_LISTED)
    sentences = [
        say("data.slice.about", row=file_row, held=listed) if held else say("data.slice.whole")
    ]
    if len(cut.rows) < len(examples):
        sentences.append(say("data.slice.sampled", shown=len(cut.rows)))
    st.caption(" ".join(sentences))


def _columns(run: Run) -> None:
    language = visitor.language()
    if run.settings.kernel == "linear":
        weights = _pick_pair(run, explain.linear_weights(run))
        figure = charts.weights_chart(weights, language)
        show_chart(figure, "data_weights", say_plain("data.weights.axis"))
        names = {"negative": weights.negative, "positive": weights.positive}
        st.caption(say("data.weights.about", intercept=weights.intercept, **names))
        count = len(weights.terms)
    elif found := about_run("importance", run, lambda p: explain.permutation_importance(run, p)):
        figure = charts.importance_chart(found, language)
        show_chart(figure, "data_importance", say_plain("data.importance.axis"))
        st.caption(say("data.importance.about"))
        count = len(found)
    else:
        return
    if count > charts.MOST_BARS:
        st.caption(say("data.largest", shown=charts.MOST_BARS, count=count))


def _pick_pair(run: Run, pairs: Sequence[Pair]) -> Pair:
    """Each pair of classes has an SVM of its own. At first, that of the two largest."""
    if len(pairs) == 1:
        return pairs[0]
    labels = [say_plain("data.pair", negative=p.negative, positive=p.positive) for p in pairs]
    counts = run.examples.counts
    largest = int(np.argmax([counts[p.negative] + counts[p.positive] for p in pairs]))
    return pairs[
        pick("pair", range(len(pairs)), largest, format_func=labels.__getitem__, width=360)
    ]


def _margins(run: Run) -> None:
    histogram = explain.margin_histogram(run.validation)
    figure = charts.margins_chart(histogram, visitor.language())
    show_chart(figure, "data_margins", say_plain("data.margins.axis"))
    counts = {"wrong": histogram.wrong, "inside": histogram.inside, "beyond": histogram.beyond}
    st.markdown(say("data.margins.counts", **counts))
    st.caption(say("data.margins.about"))


def _capacity(run: Run) -> None:
    capacity = about_run("capacity", run, lambda progress: explain.capacity(run, progress))
    if capacity is None:
        return
    count, share = capacity.support_vectors, capacity.support_share
    st.markdown(say("data.capacity.support", count=count, share=share))
    pair = _pick_pair(run, capacity.pairs)
    values = {
        "radius": number(pair.radius),
        "margin": number(pair.margin),
        "ratio": number(pair.ratio),
        "share": f"{pair.support_share:.1%}",
    }
    with st.container(horizontal=True):
        for name, value in values.items():
            st.metric(say(f"data.capacity.{name}"), value, border=True)
    if pair.sampled:
        st.caption(say("data.capacity.sampled"))
    st.caption(capacity.caveat.markdown(visitor.language()))

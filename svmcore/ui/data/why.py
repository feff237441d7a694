"""Why the model answers as it does, one question at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import pandas as pd
import streamlit as st

from svmcore.tables.names import some
from svmcore.text import Message
from svmcore.text.formats import number
from svmcore.ui import visitor
from svmcore.ui.data.picks import pick, pick_row, pick_view, remember
from svmcore.ui.data.plane import lessons_button, pick_columns
from svmcore.ui.data.preview import frame_of, show_frame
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
        "row": _row,
        "suspects": _suspects,
        "capacity": _capacity,
    }
    if len(examples.roles.numeric) < 2:
        del questions["boundary"]
    question = pick_view("why", list(questions), st.pills)
    if run := current_run(examples):
        questions[question](run)


def _closest_call(run: Run) -> int:
    """A row near the boundary: a slice through it is sure to show that boundary."""
    return int(run.validation.rows[np.abs(run.validation.margins).argmin()])


def _boundary(run: Run) -> None:
    examples = run.examples
    left, middle, right, last = st.columns([3, 3, 2, 3], vertical_alignment="bottom")
    across, up = pick_columns(examples, left, middle)
    with right:
        row = pick_row(examples, _closest_call(run))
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
        weights = _pick_pair(explain.linear_weights(run))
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


def _pick_pair(pairs: Sequence[Pair]) -> Pair:
    """Each pair of classes has an SVM of its own."""
    if len(pairs) == 1:
        return pairs[0]
    labels = [say_plain("data.pair", negative=p.negative, positive=p.positive) for p in pairs]
    return pairs[pick("pair", range(len(pairs)), format_func=labels.__getitem__, width=360)]


def _margins(run: Run) -> None:
    histogram = explain.margin_histogram(run.validation)
    figure = charts.margins_chart(histogram, visitor.language())
    show_chart(figure, "data_margins", say_plain("data.margins.axis"))
    counts = {"wrong": histogram.wrong, "inside": histogram.inside, "beyond": histogram.beyond}
    st.markdown(say("data.margins.counts", **counts))
    st.caption(say("data.margins.about"))


def _row(run: Run) -> None:
    table = run.examples.table
    left, right = st.columns([1, 3], vertical_alignment="bottom")
    with left:
        row = pick_row(run.examples, _closest_call(run))
    why = explain.explain_row(run, row)
    verdicts = [say("data.row.verdict", label=why.label, predicted=why.predicted)]
    if why.held_out not in (None, why.predicted):
        verdicts.append(say("data.row.held_out", predicted=why.held_out))
    right.markdown(" ".join(verdicts))
    show_frame(frame_of(table.take(np.array([row]))))
    contest = why.contest
    figure = charts.pulls_chart(why, table.row_numbers, visitor.language())
    show_chart(figure, "data_pulls", say_plain("data.row.axis"))
    names = {"negative": contest.negative, "positive": contest.positive}
    st.caption(say("data.row.about", score=contest.score, **names))
    if len(why.contests) > 1:
        _show_votes(why)


def _show_votes(why: explain.RowExplanation) -> None:
    ranked = sorted(why.votes.items(), key=lambda item: -item[1])[:10]
    votes = [Message("data.row.vote", name=name, count=count) for name, count in ranked]
    shown = "closest" if why.predicted == why.label else "against_label"
    st.markdown(say("data.row.votes", contest=Message(f"data.row.{shown}"), votes=votes))
    with st.expander(say("data.row.contests")):
        rows = [
            {
                "−1": c.negative,
                "+1": c.positive,
                "f(x)": c.score,
                say_plain("data.row.winner"): c.winner,
            }
            for c in why.contests
        ]
        st.dataframe(rows, hide_index=True)


def _suspects(run: Run) -> None:
    suspects = about_run("suspects", run, lambda p: explain.suspect_rows(run, progress=p))
    if suspects is None:
        return
    if not suspects:
        st.markdown(say("data.suspects.none"))
        return
    st.markdown(say("data.suspects.about"))
    rows = run.examples.table.take(np.array([suspect.row for suspect in suspects]))
    own = frame_of(rows)
    verdicts = pd.DataFrame(
        [(suspect.label, suspect.predicted, round(suspect.margin, 2)) for suspect in suspects],
        columns=[say_plain("data.suspects.label"), say_plain("data.suspects.predicted"), "y f(x)"],
        index=own.index,
    )
    own = own.drop(columns=run.examples.roles.label, errors="ignore")

    def explain_chosen() -> None:
        for place in st.session_state["data_suspects"].selection.rows:
            remember("row", int(rows.row_numbers[place]))
            remember("why", "row")

    show_frame(
        verdicts.join(own, suffixes=("", " ")),  # no name of the file's own ends in a space
        key="data_suspects",
        on_select=explain_chosen,
        selection_mode="single-row",
    )


def _capacity(run: Run) -> None:
    capacity = about_run("capacity", run, lambda progress: explain.capacity(run, progress))
    if capacity is None:
        return
    count, share = capacity.support_vectors, capacity.support_share
    st.markdown(say("data.capacity.support", count=count, share=share))
    pair = _pick_pair(capacity.pairs)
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

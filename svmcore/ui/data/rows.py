"""Single rows: why one got its class, and which ones look mislabelled."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from svmcore.text import Message
from svmcore.ui import visitor
from svmcore.ui.data.picks import pick_row, pick_view, remember
from svmcore.ui.data.preview import frame_of, show_frame
from svmcore.ui.data.runs import about_run
from svmcore.ui.figures.data_reasons import pulls_chart, shares_chart
from svmcore.ui.visitor import say, say_plain
from svmcore.ui.widgets import show_chart
from svmcore.workbench import explain
from svmcore.workbench.training import Run


def show_row(run: Run) -> None:
    left, middle, right = st.columns([2, 5, 4], vertical_alignment="bottom")
    with left:
        row = pick_row(run)
    final = explain.explain_row(run, row)
    unseen = about_run("unseen", run, partial(explain.second_opinion, run, final), row)
    if unseen is None:
        return
    why, verdict = _worth_explaining(final, unseen)
    middle.markdown(verdict)
    terms = "vectors"
    if len(run.examples.roles.features) <= explain.MOST_COLUMNS_TO_SHARE:
        with right:
            terms = pick_view(
                "terms", ("columns", "vectors"), st.segmented_control, width="stretch"
            )
    _show_terms(run, why, terms)
    if len(why.contests) > 1:
        _show_votes(why)
    show_frame(frame_of(run.examples.table.take(np.array([row]))))


def _worth_explaining(
    final: explain.RowExplanation, unseen: explain.RowExplanation
) -> tuple[explain.RowExplanation, str]:
    """The final model's answer, unless the mistake that the reader asks about is the other's."""
    answers = {"label": final.label, "final": final.predicted, "unseen": unseen.predicted}
    if unseen.predicted == final.predicted:
        return final, say("data.row.verdict", **answers)
    if final.predicted == final.label:
        return unseen, say("data.row.wrong_unseen", **answers)
    return final, say("data.row.wrong_seen", **answers)


def _show_terms(run: Run, why: explain.RowExplanation, terms: str) -> None:
    if terms == "vectors":
        figure = pulls_chart(why, run.examples.table.row_numbers, visitor.language())
    elif shares := about_run("shares", run, lambda p: explain.column_shares(run, why, p), why.row):
        figure = shares_chart(shares, visitor.language())
    else:
        return
    show_chart(figure, "data_pulls", say_plain("data.row.axis"))
    contest = why.contest
    names = {"negative": contest.negative, "positive": contest.positive}
    st.caption(say(f"data.terms.{terms}.about", score=contest.score, **names))


def _show_votes(why: explain.RowExplanation) -> None:
    ranked = sorted(why.votes.items(), key=lambda item: -item[1])[:10]
    votes = [Message("data.row.vote", name=name, count=count) for name, count in ranked]
    shown = "closest" if why.predicted == why.label else "against_label"
    sentences = [say("data.row.votes", contest=Message(f"data.row.{shown}"), votes=votes)]
    if ranked[0][1] == ranked[1][1]:
        sentences.append(say("data.row.tie", predicted=why.predicted))
    st.markdown(" ".join(sentences))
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


def show_suspects(run: Run) -> None:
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

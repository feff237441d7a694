"""How well the model does on rows that it has not seen."""

from contextlib import suppress

import streamlit as st

from svmcore.errors import InputError
from svmcore.text import Message
from svmcore.ui import visitor
from svmcore.ui.data.desk import desk
from svmcore.ui.data.notes import show_notes, show_warnings
from svmcore.ui.data.picks import pick_view
from svmcore.ui.data.preview import show_rows
from svmcore.ui.data.runs import current_run, score_second_file, with_test
from svmcore.ui.figures.data_scores import confusion_chart, roc_chart
from svmcore.ui.visitor import say, say_plain
from svmcore.ui.widgets import show_chart
from svmcore.workbench.evaluation import Evaluation
from svmcore.workbench.examples import Examples
from svmcore.workbench.training import Run


def show_result(examples: Examples) -> None:
    if run := current_run(examples):
        if second := desk().second:
            with suppress(InputError):  # shown where the file was uploaded
                run = with_test(run, score_second_file(run.model, second))
        _show_run(run)
    st.header(say("data.result.read"), anchor=False)
    show_notes(examples.receipt or (Message("data.receipt.clean"),))
    show_rows(examples.table, most=5)


def _show_run(run: Run) -> None:
    evaluation = run.validation
    if run.test and pick_view("judged", ("validation", "test"), st.pills) == "test":
        evaluation = run.test
        warn_of_same_file()
    roles = run.examples.roles
    show_scores(
        evaluation, Message("data.result.task", label=roles.label, count=len(roles.features))
    )
    if evaluation is run.validation and _keeps_tuned_values(run):
        st.warning(say("data.result.flattered"))
    remarks = show_warnings(run.notes)

    left, right = st.columns(2, gap="medium")
    with left:
        figure = confusion_chart(evaluation, visitor.language())
        show_chart(figure, "data_confusion", say_plain("data.confusion.alt"))
    with right:
        _show_classes(evaluation)
        if roc := evaluation.roc:
            show_chart(roc_chart(roc, visitor.language()), "data_roc", say_plain("data.roc.alt"))
    show_notes(remarks)


def show_scores(evaluation: Evaluation, *preface: Message) -> None:
    scores = {
        "accuracy": evaluation.accuracy,
        "baseline": evaluation.baseline,
        "balanced": evaluation.balanced_accuracy,
    }
    with st.container(horizontal=True, key="data_scores"):
        for name, score in scores.items():
            label, about = say(f"data.score.{name}"), say(f"data.score.{name}.help")
            st.metric(label, f"{score:.1%}", help=about, border=True)
    told = (*preface, evaluation.method, *evaluation.caveats)
    sentences = [sentence.markdown(visitor.language()) for sentence in told]
    if len(folds := evaluation.fold_accuracies) > 1:
        sentences.append(say("data.score.spread", low=min(folds), high=max(folds)))
    if evaluation.accuracy <= evaluation.baseline:
        sentences.append(say("data.score.no_better"))
    st.caption(" ".join(sentences))


def warn_of_same_file() -> None:
    loaded, second = desk().loaded, desk().second
    if loaded and second and loaded.source.data == second.data:
        st.warning(say("data.predict.same_file"))


def _keeps_tuned_values(run: Run) -> bool:
    """Whether plain cross-validation is judging parameters that these same rows chose."""
    tuned = desk().tuned
    if tuned is None or run.tuning is not None:
        return False
    names = ("kernel", "C", "gamma", "degree")
    return all(getattr(run.settings, name) == getattr(tuned.settings, name) for name in names)


def _show_classes(evaluation: Evaluation) -> None:
    def percent(share: float | None) -> str:
        return "–" if share is None else f"{share:.1%}"

    headings = [say_plain(f"data.by_class.{n}") for n in ("class", "rows", "precision", "recall")]
    rows = [
        (score.name, score.rows, percent(score.precision), percent(score.recall))
        for score in evaluation.by_class
    ]
    about = {
        heading: st.column_config.TextColumn(help=say(f"data.by_class.{n}.help"), alignment="right")
        for heading, n in zip(headings[2:], ("precision", "recall"), strict=True)
    }
    table = [dict(zip(headings, row, strict=True)) for row in rows]
    st.dataframe(table, hide_index=True, column_config=about)

"""Getting the model that the controls describe, with a warning first if that will take long."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from svmcore.tables import read_like
from svmcore.text import Message
from svmcore.threads import Progress
from svmcore.ui.data.desk import Source, desk
from svmcore.ui.data.picks import remember
from svmcore.ui.jobs import run_job
from svmcore.ui.visitor import say
from svmcore.workbench.cost import estimate_cost
from svmcore.workbench.examples import Examples
from svmcore.workbench.model import Model
from svmcore.workbench.scoring import Scored, score_table
from svmcore.workbench.training import Run, train

T = TypeVar("T")

_QUICK_SECONDS = 1.0


def current_run(examples: Examples) -> Run | None:
    """None while the visitor has yet to agree to a long job, or has cancelled it."""
    if tuned := desk().tuned_run(examples):
        return tuned
    settings = desk().settings
    if not is_agreed(examples):
        return None
    return run_job(
        "data_train",
        (examples, settings),
        lambda progress: train(examples, settings, progress=progress),
        say("data.job.train"),
        heavy=estimate_cost(examples, settings).seconds > _QUICK_SECONDS,
    )


def is_agreed(examples: Examples, tuning_budget: float | None = None) -> bool:
    """Whether the job is short or was agreed to. If not, ask, and offer quicker ways."""
    settings, tuning = desk().settings, tuning_budget is not None
    cost = estimate_cost(examples, settings, tuning, tuning_budget)
    name = "agreed_to_tune" if tuning else "agreed_to_train"
    if not cost.is_long or desk().picks.get(name) == (examples, settings):
        return True
    st.info(say("data.long", rows=len(examples), guess=cost.message), icon=":material/schedule:")
    with st.container(horizontal=True):
        if cost.sample_rows < len(examples):
            label = say("data.long.sample", rows=cost.sample_rows)
            changes = {"sample_rows": cost.sample_rows}
            st.button(label, "long_sample", on_click=desk().select, kwargs=changes, type="primary")
        if cost.linear_is_quick:
            label = say("data.long.linear")
            st.button(label, "long_linear", on_click=desk().adjust, kwargs={"kernel": "linear"})
        agreement = (name, (examples, settings))
        st.button(say("data.long.anyway"), "long_anyway", on_click=remember, args=agreement)
    return False


def about_run(name: str, run: Run, work: Callable[[Progress], T], *inputs: Hashable) -> T | None:
    """Further work on a finished model, kept until the model or `inputs` change."""
    heavy = estimate_cost(run.examples, run.settings).seconds > _QUICK_SECONDS
    return run_job(f"data_{name}", (run.model, *inputs), work, say("data.job.explain"), heavy=heavy)


def score_second_file(model: Model, source: Source, job: str = "data_score") -> Scored | None:
    def work(progress: Progress) -> Scored:
        table = read_like(source.data, model.schema, source.options)
        return score_table(model, table, lambda: progress(0.5))

    return run_job(job, (model, source), work, say("data.job.score"))


def with_test(run: Run, scored: Scored | None) -> Run:
    """A second file that has labels is a test file."""
    if scored is None or scored.evaluation is None:
        return run
    notes = (Message("workbench.in_test_file", note=note) for note in scored.notes)
    return replace(run, test=scored.evaluation, notes=(*run.notes, *notes))

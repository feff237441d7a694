"""One click to search for C and gamma, with the heat map filling in as it goes."""

import time

import streamlit as st

from svmcore.errors import SvmError
from svmcore.text import Message
from svmcore.threads import Progress
from svmcore.ui import visitor
from svmcore.ui.data.desk import Search, desk
from svmcore.ui.data.notes import show_notes
from svmcore.ui.data.picks import pick, picked
from svmcore.ui.data.result import show_scores
from svmcore.ui.data.runs import is_agreed
from svmcore.ui.figures.data_scores import heat_map
from svmcore.ui.jobs import run_job
from svmcore.ui.visitor import say, say_plain
from svmcore.ui.widgets import show_chart
from svmcore.workbench.examples import Examples
from svmcore.workbench.grid import Cell, Grid, Tuning, grid_for
from svmcore.workbench.training import Run
from svmcore.workbench.tuning import tune

_BUDGETS = (10, 30, 60, 300, 1800)  # seconds
_USUAL_BUDGET = 60
_REDRAW = 0.6  # seconds; on one machine, drawing takes a core from the search


def show_tuning(examples: Examples) -> None:
    search = desk().search
    if search and (search.examples is not examples or search.settings != desk().settings):
        search = desk().search = None
    tuned = desk().tuned_run(examples)

    about, budget, start = st.columns([7, 2, 2], vertical_alignment="bottom")
    if tuned and tuned.tuning and not search:
        about.caption(_verdict(tuned, tuned.tuning))
    else:
        about.markdown(say(f"data.tune.about.{desk().settings.kernel}"))
    with budget:
        labels = {seconds: _duration(seconds) for seconds in _BUDGETS}
        pick("budget", _BUDGETS, _USUAL_BUDGET, format_func=labels.get)
    label = say("data.tune.start")
    start.button(label, "tune", on_click=_start, args=(examples,), type="primary", width="stretch")
    if search:
        if is_agreed(examples, search.budget):
            _run(search)
    elif tuned and tuned.tuning:
        _show_tuned(tuned, tuned.tuning)
    else:
        _draw(grid_for(examples, desk().settings), [], None, "data_grid")


def _duration(seconds: int) -> str:
    if seconds <= _USUAL_BUDGET:
        return say_plain("data.tune.seconds", count=seconds)
    return say_plain("data.tune.minutes", count=seconds // 60)


def _start(examples: Examples) -> None:
    desk().search = Search(examples, desk().settings, picked("budget", _BUDGETS, _USUAL_BUDGET))


def _run(search: Search) -> None:
    grid = grid_for(search.examples, search.settings)

    def work(progress: Progress) -> Run:
        search.cells.clear()  # a search that was cancelled or left starts afresh
        return tune(
            search.examples,
            search.settings,
            grid=grid,
            budget=search.budget,
            progress=progress,
            on_cell=search.cells.append,
        )

    status, picture = st.container(), st.empty()
    drawn_at: dict[int, float] = {}  # by the number of cells

    def redraw() -> None:
        cells, now = list(search.cells), time.monotonic()
        if len(cells) not in drawn_at and all(now - at > _REDRAW for at in drawn_at.values()):
            drawn_at[len(cells)] = now
            with picture:
                _draw(grid, cells, None, f"data_grid_{len(cells)}")

    redraw()
    try:
        with status:
            label = say("data.job.tune")
            run = run_job("data_tune", search, work, label, heavy=True, while_waiting=redraw)
    except SvmError:
        desk().search = None
        raise
    if run is not None:
        desk().tuned, desk().settings, desk().search = run, run.settings, None
        st.rerun()  # the controls show the chosen values too


def _show_tuned(run: Run, tuning: Tuning) -> None:
    show_scores(run.validation)
    _draw(tuning.grid, list(tuning.cells), tuning.best, "data_grid")
    show_notes(tuple(tuning.notes))


def _verdict(run: Run, tuning: Tuning) -> str:
    chosen = Message(
        f"data.tune.chosen.{run.settings.kernel}", C=tuning.best.C, value=tuning.best.value
    )
    metric = Message("data.score.balanced" if run.settings.balanced else "data.score.accuracy")
    return say("data.tune.chosen", chosen=chosen, score=tuning.best.score, metric=metric)


def _draw(grid: Grid, cells: list[Cell], best: Cell | None, key: str) -> None:
    show_chart(heat_map(grid, cells, best, visitor.language()), key, say_plain("data.tune.alt"))

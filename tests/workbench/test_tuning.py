import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.preprocessing import StandardScaler

from svmcore import InputError
from svmcore.workbench import search, tuning
from svmcore.workbench.fan_out import fan_out
from svmcore.workbench.grid import Cell, Grid, best_of, grid_for
from svmcore.workbench.settings import Settings
from svmcore.workbench.tuning import tune
from tests.workbench_cases import (
    Cancelled,
    examples_of,
    labelled_points,
    mixed_rows,
    noise_rows,
    reference_pipeline,
)

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
SMALL = Grid((0.25, 4.0), "gamma", (0.02, 0.3, 5.0))


def reference_search(rows, **options):
    weight = options.pop("class_weight", None)
    pipeline, X, y = reference_pipeline(rows, StandardScaler(), class_weight=weight)
    grid = {"svc__C": SMALL.Cs, "svc__gamma": SMALL.values}
    return GridSearchCV(pipeline, grid, cv=FOLDS, **options), X, y


@pytest.mark.parametrize("rows_to_share", [0, 6_000])
@pytest.mark.parametrize("metric", ["accuracy", "balanced_accuracy"])
def test_every_cell_is_streamed_and_agrees_with_grid_search_cv(monkeypatch, rows_to_share, metric):
    monkeypatch.setattr(search, "_ROWS_TO_SHARE_A_MATRIX", rows_to_share)
    header, *body = mixed_rows(150)
    body.sort(key=lambda row: row[-1])
    rows, heard = [header, *body[:100]], []  # 75 against 25
    balanced = metric == "balanced_accuracy"
    run = tune(examples_of(rows), Settings(balanced=balanced), grid=SMALL, on_cell=heard.append)
    weight = "balanced" if balanced else None
    reference, X, y = reference_search(rows, scoring=metric, class_weight=weight)
    expected = reference.fit(X, y).cv_results_["mean_test_score"]
    cells = sorted(heard, key=lambda cell: (cell.C, cell.value))
    assert [cell.score for cell in cells] == pytest.approx(expected)
    assert set(cells) == set(run.tuning.cells)
    assert run.tuning.metric == metric
    assert (run.settings.C, run.settings.gamma) == (run.tuning.best.C, run.tuning.best.value)


def test_a_small_file_gets_the_score_of_nested_cross_validation():
    rows = mixed_rows(100, classes=3, seed=1)
    reference, X, y = reference_search(rows)
    run = tune(examples_of(rows), grid=SMALL)
    assert run.validation.fold_accuracies == pytest.approx(
        cross_val_score(reference, X, y, cv=FOLDS)
    )


def test_held_out_rows_have_no_say_in_the_search(monkeypatch):
    monkeypatch.setattr(tuning, "MOST_ROWS_TO_NEST", 0)
    rows = mixed_rows()
    before = tune(examples_of(rows), grid=SMALL)
    for row in before.validation.rows:
        rows[row + 1][0] = "999"
    after = tune(examples_of(rows), grid=SMALL)
    assert len(before.validation.rows) == 30
    assert after.tuning.cells == before.tuning.cells
    assert after.validation.accuracy < before.validation.accuracy


def test_on_pure_noise_the_best_cell_flatters_and_the_reported_score_does_not():
    grid = Grid((0.25, 4.0, 64.0), "gamma", (0.03, 0.25, 2.0, 16.0))
    runs = [tune(examples_of(noise_rows(70, seed)), grid=grid) for seed in range(8)]
    assert np.mean([run.tuning.best.score for run in runs]) > 0.55
    assert np.mean([run.validation.accuracy for run in runs]) == pytest.approx(0.5, abs=0.04)


def test_tuning_finds_the_narrow_kernel_that_a_chequerboard_needs():
    X = np.random.default_rng(0).uniform(0, 5, size=(1100, 2))
    run = tune(examples_of(labelled_points(X, np.floor(X).sum(axis=1).astype(int) % 2)))
    assert run.settings.gamma >= 2
    assert run.validation.accuracy > 0.88


@pytest.mark.parametrize(
    ("kernel", "parameter", "points"),
    [("rbf", "gamma", 49), ("poly", "degree", 35), ("linear", None, 7)],
)
def test_each_kernel_has_its_own_grid(kernel, parameter, points):
    grid = grid_for(examples_of(mixed_rows()), Settings(kernel))
    assert (grid.parameter, len(grid.points)) == (parameter, points)


def test_the_best_cell_is_the_smoothest_of_the_best_that_converged():
    smoothest = Cell(1, 0.1, 0.9, True)
    others = [Cell(4, 0.1, 0.9, True), Cell(1, 2, 0.9, True), Cell(64, 2, 0.95, False)]
    assert best_of([*others, smoothest]) == smoothest


def test_a_spent_budget_keeps_the_cells_finished_so_far(monkeypatch):
    heard = []
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=lambda: 100.0 * len(heard)))
    run = tune(examples_of(mixed_rows()), grid=SMALL, budget=10, on_cell=heard.append)
    assert run.tuning.cells == tuple(heard)
    assert not run.tuning.complete
    assert any("after 2 of 6 grid points" in str(note) for note in run.notes)


def test_a_budget_in_which_nothing_finishes_says_so():
    with pytest.raises(InputError, match="No grid point was finished"):
        tune(examples_of(mixed_rows()), budget=1e-9)


@pytest.mark.parametrize(("count", "folds"), [(40, 2), (300, 5), (1_200, 5)])
@pytest.mark.parametrize("balanced", [False, True])
def test_a_class_of_two_rows_is_kept_and_does_not_block_tuning(count, folds, balanced):
    rows = mixed_rows(count)
    rows[1][-1] = rows[2][-1] = "pair"
    run = tune(examples_of(rows), Settings(balanced=balanced), grid=SMALL)
    assert run.model.classes == ("a", "b", "pair")
    assert len(run.validation.rows) == (count if count <= 1_000 else count // folds)
    assert len(run.validation.fold_accuracies) == (folds if count <= 1_000 else 1)
    assert any("Class pair has only 2 rows" in str(note) for note in run.notes)


def test_tuning_needs_two_classes_with_rows_to_spare():
    header, *body = mixed_rows(40)
    rows = [[*row[:-1], "pair" if place < 2 else "rest"] for place, row in enumerate(body)]
    with pytest.raises(InputError, match="Class pair has only 2 rows"):
        tune(examples_of([header, *rows]))


def test_callbacks_run_on_the_calling_thread_and_progress_only_rises():
    fractions, threads = [], set()

    def hear(value):
        threads.add(threading.get_ident())
        fractions.extend([] if isinstance(value, Cell) else [value])

    tune(examples_of(mixed_rows()), grid=SMALL, progress=hear, on_cell=hear)
    assert threads == {threading.get_ident()}
    assert fractions == sorted(fractions)
    assert fractions[-1] == pytest.approx(1)


def test_cancelling_stops_the_running_jobs_and_starts_no_more():
    started, ended = [], threading.Semaphore(0)

    def endless(progress):
        started.append(1)
        try:
            while True:
                progress(0.0)
                time.sleep(0.001)
        finally:
            ended.release()

    def cancel_once_started():
        if started:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(fan_out([endless] * 1000, cancel_once_started, threads=2))
    assert all(ended.acquire(timeout=30) for _ in started)
    assert len(started) < 1000


def test_every_thread_gets_a_job():
    meeting = threading.Barrier(3, timeout=10)
    outcomes = fan_out([lambda _progress: meeting.wait()] * 3, lambda: None, threads=3)
    assert sorted(arrival for _, arrival in outcomes) == [0, 1, 2]


def test_an_error_in_a_job_reaches_the_caller():
    def refuse(_progress):
        raise InputError("workbench.two_columns")

    with pytest.raises(InputError, match="two different"):
        list(fan_out([refuse] * 3, lambda: None, threads=2))


def test_the_slow_sharp_kernels_wait_until_the_ridge_has_been_tried():
    grid = grid_for(examples_of(mixed_rows()), Settings())
    order = [(strip.Cs[0], strip.value) for strip in search._strips(grid, together=False)]
    assert sorted(order) == sorted(grid.points)
    assert {value for _, value in order[:24]} == set(grid.values[:5])

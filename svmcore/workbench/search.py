"""Cross-validating every point of a grid, on one or more sets of rows at once."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from svmcore.arrays import Indices
from svmcore.errors import InputError
from svmcore.threads import Progress, core_count, ignore
from svmcore.workbench.examples import Examples
from svmcore.workbench.fan_out import fan_out
from svmcore.workbench.grid import Cell, Grid
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.model import Prepared, balanced_weights
from svmcore.workbench.one_against_one import Trial, predict_along_C
from svmcore.workbench.settings import Settings
from svmcore.workbench.splits import Split, stratified_folds

# Up to here all the Cs share one kernel matrix, and each core takes a job. Beyond, a job takes one
# C, so cells keep coming, and it fills the cores by itself: more at once would only add memory.
_ROWS_TO_SHARE_A_MATRIX = 6_000


class _OutOfTime(Exception):
    pass


@dataclass(frozen=True)
class _Strip:
    """Points of the grid that are solved together: ascending Cs at one gamma or degree."""

    Cs: tuple[float, ...]
    value: float | None


def search(
    examples: Examples,
    settings: Settings,
    grid: Grid,
    row_sets: Sequence[Indices],
    budget: float | None = None,
    progress: Progress = ignore,
    on_cell: Callable[[Cell], None] = ignore,
) -> list[list[Cell]]:
    """The cells of each set of rows. `on_cell` hears those of the first, as they are finished.

    When `budget` seconds have passed the search ends, with the same cells finished for every set.
    """
    y = examples.y
    folds = [
        [split.within(rows) for split in stratified_folds(y[rows], settings.folds, settings.seed)]
        for rows in row_sets
    ]
    splits = [split for group in folds for split in group]
    is_small = len(examples) <= _ROWS_TO_SHARE_A_MATRIX
    strips, threads = _strips(grid, together=is_small), core_count() if is_small else 1
    jobs = [
        partial(_try, examples.inputs, y, split, at, strip.Cs)
        for strip in strips
        for at in [grid.settings_at(settings, strip.Cs[0], strip.value)]
        for split in splits
    ]
    deadline = time.monotonic() + (budget or math.inf)
    finished = 0

    def pulse() -> None:
        left = deadline - time.monotonic()
        if left <= 0:
            raise _OutOfTime
        progress(max(finished / len(jobs), 1 - left / budget if budget else 0))

    cells: list[list[Cell]] = [[] for _ in row_sets]
    pending: dict[_Strip, dict[Split, list[Trial]]] = defaultdict(dict)
    with suppress(_OutOfTime), closing(fan_out(jobs, pulse, threads)) as outcomes:
        for position, trials in outcomes:
            finished += 1
            strip = strips[position // len(splits)]
            pending[strip][splits[position % len(splits)]] = trials
            if len(pending[strip]) == len(splits):
                results = pending.pop(strip)
                for found, group in zip(cells, folds, strict=True):
                    found += _cells(strip, {s: results[s] for s in group}, y, settings.balanced)
                for cell in cells[0][-len(strip.Cs) :]:
                    on_cell(cell)
    if not cells[0]:
        raise InputError("workbench.budget_too_short", seconds=float(budget or 0))
    return [sorted(found, key=lambda cell: (cell.value or 0, cell.C)) for found in cells]


def _strips(grid: Grid, together: bool) -> list[_Strip]:
    """The likeliest and cheapest first, so that a short budget is well spent."""
    Cs = sorted(set(grid.Cs))

    def remoteness(point: tuple[float, float | None]) -> float:
        above_middle = grid.values.index(point[1]) - (len(grid.values) - 1) / 2
        # Good scores lie on a ridge, where a smoother kernel takes a larger C. A sharp kernel
        # makes every row a support vector, which is ten times as slow and seldom wins.
        ridge = 1.25 + max(0, -above_middle)
        return max(2.5 * above_middle, -0.75 * above_middle) + abs(Cs.index(point[0]) - ridge)

    points = sorted(dict.fromkeys(grid.points), key=remoteness)
    if not together:
        return [_Strip((C,), value) for C, value in points]
    values = dict.fromkeys(value for _, value in points)
    return [_Strip(tuple(C for C in Cs if (C, value) in points), value) for value in values]


def _try(
    inputs: Inputs,
    y: Indices,
    split: Split,
    settings: Settings,
    Cs: tuple[float, ...],
    progress: Progress,
) -> list[Trial]:
    labels = y[split.training]
    prepared = Prepared.of(inputs.take(split.training), labels, settings)
    held_out = prepared.preparation.apply(inputs.take(split.held_out))
    return predict_along_C(
        prepared.X, labels, prepared.kernel, Cs, held_out, prepared.weights, progress=progress
    )


def _cells(
    strip: _Strip, results: dict[Split, list[Trial]], y: Indices, balanced: bool
) -> list[Cell]:
    truth = np.concatenate([y[split.held_out] for split in results])
    # The share of right answers, with balanced weights, is the balanced accuracy.
    weights = balanced_weights(truth) if balanced else None
    cells = []
    for C, trials in zip(strip.Cs, zip(*results.values(), strict=True), strict=True):
        right = np.concatenate([trial.predicted for trial in trials]) == truth
        # Rounding keeps equal scores equal, whatever order they were summed in.
        score = round(float(np.average(right, weights=weights)), 12)
        cells.append(Cell(C, strip.value, score, all(trial.converged for trial in trials)))
    return cells

"""Choosing C and gamma or the degree, and scoring that choice on rows that took no part in it."""

import math
from collections import Counter
from collections.abc import Callable

import numpy as np

from svmcore.errors import InputError
from svmcore.tables import Table
from svmcore.text import Message
from svmcore.threads import Progress, ignore
from svmcore.workbench.examples import Examples
from svmcore.workbench.grid import Cell, Grid, Tuning, best_of, grid_for
from svmcore.workbench.search import search
from svmcore.workbench.settings import Settings
from svmcore.workbench.splits import stratified_folds
from svmcore.workbench.training import Fold, Run, check_test, complete_run

# In a smaller file one held-out fold is too few rows to trust, and nesting costs little.
MOST_ROWS_TO_NEST = 1_000

_FEWEST_IN_A_CLASS = 3  # one row to hold out, and two to cross-validate on
_SEARCH_SHARE = 0.9  # of the progress bar


def tune(
    examples: Examples,
    settings: Settings = Settings(),  # noqa: B008 (frozen)
    test: Table | None = None,
    *,
    grid: Grid | None = None,
    budget: float | None = None,
    progress: Progress | None = None,
    on_cell: Callable[[Cell], None] | None = None,
) -> Run:
    """Search the grid for at most `budget` seconds, then fit the best point on all the rows.

    A small file is scored by nested cross-validation: the whole search is repeated inside each
    fold. A larger one keeps one fold out of the search, and is scored on that.
    """
    _check(examples, budget)
    check_test(examples, test)
    report = progress or ignore
    grid = grid or grid_for(examples, settings)
    splits = stratified_folds(examples.y, settings.folds, settings.seed)
    if len(examples) <= MOST_ROWS_TO_NEST:
        row_sets = [np.arange(len(examples)), *(split.training for split in splits)]
        method = Message("workbench.method.nested", folds=len(splits))
    else:
        splits = splits[:1]
        row_sets = [splits[0].training]
        method = Message("workbench.method.held_out", rows=len(splits[0].held_out))

    def searching(done: float) -> None:
        report(_SEARCH_SHARE * done)

    def finishing(done: float) -> None:
        report(_SEARCH_SHARE + (1 - _SEARCH_SHARE) * done)

    found = search(examples, settings, grid, row_sets, budget, searching, on_cell or ignore)
    winners = [best_of(cells) for cells in found]
    chosen = [grid.settings_at(settings, cell.C, cell.value) for cell in winners]
    folds = list(map(Fold, splits, chosen[-len(splits) :]))
    tuning = Tuning(
        grid, tuple(found[0]), winners[0], "balanced_accuracy" if settings.balanced else "accuracy"
    )
    return complete_run(examples, chosen[0], folds, method, test, tuning, finishing)


def _check(examples: Examples, budget: float | None) -> None:
    if budget is not None and not 0 < budget < math.inf:
        raise InputError("workbench.bad_budget", value=repr(budget))
    name, rows = Counter(examples.counts).most_common(2)[1]
    if rows < _FEWEST_IN_A_CLASS:
        raise InputError(
            "workbench.too_few_to_tune", name=name, rows=rows, fewest=_FEWEST_IN_A_CLASS
        )

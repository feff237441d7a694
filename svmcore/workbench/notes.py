"""What a careful reader should know about a fitted model."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from svmcore.errors import TooCloseToDecide
from svmcore.problem import Problem
from svmcore.solvers import solve
from svmcore.tables.names import some
from svmcore.text import Message
from svmcore.workbench.evaluation import Evaluation
from svmcore.workbench.examples import Examples
from svmcore.workbench.leaks import leaks_in
from svmcore.workbench.model import Model, Prepared, balanced_weights
from svmcore.workbench.settings import Settings
from svmcore.workbench.splits import fold_count

_MOST_ROWS_TO_TEST_UNIQUENESS = 100  # it takes an exact solve


def notes_on(
    examples: Examples, model: Model, validation: Evaluation, fold_gaps: Sequence[float]
) -> Iterator[Message]:
    """`fold_gaps` are the KKT gaps of the folds in which the solver stopped short."""
    classes, machine = model.classes, model.machine
    if len(classes) == 2:
        yield Message("workbench.signs", negative=classes[0], positive=classes[1])
    else:
        yield Message("workbench.votes", classes=len(classes))
    yield from leaks_in(examples)
    yield from _small_classes(examples, model.settings, validation)
    if not machine.converged:
        yield Message("solvers.not_converged", gap=machine.gap, tol=machine.tol)
    if fold_gaps:
        yield Message("workbench.folds_not_converged", count=len(fold_gaps), gap=max(fold_gaps))
    if machine.converged and len(classes) == 2:
        if _has_no_free_vector(examples, model):
            yield Message("workbench.midpoint")
        if _has_another_alpha(examples, model):
            yield Message("workbench.alpha_not_unique")


def _small_classes(
    examples: Examples, settings: Settings, validation: Evaluation
) -> Iterator[Message]:
    name, rows = min(examples.counts.items(), key=lambda item: item[1])
    wanted, folds = settings.folds, fold_count(examples.y, settings.folds)
    if folds < wanted:
        yield Message("workbench.fewer_folds", name=name, rows=rows, folds=folds, wanted=wanted)
    elif rows < wanted:
        yield Message("workbench.rare_class", name=name, rows=rows)
    never = [score.name for score in validation.by_class if score.rows and score.precision is None]
    if never and not settings.balanced:
        yield Message("workbench.never_predicted", names=some(never))


def _has_no_free_vector(examples: Examples, model: Model) -> bool:
    settings, machine = model.settings, model.machine
    weights = balanced_weights(examples.y)[machine.support] if settings.balanced else 1.0
    return np.allclose(np.abs(machine.coefficients(0)) / weights, settings.C, rtol=1e-9, atol=0)


def _has_another_alpha(examples: Examples, model: Model) -> bool:
    if len(examples) <= _MOST_ROWS_TO_TEST_UNIQUENESS:
        prepared = Prepared.of(examples.inputs, examples.y, model.settings)
        signs = 2 * examples.y - 1
        problem = Problem(prepared.X, signs, prepared.kernel, model.settings.C, prepared.weights)
        with suppress(TooCloseToDecide):
            return not solve(problem).alpha_is_unique
    return False

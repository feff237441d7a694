"""One run: fit a model on all the rows, and judge it on rows that it did not see."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from svmcore.arrays import Indices
from svmcore.errors import InputError
from svmcore.tables import Table
from svmcore.text import Message
from svmcore.threads import Progress, Pulse, ignore, share_out
from svmcore.workbench.evaluation import Evaluation
from svmcore.workbench.examples import Examples
from svmcore.workbench.grid import Tuning
from svmcore.workbench.model import Model, fit_model
from svmcore.workbench.notes import notes_on
from svmcore.workbench.scoring import score_table
from svmcore.workbench.settings import Settings
from svmcore.workbench.splits import Split, stratified_folds


@dataclass(frozen=True, eq=False)
class Fold:
    """A split, and the settings to try on it."""

    split: Split
    settings: Settings


@dataclass(frozen=True, eq=False)
class Run:
    examples: Examples
    model: Model
    folds: tuple[Fold, ...]
    validation: Evaluation
    test: Evaluation | None
    tuning: Tuning | None
    notes: tuple[Message, ...]

    @property
    def settings(self) -> Settings:
        return self.model.settings

    @property
    def support(self) -> Indices:
        """The rows that are support vectors."""
        return self.model.machine.support


def train(
    examples: Examples,
    settings: Settings = Settings(),  # noqa: B008 (frozen)
    test: Table | None = None,
    progress: Progress | None = None,
) -> Run:
    """`test` is a second table, read with `read_like(data, examples.schema)`."""
    check_test(examples, test)
    folds = _folds(examples, settings)
    method = Message("workbench.method.folds", folds=len(folds))
    return complete_run(examples, settings, folds, method, test, None, progress or ignore)


def model_without(run: Run, row: int, progress: Progress = ignore) -> Model:
    """The model that judged this row unseen, fitted again. Its `support` counts among all rows.

    Tuning may have held out one fold only. The other rows are judged as `train` would judge them.
    """
    folds = (*run.folds, *_folds(run.examples, run.settings))
    fold = next(fold for fold in folds if row in fold.split.held_out)
    model = fit_model(run.examples, fold.settings, fold.split.training, progress)
    support = fold.split.training[model.machine.support]
    return replace(model, machine=replace(model.machine, support=support))


def _folds(examples: Examples, settings: Settings) -> list[Fold]:
    splits = stratified_folds(examples.y, settings.folds, settings.seed)
    return [Fold(split, settings) for split in splits]


def check_test(examples: Examples, test: Table | None) -> None:
    """Refuse a test file without answers before any time is spent."""
    label = examples.roles.label
    if test is not None and (label not in test.names or test.column(label).missing.all()):
        raise InputError("workbench.test_unlabelled", column=label)


def complete_run(
    examples: Examples,
    settings: Settings,
    folds: Sequence[Fold],
    method: Message,
    test: Table | None,
    tuning: Tuning | None,
    progress: Progress,
) -> Run:
    """Fit the final model with `settings`, and one model for each fold to judge it by."""
    done = [0.0] * (len(folds) + 1)
    unfinished_gaps: list[float] = []

    def work(job: int, pulse: Pulse) -> Model | Evaluation:
        def report(fraction: float) -> None:
            done[job] = fraction
            pulse()

        if job == 0:
            return fit_model(examples, settings, progress=report)
        fold = folds[job - 1]
        model = fit_model(examples, fold.settings, fold.split.training, report)
        if not model.machine.converged:
            unfinished_gaps.append(model.machine.gap)
        rows = fold.split.held_out
        verdicts = model.judge(examples.inputs.take(rows), pulse)
        return Evaluation.of(method, model, verdicts, rows, examples.y[rows])

    def pulse() -> None:
        progress(sum(done) / len(done))

    jobs = range(len(done))
    # A hard margin may not exist. The final model goes first, so the same rows are always named.
    stages = (jobs[:1], jobs[1:]) if math.isinf(settings.C) else (jobs,)
    results = [result for stage in stages for result in share_out(work, stage, pulse)]
    [model] = [result for result in results if isinstance(result, Model)]
    evaluations = [result for result in results if isinstance(result, Evaluation)]

    validation = Evaluation.pooled(evaluations, model.majority)
    scored = None if test is None else score_table(model, test, pulse)
    notes = list(notes_on(examples, model, validation, unfinished_gaps))
    if tuning is not None:
        notes += tuning.notes
    if scored is not None:
        notes += [Message("workbench.in_test_file", note=note) for note in scored.notes]
    progress(1.0)
    on_test = None if scored is None else scored.evaluation
    return Run(examples, model, tuple(folds), validation, on_test, tuning, tuple(notes))

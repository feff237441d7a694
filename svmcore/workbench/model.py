"""A fitted model: the preparation and the machine, with the names that tie them to a file."""

from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.errors import InputError, NotSeparable
from svmcore.kernels import Kernel, kernel_named
from svmcore.tables import Schema, Table
from svmcore.threads import Progress, Pulse, ignore
from svmcore.workbench.examples import Examples
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.machine import Machine
from svmcore.workbench.one_against_one import fit_machine, scale_gamma
from svmcore.workbench.preparation import Preparation
from svmcore.workbench.settings import Settings

_ENTRIES_AT_A_TIME = 1 << 22
_KERNEL_VALUES_AT_A_TIME = 1 << 26


@dataclass(frozen=True, eq=False)
class Verdicts:
    """For each row: the class chosen, and how each class fared in its worst pairwise contest.

    With two classes, column 1 of `standings` is f(x) and column 0 is -f(x).
    """

    predicted: Indices
    standings: Floats


@dataclass(frozen=True, eq=False)
class Model:
    """`majority` is the commonest class among the training rows: the guess to beat."""

    schema: Schema
    classes: tuple[str, ...]
    majority: int
    settings: Settings
    preparation: Preparation
    machine: Machine

    def predict(self, table: Table) -> Indices:
        """A code into `classes` for each row of a table that was read like the training file."""
        return self.judge(Inputs.of(table, self.schema)).predicted

    def judge(self, inputs: Inputs, pulse: Pulse = ignore) -> Verdicts:
        """Rows go through in batches, which bounds the memory and lets `pulse` cancel."""
        widest = max(self.preparation.width, len(self.machine.pairs))
        batch = min(
            _ENTRIES_AT_A_TIME // widest,
            _KERNEL_VALUES_AT_A_TIME // max(1, len(self.machine.vectors)),
        )
        predicted = np.empty(len(inputs), dtype=np.intp)
        standings = np.empty((len(inputs), len(self.classes)))
        for rows in np.array_split(np.arange(len(inputs)), len(inputs) // max(2, batch) + 1):
            pulse()
            X = self.preparation.apply(inputs.take(rows))
            scores = self.machine.pair_scores(X)
            standings[rows] = found = self._standings(scores)
            predicted[rows] = found.argmax(axis=1)
            # Where no class won all its contests, the machine's tie rule decides.
            if (contested := found.max(axis=1) <= 0).any():
                predicted[rows[contested]] = self.machine.predict(X[contested])
        return Verdicts(predicted, standings)

    def _standings(self, scores: Floats) -> Floats:
        standings = np.full((len(self.classes), len(scores)), np.inf)
        for (negative, positive), score in zip(self.machine.pairs, scores.T, strict=True):
            np.minimum(standings[negative], -score, out=standings[negative])
            np.minimum(standings[positive], score, out=standings[positive])
        return standings.T


@dataclass(frozen=True, eq=False)
class Prepared:
    """Training rows as the solvers take them. Nothing here has seen any other row."""

    preparation: Preparation
    X: Floats
    kernel: Kernel
    weights: Floats | None

    @classmethod
    def of(cls, inputs: Inputs, y: Indices, settings: Settings) -> "Prepared":
        preparation = Preparation.learn(inputs, settings.scale)
        if preparation.width == 0:
            raise InputError("workbench.nothing_to_learn", columns=inputs.categorical)
        X = preparation.apply(inputs)
        gamma = 1.0 if settings.kernel == "linear" else settings.gamma or scale_gamma(X)
        kernel = kernel_named(settings.kernel, gamma, settings.degree, settings.coef0)
        return cls(preparation, X, kernel, balanced_weights(y) if settings.balanced else None)


def balanced_weights(y: Indices) -> Floats:
    """Weights that average 1 and give every class the same total."""
    counts = np.bincount(y)
    weights: Floats = len(y) / (len(counts) * counts[y])
    return weights


def fit_model(
    examples: Examples, settings: Settings, rows: Indices | None = None, progress: Progress = ignore
) -> Model:
    """Learn from `rows`, or from all. `machine.support` counts among the rows learnt from."""
    inputs, y, row_numbers = examples.inputs, examples.y, examples.table.row_numbers
    if rows is not None:
        inputs, y, row_numbers = inputs.take(rows), y[rows], row_numbers[rows]
    prepared = Prepared.of(inputs, y, settings)
    try:
        machine = fit_machine(
            prepared.X, y, prepared.kernel, settings.C, prepared.weights, progress=progress
        )
    except NotSeparable as error:
        raise _in_file_rows(error, row_numbers) from None
    majority = int(np.bincount(y).argmax())
    return Model(
        examples.schema, examples.classes, majority, settings, prepared.preparation, machine
    )


def _in_file_rows(error: NotSeparable, row_numbers: Indices) -> NotSeparable:
    """The solver counts only the rows it was given; people count the rows of their file."""
    named = sorted(row_numbers[error.witness.rows].tolist())
    return NotSeparable(
        error.witness, error.message.key, rows=named, first=named[0], second=named[-1]
    )

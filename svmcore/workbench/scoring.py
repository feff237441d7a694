"""Predictions for a second file, with an account of what the model did not recognise."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmcore import limits
from svmcore.tables import Table, read_labels
from svmcore.text import Message
from svmcore.threads import Pulse, ignore
from svmcore.workbench.evaluation import Evaluation
from svmcore.workbench.examples import filled_cells
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.model import Model, Verdicts
from svmcore.workbench.spreadsheet import spreadsheet_csv


@dataclass(frozen=True, eq=False)
class Scored:
    """`evaluation` is there if the file has labels of its own."""

    table: Table
    predicted: tuple[str, ...]
    notes: tuple[Message, ...]
    evaluation: Evaluation | None

    @property
    def heading(self) -> str:
        """The heading of the added column, which none of the file's own columns has."""
        taken = {column.heading.strip().casefold() for column in self.table.cells}
        headings = (f"prediction_{n}" if n > 1 else "prediction" for n in range(1, len(taken) + 2))
        return next(heading for heading in headings if heading not in taken)

    def to_csv(self) -> bytes:
        """The file's own columns as they were written, then the prediction."""
        reading = self.table.reading
        # Where people write decimal commas, Excel expects semicolons.
        separator = ";" if reading.separator == ";" or reading.decimal == "," else ","
        headings = [*(column.heading for column in self.table.cells), self.heading]
        columns = [*(column.cells for column in self.table.cells), self.predicted]
        return spreadsheet_csv(headings, columns, separator)


def score_table(model: Model, table: Table, pulse: Pulse = ignore) -> Scored:
    """`table` comes from `read_like(data, model.schema)`."""
    schema = model.schema
    inputs = Inputs.of(table, schema)
    verdicts = model.judge(inputs, pulse)
    notes = [
        *table.receipt,
        *filled_cells(table, schema.numeric, schema.categorical),
        *_unseen_categories(model, inputs),
    ]
    evaluation = None
    if schema.label in table.names:
        evaluation, remarks = _against_labels(model, table, verdicts)
        notes += remarks
    predicted = tuple(np.array(model.classes, dtype=object)[verdicts.predicted])
    return Scored(table, predicted, tuple(notes), evaluation)


def _against_labels(
    model: Model, table: Table, verdicts: Verdicts
) -> tuple[Evaluation | None, list[Message]]:
    labels = read_labels(table, model.schema.label)
    rows = np.flatnonzero(labels.codes >= 0)
    new = [name for name in labels.classes if name not in model.classes]
    if len(new) > limits.CLASSES:
        return None, [Message("workbench.other_labels", column=labels.column, count=len(new))]
    if not rows.size:
        return None, []
    notes = []
    if len(rows) < table.rows:
        notes.append(Message("workbench.unlabelled", count=table.rows - len(rows)))
    if new:
        notes.append(Message("workbench.unseen_classes", names=first_few(new)))
    classes = [*model.classes, *new]
    truth = np.array([classes.index(name) for name in labels.classes])[labels.codes[rows]]
    labelled = Verdicts(verdicts.predicted[rows], verdicts.standings[rows])
    method = Message("workbench.method.test", rows=len(rows))
    return Evaluation.of(method, model, labelled, rows, truth, new), notes


def _unseen_categories(model: Model, inputs: Inputs) -> list[Message]:
    notes = []
    for name, levels, codes, encoding in zip(
        inputs.categorical, inputs.levels, inputs.codes.T, model.preparation.encodings, strict=True
    ):
        known = set(encoding.categories)
        counts = np.bincount(codes[codes >= 0], minlength=len(levels))
        if unseen := [code for code in np.flatnonzero(counts) if levels[code] not in known]:
            names = first_few([levels[code] for code in unseen])
            rows = int(counts[unseen].sum())
            notes.append(
                Message("workbench.unseen_categories", column=name, names=names, rows=rows)
            )
    return notes


def first_few(names: Sequence[str], most: int = 5) -> list[str | Message]:
    rest = len(names) - most
    return [*names[:most], *([Message("workbench.more", count=rest)] if rest > 0 else [])]

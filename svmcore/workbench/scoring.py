"""Predictions for a second file, with an account of what the model did not recognise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from svmcore import limits
from svmcore.tables import Table, read_labels
from svmcore.tables.names import match_categories, some
from svmcore.text import Message
from svmcore.threads import Pulse, ignore
from svmcore.workbench.evaluation import Evaluation
from svmcore.workbench.examples import filled_cells
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.model import Model, Verdicts
from svmcore.workbench.spreadsheet import spreadsheet_csv

_MOST_NAMED = 5
_FEWEST_TO_COMPARE = 5
_FAR = 3  # spreads of the training rows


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
        *_notes_on_categories(model, inputs),
        *_shifted_columns(model, inputs),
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
    places = np.array(match_categories(labels.classes, model.classes))
    new = [name for name, place in zip(labels.classes, places, strict=True) if place < 0]
    if len(new) > limits.CLASSES:
        return None, [Message("workbench.other_labels", column=labels.column, count=len(new))]
    if not rows.size:
        return None, []
    notes = _other_spellings(labels.column, labels.classes, model.classes)
    if len(rows) < table.rows:
        notes.append(Message("workbench.unlabelled", count=table.rows - len(rows)))
    if new:
        notes.append(Message("workbench.unseen_classes", names=some(new, _MOST_NAMED)))
    places[places < 0] = len(model.classes) + np.arange(len(new))
    truth = places[labels.codes[rows]]
    labelled = Verdicts(verdicts.predicted[rows], verdicts.standings[rows])
    method = Message("workbench.method.test", rows=len(rows))
    return Evaluation.of(method, model, labelled, rows, truth, new), notes


def _notes_on_categories(model: Model, inputs: Inputs) -> Iterator[Message]:
    for name, levels, codes, encoding in zip(
        inputs.categorical, inputs.levels, inputs.codes.T, model.preparation.encodings, strict=True
    ):
        yield from _other_spellings(name, levels, encoding.categories)
        is_new = np.array(match_categories(levels, encoding.categories)) < 0
        counts = np.bincount(codes[codes >= 0], minlength=len(levels)) * is_new
        if counts.any():
            names = some([levels[code] for code in np.flatnonzero(counts)], _MOST_NAMED)
            rows = int(counts.sum())
            yield Message("workbench.unseen_categories", column=name, names=names, rows=rows)


def _shifted_columns(model: Model, inputs: Inputs) -> Iterator[Message]:
    if model.settings.scale == "none":  # no spread was learnt
        return
    for name, values, scaling in zip(
        inputs.numeric, inputs.numbers.T, model.preparation.scalings, strict=True
    ):
        if len(present := values[~np.isnan(values)]) >= _FEWEST_TO_COMPARE:
            median = float(np.median(present))
            if abs(median - scaling.fill) > _FAR * scaling.spread:
                yield Message("workbench.shifted", column=name, now=median, was=scaling.fill)


def _other_spellings(column: str, found: Sequence[str], known: Sequence[str]) -> list[Message]:
    """A note of the categories that this file spells otherwise than the training file did."""
    respelled = [
        Message("workbench.counts_as", other=spelling, usual=known[place])
        for spelling, place in zip(found, match_categories(found, known), strict=True)
        if place >= 0 and spelling != known[place]
    ]
    note = Message("workbench.respelled", column=column, pairs=some(respelled, _MOST_NAMED))
    return [note] if respelled else []

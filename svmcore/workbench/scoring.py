"""Predictions for a second file, with an account of what the model did not recognise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
import pyarrow as pa

from svmcore import limits
from svmcore.arrays import Floats
from svmcore.tables import Table, Written, read_labels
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
    """`margins` are y f(x) for the predicted class, in its closest contest.

    `evaluation` is there if the file has labels of its own.
    """

    table: Table
    predicted: tuple[str, ...]
    margins: Floats
    notes: tuple[Message, ...]
    evaluation: Evaluation | None

    def added_columns(self, margins: bool = False) -> list[Written]:
        added = {"prediction": self.predicted}
        if margins:
            mark = self.table.reading.decimal
            added["margin"] = tuple(f"{margin:.4f}".replace(".", mark) for margin in self.margins)
        return [Written(self._unused(name), pa.array(cells)) for name, cells in added.items()]

    def to_csv(self, margins: bool = False) -> bytes:
        """The file's own columns as they were written, then the prediction."""
        reading = self.table.reading
        # Where people write decimal commas, Excel expects semicolons.
        separator = ";" if reading.separator == ";" or reading.decimal == "," else ","
        columns = [*self.table.cells, *self.added_columns(margins)]
        return spreadsheet_csv([c.heading for c in columns], [c.cells for c in columns], separator)

    def _unused(self, heading: str) -> str:
        taken = {column.heading.strip().casefold() for column in self.table.cells}
        numbered = (f"{heading}_{copy}" for copy in count(2))
        return next(name for name in chain([heading], numbered) if name not in taken)


def score_table(model: Model, table: Table, pulse: Pulse = ignore) -> Scored:
    """`table` comes from `read_like(data, model.schema)`."""
    schema = model.schema
    inputs = Inputs.of(table, schema)
    verdicts = model.judge(inputs, pulse)
    notes = [
        *table.receipt,
        *_notes_on_gaps(model, table),
        *_notes_on_categories(model, inputs),
        *_shifted_columns(model, inputs),
    ]
    evaluation = None
    if schema.label in table.names:
        evaluation, remarks = _against_labels(model, table, verdicts)
        notes += remarks
    predicted = tuple(np.array(model.classes, dtype=object)[verdicts.predicted])
    margins = verdicts.standings[np.arange(table.rows), verdicts.predicted]
    return Scored(table, predicted, margins, tuple(notes), evaluation)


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


def _notes_on_gaps(model: Model, table: Table) -> Iterator[Message]:
    schema = model.schema
    encodings = zip(schema.categorical, model.preparation.encodings, strict=True)
    left_blank = [name for name, encoding in encodings if encoding.fill is None]
    for name in schema.kinds:
        if table.rows >= _FEWEST_TO_COMPARE and table.column(name).missing.all():
            yield Message("workbench.empty_column", column=name)
        else:
            yield from filled_cells(table, [name], left_blank)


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
        Message("tables.counts_as", other=spelling, usual=known[place])
        for spelling, place in zip(found, match_categories(found, known), strict=True)
        if place >= 0 and spelling != known[place]
    ]
    note = Message("workbench.respelled", column=column, pairs=some(respelled, _MOST_NAMED))
    return [note] if respelled else []

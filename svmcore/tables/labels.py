"""The label column's classes, and whether a model can learn them."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from svmcore import limits
from svmcore.errors import InputError
from svmcore.tables.columns import read_text
from svmcore.tables.names import numbered, shorten, some
from svmcore.tables.numbers import parse_plain, plain_spelling
from svmcore.tables.table import Table, TextColumn
from svmcore.text import Message

MOST_GRADES = 20
_LARGEST_STRAY_SHARE = 0.01


@dataclass(frozen=True, eq=False)
class Labels:
    """`codes` index `classes`, or are -1 for a row without a label. Of two, the later is +1."""

    column: str
    classes: tuple[str, ...]
    codes: NDArray[np.intp]
    receipt: tuple[Message, ...]

    @property
    def counts(self) -> dict[str, int]:
        counts = np.bincount(self.codes[self.codes >= 0], minlength=len(self.classes))
        return dict(zip(self.classes, counts.tolist(), strict=True))


def read_labels(table: Table, name: str) -> Labels:
    """The classes in a column: numbers in their order, then words in theirs."""
    column = table.column(name)
    # From the cells as written: in 1, 2, "other" the word is a class and no odd cell.
    text = column if isinstance(column, TextColumn) else read_text(name, column.written)[0]
    numbers = _as_numbers(text, table.reading.decimal)
    keys = [
        (1, 0.0, level) if np.isnan(number) else (0, number, plain_spelling(number))
        for level, number in zip(text.levels, numbers.tolist(), strict=True)
    ]
    occurs = np.bincount(text.codes + 1, minlength=len(keys) + 1)[1:] > 0
    ordered = sorted({key for key, is_used in zip(keys, occurs, strict=True) if is_used})
    position = {key: index for index, key in enumerate(ordered)}
    codes = np.array([*(position.get(key, -1) for key in keys), -1])[text.codes]

    unlabelled = table.row_numbers[codes < 0].tolist()
    note = Message(
        "tables.receipt.unlabelled_rows", column=column.name, rows=numbered("row", unlabelled)
    )
    classes = tuple(spelling for *_, spelling in ordered)
    return Labels(column.name, classes, codes, (note,) if unlabelled else ())


def _as_numbers(text: TextColumn, decimal: str) -> NDArray[np.float64]:
    """Each level's value, or NaN for a word. "3G" and "4G" are words here."""
    levels = pa.array([level.replace("−", "-") for level in text.levels], pa.string())
    if (numbers := parse_plain(levels, decimal) or parse_plain(levels, ".")) is not None:
        return numbers.values
    if len(levels) > limits.CLASSES:
        return np.full(len(levels), np.nan)
    each = (parse_plain(levels.take([index]), decimal) for index in range(len(levels)))
    return np.array([np.nan if one is None else one.values[0] for one in each])


def without_strays(labels: Labels, table: Table) -> Labels:
    """In a large file, a few classes of one row are slips: leave them out, and say so."""
    counts = np.array(list(labels.counts.values()))
    kept, strays = np.flatnonzero(counts > 1), np.flatnonzero(counts == 1)
    few = _LARGEST_STRAY_SHARE * counts.sum()
    if len(kept) < 2 or not 0 < len(strays) <= few or _is_scattered(labels):
        return labels
    cells = [
        Message("tables.cell", text=shorten(labels.classes[code]), row=table.row_numbers[row])
        for row in np.flatnonzero(np.isin(labels.codes, strays))
        for code in [labels.codes[row]]
    ]
    note = Message("tables.receipt.stray_labels", column=labels.column, cells=some(cells))
    recoded = np.full(len(counts) + 1, -1)
    recoded[kept] = range(len(kept))
    classes = tuple(labels.classes[code] for code in kept)
    return Labels(labels.column, classes, recoded[labels.codes], (*labels.receipt, note))


def check_labels(labels: Labels) -> None:
    """Refuse labels on which no model can be trained and then honestly judged."""
    column, counts = labels.column, labels.counts
    if not counts:
        raise InputError("tables.no_labels", column=column)
    if len(counts) == 1:
        raise InputError("tables.one_class", column=column, value=labels.classes[0])
    rows = sum(counts.values())
    alone = [name for name, count in counts.items() if count == 1]
    if (len(counts) > 2 and len(alone) > len(counts) / 2) or _is_scattered(labels):
        raise InputError("tables.measurement", column=column, count=len(counts), rows=rows)
    if len(counts) > limits.CLASSES:
        raise InputError(
            "tables.too_many_classes", column=column, count=len(counts), limit=limits.CLASSES
        )
    if alone:
        raise InputError("tables.tiny_class", column=column, classes=some(alone))


def _is_scattered(labels: Labels) -> bool:
    counts = list(labels.counts.values())
    return len(counts) > MOST_GRADES and counts.count(1) > len(counts) / 10

"""Signs that a file lets the answers into the rows that judge a model."""

from collections.abc import Iterator

import numpy as np

from svmcore.tables import Column, NumberColumn
from svmcore.text import Message
from svmcore.workbench.examples import Examples

_FEWEST_ROWS = 30  # in fewer, either sign may be chance
_HARMLESS_SHARE_OF_REPEATS = 0.1
_NUMBERING = ("tables.reason.id", "tables.reason.row_number")


def leaks_in(examples: Examples) -> Iterator[Message]:
    if len(examples) < _FEWEST_ROWS:
        return
    for column in map(examples.table.column, examples.roles.features):
        if _is_label_twin(examples, column):
            yield Message("workbench.label_twin", column=column.name)
        else:
            yield from _filled_in_afterwards(examples, column)
    if (count := _copied_rows(examples)) > _HARMLESS_SHARE_OF_REPEATS * len(examples):
        yield Message("workbench.repeated_rows", count=count)


def _is_label_twin(examples: Examples, column: Column) -> bool:
    """Whether the column is the label under another name, or a finer division of it."""
    classes, distinct = len(examples.classes), column.distinct_count
    finest = len(examples) / 10 if column.kind == "text" else classes
    if not classes <= distinct <= max(classes, finest):
        return False
    present = ~column.missing
    _, codes = np.unique(examples.inputs.values(column.name)[present], return_inverse=True)
    y = examples.y[present]
    return len(np.unique(codes * classes + y)) == distinct and len(np.unique(y)) == classes


def _filled_in_afterwards(examples: Examples, column: Column) -> Iterator[Message]:
    """A reason for leaving, or the cost of a repair, is blank or zero unless that happened."""
    blank = column.missing
    if isinstance(column, NumberColumn) and column.distinct_count > 2:
        blank = blank | (column.values == 0)
    sizes = np.bincount(examples.y)
    for key, rows in (
        ("workbench.filled_for_one_class", ~blank),
        ("workbench.blank_for_one_class", blank),
    ):
        counts = np.bincount(examples.y[rows], minlength=len(sizes))
        code, count = int(counts.argmax()), counts.max()
        strays, others = counts.sum() - count, len(examples) - sizes[code]
        is_nearly_all = count >= max(_FEWEST_ROWS / 2, 0.9 * sizes[code])
        if is_nearly_all and strays <= min(0.01 * count, 0.1 * others):
            yield Message(key, column=column.name, name=examples.classes[code])
            return


def _copied_rows(examples: Examples) -> int:
    """The rows that repeat an earlier one, unless the columns are coarse enough to explain it."""
    columns = map(examples.table.column, examples.roles.numeric)
    finest = max((len(c.distinct) for c in columns if isinstance(c, NumberColumn)), default=0)
    if not 0 < finest < (1 - _HARMLESS_SHARE_OF_REPEATS) * len(examples):
        return 0
    # Two people with different names are no copies, though the model never sees the names.
    ids = {name for name, why in examples.roles.ignored.items() if why.key in _NUMBERING}
    compared = [column for column in examples.table.columns if column.name not in ids]
    rows = np.column_stack([c.values if isinstance(c, NumberColumn) else c.codes for c in compared])
    different = len(set(map(bytes, rows)))
    is_fine_grained = rows.shape[1] > 2 and finest > max(_FEWEST_ROWS, different / 10)
    return len(rows) - different if is_fine_grained else 0

"""Signs that a file lets the answers into the rows that judge a model."""

from collections.abc import Iterator

import numpy as np

from svmcore.tables import NumberColumn
from svmcore.tables.roles import count_distinct
from svmcore.text import Message
from svmcore.workbench.examples import Examples

_FEWEST_ROWS = 30  # in fewer, either sign may be chance
_HARMLESS_SHARE_OF_REPEATS = 0.1
_NUMBERING = ("tables.reason.id", "tables.reason.row_number")


def leaks_in(examples: Examples) -> Iterator[Message]:
    if len(examples) < _FEWEST_ROWS:
        return
    for name in examples.roles.features:
        if _is_label_twin(examples, name):
            yield Message("workbench.label_twin", column=name)
    if (count := _copied_rows(examples)) > _HARMLESS_SHARE_OF_REPEATS * len(examples):
        yield Message("workbench.repeated_rows", count=count)


def _is_label_twin(examples: Examples, name: str) -> bool:
    column, classes = examples.table.column(name), len(examples.classes)
    if count_distinct(column) != classes:
        return False
    present = ~column.missing
    _, codes = np.unique(examples.inputs.values(name)[present], return_inverse=True)
    y = examples.y[present]
    return len(np.unique(codes * classes + y)) == len(np.unique(y)) == classes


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

"""Telling numbers that only name a row from numbers that measure it."""

from typing import Literal

import numpy as np

from svmcore.arrays import Floats
from svmcore.tables import hints
from svmcore.tables.names import positional_name
from svmcore.tables.table import NumberColumn, Table

_FEWEST_ROWS_TO_COUNT = 10  # 1, 2, 3, 4 may as well be the x of a textbook example


def numbering_in(table: Table, column: NumberColumn) -> Literal["id", "row_number"] | None:
    if not column.is_whole:
        return None
    values, distinct = column.values[~column.missing], column.distinct_count
    is_first = column is table.columns[0]
    is_unnamed = is_first and column.name == positional_name(0)
    if hints.names_an_id(column.name) and distinct > len(values) / 2:
        return "id"
    is_index = is_unnamed and table.reading.header  # as pandas and R write it
    if distinct == table.rows and (is_index or (is_first and hints.may_name_an_id(column.name))):
        return "id"
    if table.reading.format == "libsvm" or len(values) < _FEWEST_ROWS_TO_COUNT:
        return None
    if distinct <= 0.9 * len(values):
        return None
    if _counts_rows(values, column.distinct, is_first, int(table.row_numbers[0])):
        return "row_number"
    is_issued = (
        _has_the_length_of_a_phone_number(column.distinct)
        or _is_too_crowded_to_be_measured(values, column.distinct, is_first)
        or (is_unnamed and values.min() >= 0 and np.median(values) >= 1e5 and _rising(values) > 0.7)
    )
    return "id" if is_issued else None


def _counts_rows(values: Floats, distinct: Floats, is_first: bool, first_row: int) -> bool:
    """Whether the values go up or down in ones. Rows may since have been removed or shuffled."""
    # Ages 20 to 59, one of each, are not row numbers; 1001 to 1040 in the first column are.
    if 0 <= distinct[0] <= first_row:
        return _in_ones(values) or (is_first and _in_ones(distinct))
    return bool(distinct[0] > 100 and is_first and _in_ones(values))


def _has_the_length_of_a_phone_number(distinct: Floats) -> bool:
    low, high = float(distinct[0]), float(distinct[-1])
    return low >= 1e9 and len(f"{low:.0f}") == len(f"{high:.0f}") and high < 2 * low


def _is_too_crowded_to_be_measured(values: Floats, distinct: Floats, is_first: bool) -> bool:
    """So many measurements in so narrow a range would often have been equal."""
    count, span = len(values), float(distinct[-1] - distinct[0])
    ties_expected, ties = count**2 / (2 * span), count - len(distinct)
    if count <= 100 or ties_expected <= 20 + 5 * ties:
        return False
    is_in_order = not 0.1 <= _rising(values) <= 0.9
    return is_in_order or (is_first and (2 * count > span or ties_expected > 200))


def _in_ones(values: Floats) -> bool:
    return bool((np.abs(np.diff(values)) == 1).mean() > 0.7)


def _rising(values: Floats) -> float:
    return float((np.diff(values) > 0).mean())

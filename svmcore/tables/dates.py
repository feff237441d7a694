"""Telling a column of dates or times, whether written out or stored as numbers."""

import re
from datetime import date, timedelta

import numpy as np

from svmcore.tables import hints
from svmcore.tables.table import Column, NumberColumn, TextColumn

_WRITTEN = re.compile(
    r"(\d{4}[-/.年]\d{1,2}[-/.月]\d{1,2}日?|\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}"
    r"|\d{1,2}[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9}\.? \d{1,2}, \d{4})([T ].*)?"
)
_CLOCK = re.compile(r"\d{1,2}:\d\d(:\d\d)?( ?[AaPp][Mm])?")
_MOST_SHIFTS = 24  # so few times of day are categories

_EXCEL_DAY_ZERO = date(1899, 12, 30)
_FEWEST_DAYS_TO_DOUBT = 20


def holds_dates(column: Column) -> bool:
    if isinstance(column, TextColumn):
        is_clock = len(column.levels) > _MOST_SHIFTS and _mostly(_CLOCK, column)
        return is_clock or _mostly(_WRITTEN, column)
    is_serial = hints.names_a_date(column.name) and _spans_excel_years(column, 1920, 2070)
    return is_serial or _is_year_month_day(column)


def possible_dates(column: NumberColumn) -> tuple[date, date] | None:
    """The first and last day, if only the values suggest dates: 45,300 may be a salary too."""
    if len(column.distinct) < _FEWEST_DAYS_TO_DOUBT or column.unit or not column.is_whole:
        return None
    if not _spans_excel_years(column, 2000, 2035):
        return None
    first, last = (_EXCEL_DAY_ZERO + timedelta(days) for days in column.distinct[[0, -1]])
    return first, last


def _mostly(pattern: re.Pattern[str], column: TextColumn) -> bool:
    sample = column.levels[:50]
    return sum(bool(pattern.fullmatch(level)) for level in sample) > 0.8 * len(sample)


def _spans_excel_years(column: NumberColumn, first: int, last: int) -> bool:
    low, high = ((date(year, 1, 1) - _EXCEL_DAY_ZERO).days for year in (first, last))
    return bool(low <= column.distinct[0] and column.distinct[-1] < high)


def _is_year_month_day(column: NumberColumn) -> bool:
    """As in 20240131."""
    values = column.distinct
    if not (values[0] > 1900_00_00 and values[-1] < 2100_00_00 and column.is_whole):
        return False
    months, days = np.divmod(values % 1_00_00, 100)
    return bool(np.isin(months, range(1, 13)).all() and np.isin(days, range(1, 32)).all())

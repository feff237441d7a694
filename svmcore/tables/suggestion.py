"""Which column most likely holds the classes."""

from svmcore import limits
from svmcore.tables import hints
from svmcore.tables.dates import holds_dates
from svmcore.tables.labels import MOST_GRADES
from svmcore.tables.table import Column, NumberColumn, Table

_FEW_GAPS = 0.02


def suggest_label(table: Table) -> str:
    if table.reading.format == "libsvm":
        return table.names[0]
    return table.names[max(range(len(table.columns)), key=lambda place: _promise(table, place))]


def _promise(table: Table, place: int) -> tuple[bool | int, ...]:
    """The evidence of a column's values, name and place, the weightiest first."""
    column, name = table.columns[place], table.names[place]
    is_first, is_last = place == 0, place == len(table.columns) - 1
    # A column called "class" is meant even if it holds one value; "y" may be a coordinate.
    if not _could_be_classes(column):
        return hints.names_the_label(name), False, place
    return (
        hints.names_the_label(name) or (name in ("y", "Y") and (is_first or is_last)),
        True,
        not hints.names_a_period_or_split(name),
        hints.names_a_likely_label(name),
        is_last,
        hints.names_a_possible_label(name),
        not hints.names_a_code(name),
        bool(column.missing.mean() <= _FEW_GAPS),
        column.kind == "text",
        is_first,
        -column.distinct_count,
        place,
    )


def _could_be_classes(column: Column) -> bool:
    present, distinct = int((~column.missing).sum()), column.distinct_count
    if not 2 <= distinct <= min(limits.CLASSES, max(2, present / 2)):
        return False
    if present < len(column.missing) / 2 or holds_dates(column):
        return False
    if isinstance(column, NumberColumn):
        return distinct <= (MOST_GRADES if column.is_whole else 3)
    return True

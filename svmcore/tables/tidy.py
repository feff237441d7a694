"""Taking the table out of a grid, and leaving behind whatever is written around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from svmcore.errors import InputError
from svmcore.tables.grid import Grid, mask
from svmcore.tables.header import find_start
from svmcore.tables.names import numbered, positional_name, unique_names
from svmcore.tables.numbers import is_number
from svmcore.tables.pattern import COMMENT, RULE, Pattern, Row
from svmcore.tables.sizes import SPARE_ROWS, check_shape
from svmcore.tables.table import SPACES, Cells, Reading, Written
from svmcore.text import Message

Indices = NDArray[np.intp]

_LAST_ROWS = 10
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|summe|gesamt"
    r"|合计|总计|總計|合計|小计|平均值?)\s*[:：]?",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Body:
    """The rows and columns of data, still as text."""

    names: tuple[str, ...]
    cells: tuple[Written, ...]
    row_numbers: Indices
    reading: Reading
    receipt: tuple[Message, ...]


def tidy(grid: Grid, header: bool | None, known_names: Sequence[str] = ()) -> Body:
    everything = np.arange(grid.height)
    is_blank = np.zeros(grid.height, dtype=bool)
    is_blank[_blank_among(grid.columns, everything)] = True
    rows = everything[~is_blank]
    if not len(rows):
        raise InputError("tables.empty")
    pattern = Pattern.of(_rows(grid, rows[:SPARE_ROWS]))
    heading, start = find_start(pattern, header, known_names)

    top = start if heading is None else heading.index
    left_out = {"title": rows[rows < top], "units": rows[(top < rows) & (rows < start)]}
    rows = rows[rows >= start]
    left_out["divider"] = _dividers(grid, rows, pattern, heading)
    rows = np.setdiff1d(rows, left_out["divider"], assume_unique=True)
    left_out["footer"] = _footer(grid, rows, pattern)
    rows = rows[: len(rows) - len(left_out["footer"])]
    if not len(rows):
        raise InputError("tables.no_rows")
    left_out["blank"] = everything[is_blank & (top < everything) & (everything < rows[-1])]

    receipt = list(grid.receipt)
    for reason, indices in left_out.items():
        if len(indices):
            receipt.append(Message(f"tables.receipt.{reason}_rows", rows=_numbered(indices)))
    names, cells, notes = _columns(grid, rows, pattern, heading)
    check_shape(len(rows), len(names), spare_rows=0)
    reading = replace(grid.reading, header=heading is not None, skipped_rows=top)
    return Body(names, cells, rows + 1, reading, (*receipt, *notes))


def _rows(grid: Grid, indices: Indices) -> list[Row]:
    return [
        Row(int(index), cells, int(grid.widths[index]))
        for index, cells in zip(indices, grid.rows(indices), strict=True)
    ]


def _numbered(indices: Indices) -> Message:
    return numbered("row", (indices + 1).tolist())


def _pick(column: Cells, rows: Indices) -> Cells:
    """The given rows, in rising order; without a copy if they follow one another."""
    if len(rows) and rows[-1] - rows[0] == len(rows) - 1:
        return column[int(rows[0]) : int(rows[-1]) + 1]
    return column.take(rows)


def _blank_among(columns: Sequence[Cells], rows: Indices) -> Indices:
    for column in columns:
        if len(rows):
            trimmed = pc.utf8_trim(_pick(column, rows), " \t\r\n\u00a0\u3000\x1a")
            rows = rows[mask(pc.equal(trimmed, ""))]
    return rows


def _is_empty(column: Cells, rows: Indices) -> bool:
    return all(len(_blank_among([column], part)) == len(part) for part in (rows[:20], rows))


def _dividers(grid: Grid, rows: Indices, pattern: Pattern, heading: Row | None) -> Indices:
    """Comments, ruled lines and copies of the header, such as joining two files leaves."""
    first = _pick(grid.columns[0], rows)
    suspect = mask(pc.match_substring_regex(first, f"{COMMENT}|{RULE}"))
    if heading is not None:
        place = heading.extent - 1
        last = pc.utf8_trim_whitespace(_pick(grid.columns[place], rows))
        suspect = suspect | mask(pc.equal(last, heading.cells[place]))

    def divides(row: Row) -> bool:
        if heading is not None and row.cells[1:] == heading.cells[1:]:
            return row.cells[0].lstrip("\ufeff") == heading.cells[0]
        if row.commented:
            return row.width != pattern.width or row.filled == 1 < pattern.filled
        return all(re.match(RULE, cell) for cell in row.cells if cell)

    return np.array([row.index for row in _rows(grid, rows[suspect]) if divides(row)], np.intp)


def _footer(grid: Grid, rows: Indices, pattern: Pattern) -> Indices:
    """The totals and remarks under the data."""

    def is_summary(row: Row) -> bool:
        place, word = next(((p, cell) for p, cell in enumerate(row.cells) if cell), (0, ""))
        if not _SUMMARY.fullmatch(word):
            return False
        # "Average" in other rows too is a category.
        return bool(pc.equal(grid.columns[place], pa.scalar(word)).true_count <= 1)

    count = 0
    for row in reversed(_rows(grid, rows[1:][-_LAST_ROWS:])):
        if not (is_summary(row) or (pattern.is_note(row) and not is_number(row.cells[0]))):
            break
        count += 1
    return rows[len(rows) - count :]


def _columns(
    grid: Grid, rows: Indices, pattern: Pattern, heading: Row | None
) -> tuple[tuple[str, ...], tuple[Written, ...], list[Message]]:
    used = [not _is_empty(column, rows) for column in grid.columns]
    notes = _check_widths(grid, rows, pattern, heading)
    if heading is None:
        places = list(range(max(place for place, is_used in enumerate(used) if is_used) + 1))
        headings = [positional_name(place) for place in places]
    else:
        headings = [column[heading.index].as_py() for column in grid.columns]
        if _has_row_names(grid, rows, pattern, heading):
            headings = ["", *headings[:-1]]
        elif pattern.width > heading.width and any(used[heading.width :]):
            raise _long_row(grid, rows, heading.width)
        places = [place for place, text in enumerate(headings) if used[place] or text.strip()]
        if gaps := sorted(set(range(places[-1])) - set(places)):
            empty = numbered("column", [gap + 1 for gap in gaps])
            notes.append(Message("tables.receipt.empty_columns", columns=empty))
        headings = [headings[place] for place in places]
        is_spaced = grid.reading.separator == SPACES
        if heading.commented and (heading.cells[0].startswith("# ") or is_spaced):
            headings[0] = headings[0].lstrip("# ")
    names, renamed = unique_names(headings)
    cells = tuple(
        Written(text, _pick(grid.columns[place], rows))
        for text, place in zip(headings, places, strict=True)
    )
    return names, cells, notes + renamed


def _has_row_names(grid: Grid, rows: Indices, pattern: Pattern, heading: Row) -> bool:
    """R writes a name before each row, and no heading above those names."""
    if heading.width != pattern.width - 1 or _is_empty(grid.columns[heading.width], rows):
        return False
    first = _pick(grid.columns[0], rows)
    has_fractions = pc.match_substring_regex(first, r"^\s*[-+]?\d*[.,]\d").true_count
    return len(first.unique()) == len(rows) and not has_fractions


def _check_widths(
    grid: Grid, rows: Indices, pattern: Pattern, heading: Row | None
) -> list[Message]:
    """Refuse a row with too many cells, since nobody can tell which is which. Note short ones."""
    regular = [row for row in pattern.rows if row.width == pattern.width and row.index >= rows[0]]
    extent = max((row.extent for row in [*regular, heading] if row), default=pattern.width)
    long = rows[grid.widths[rows] > max(pattern.width, extent)]
    if len(_blank_among(grid.columns[extent:], long)) < len(long):
        raise _long_row(grid, long, extent)
    short = rows[grid.widths[rows] < extent]
    if not len(short):
        return []
    return [Message("tables.receipt.short_rows", rows=_numbered(short), expected=extent)]


def _long_row(grid: Grid, rows: Indices, expected: int) -> InputError:
    index = np.setdiff1d(rows, _blank_among(grid.columns[expected:], rows))[:1]
    [row] = _rows(grid, index)
    return InputError("tables.long_row", row=row.index + 1, found=row.extent, expected=expected)

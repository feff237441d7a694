"""Finding where the data start: under titles and comments, with or without a header.

Harvest report          a title
id   weight  kind       the header: it has words where the data have numbers
     kg                 units
1    1.5     pear       the first row of data
"""

import re
from collections.abc import Iterator, Sequence

from svmcore.tables.names import match_name
from svmcore.tables.numbers import is_number
from svmcore.tables.pattern import Pattern, Row

_ENOUGH_TO_COMPARE = 20


def find_start(
    pattern: Pattern, header: bool | None, known_names: Sequence[str]
) -> tuple[Row | None, int]:
    """The header, if there is one, and the index of the first row that may hold data.

    `header` is what the user said, if anything. `known_names` are those of the training file.
    """
    rows = [row for row in pattern.rows if not row.ruled]
    found = None if header is False else _named(rows, known_names) or _likeliest(pattern, rows)
    if found is None:
        first = next((row for row in rows if not pattern.is_note(row)), pattern.rows[0])
        if not header:
            return None, first.index
        found = first
    data = (row.index for row in rows if row.index > found.index and not _holds_units(pattern, row))
    return found, next(data, pattern.rows[-1].index + 1)


def _named(rows: Sequence[Row], known_names: Sequence[str]) -> Row | None:
    """The row that holds most of the names that another file led us to expect."""
    names = known_names[:_ENOUGH_TO_COMPARE]
    for row in rows[:_ENOUGH_TO_COMPARE]:
        if 2 * sum(match_name(name, row.cells) is not None for name in names) > len(names):
            return row
    return None


def _likeliest(pattern: Pattern, rows: Sequence[Row]) -> Row | None:
    def merit(row: Row) -> tuple[int, ...]:
        """The weightiest first. Of two equal rows the upper wins, unless a gap parts them."""
        fits = row.extent <= pattern.width
        names = min(len(set(row.cells) - {""}), pattern.width)
        gaps_above = row.index - rows.index(row)
        return fits, not row.commented, names, gaps_above, -row.index

    return max(_candidates(pattern, rows), key=merit, default=None)


def _candidates(pattern: Pattern, rows: Sequence[Row]) -> Iterator[Row]:
    """The rows above the data that could name the columns."""
    indices = {row.index for row in rows}
    for row in rows:
        is_heading = 2 * row.filled > pattern.filled and _reads_as_names(pattern, row)
        # A comment counts only as numpy writes a header: "# x y label", right above the data.
        is_on_top = row.extent == pattern.width and row.index + 1 in indices
        if is_heading and (is_on_top or not row.commented):
            yield row
        is_full = row.filled >= pattern.filled and row.extent <= pattern.width and not row.commented
        # Only words in place of numbers are sure to be no data. Any other full row ends the search.
        if is_full and not (is_heading and pattern.is_wordy(row)):
            return


def _reads_as_names(pattern: Pattern, row: Row) -> bool:
    if pattern.is_wordy(row):
        return True
    if pattern.numbers_in(row):
        return (
            _counts_columns(row) and len(pattern.rows) > 4 and pattern.is_new(row, row.extent - 1)
        )
    if any(row.cells[place] for place in pattern.numeric):
        return False  # marks of missing numbers
    newness = pattern.newness_of_texts(row)
    return sum(newness) > 0.75 * len(newness)


def _counts_columns(row: Row) -> bool:
    """Whether the row's numbers run 0, 1, 2, as pandas names columns, or 2019, 2020, 2021."""
    run = [cell for cell in row.cells if is_number(cell)]
    if len(run) < 2 or not re.fullmatch(r"0|(19|20)\d\d", run[0]):
        return False
    return run == [str(int(run[0]) + step) for step in range(len(run))]


def _holds_units(pattern: Pattern, row: Row) -> bool:
    """Whether a row has words where the data have numbers, and none of their categories."""
    dashes = sum(row.cells[place] == "-" for place in pattern.numeric)
    if pattern.numbers_in(row) or 2 * (pattern.words_in(row) + dashes) <= len(pattern.numeric):
        return False
    return all(pattern.newness_of_texts(row))

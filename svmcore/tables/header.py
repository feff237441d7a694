"""Finding where the data start: under titles and comments, with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_high

from svmcore.tables.names import match_name
from svmcore.tables.numbers import MISSING_NUMBER, is_number

COMMENT = r"^\s*(#|//)"
RULE = r"^[\s:|+]*[-=_*]{3,}[-=_*\s:|+]*$"  # a line drawn under a header or between groups


@dataclass(frozen=True)
class Row:
    """A row that is not blank. `width` counts the cells it was written with, blank ones too."""

    index: int
    cells: tuple[str, ...]
    width: int

    @cached_property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @cached_property
    def extent(self) -> int:
        return max((place + 1 for place, cell in enumerate(self.cells) if cell), default=0)

    @property
    def commented(self) -> bool:
        return bool(re.match(COMMENT, self.cells[0])) and self.cells[0] not in ("#", "#N/A")


@dataclass(frozen=True)
class Pattern:
    """What a row of data looks like in this file, learnt from its first `rows`."""

    rows: Sequence[Row]
    width: int
    filled: int
    numeric: tuple[int, ...]

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Pattern":
        # Titles are at the top and notes at the bottom, so the rows past the middle are surest.
        lower = rows[len(rows) // 2 :]
        width = max(Counter(row.width for row in lower).items(), key=lambda pair: pair[::-1])[0]
        data = [row for row in lower if row.width == width]
        numeric = []
        for place in range(width):
            cells = [row.cells[place] for row in data if row.cells[place] not in MISSING_NUMBER]
            if cells and sum(map(is_number, cells[:20])) > len(cells[:20]) / 2:
                numeric.append(place)
        return cls(rows, width, median_high(row.filled for row in data), tuple(numeric))

    def tally(self, row: Row) -> tuple[int, int]:
        """How many words and how many numbers `row` has where the data have numbers."""
        cells = [row.cells[p] for p in self.numeric if row.cells[p] not in MISSING_NUMBER]
        numbers = sum(map(is_number, cells))
        return len(cells) - numbers, numbers

    def is_wordy(self, row: Row) -> bool:
        words, numbers = self.tally(row)
        return words > numbers or words == numbers > 1

    def is_note(self, row: Row) -> bool:
        """Whether a row above or below the data is a title or a remark."""
        if self.tally(row)[1] and not self.is_wordy(row):
            return row.commented and row.width != self.width
        if row.width != self.width or row.commented:
            return row.commented or row.filled != self.filled
        alone = row.filled == 1 < self.filled and row.extent == 1
        return alone or (self.is_wordy(row) and 2 * row.filled <= self.filled)

    def is_heading(self, row: Row) -> bool:
        if self.is_wordy(row):
            return True
        if self.tally(row)[1]:
            return self._counts_columns(row) and self.is_new(row, row.extent - 1)
        places = [p for p, cell in enumerate(row.cells) if cell and p not in self.numeric]
        if self.numeric and any(row.cells[place] for place in self.numeric):
            return False
        return bool(places) and sum(self.is_new(row, p) for p in places) > 0.75 * len(places)

    def is_new(self, row: Row, place: int) -> bool:
        """Whether the cell occurs in no other row, copies of this whole row aside."""
        others = [other.cells for other in self.rows if other.cells != row.cells]
        return all(cells[place] != row.cells[place] for cells in others)

    def _counts_columns(self, row: Row) -> bool:
        """Whether the row's numbers run 0, 1, 2, as pandas names columns, or 2019, 2020, 2021."""
        run = [cell for cell in row.cells if is_number(cell)]
        if len(run) < 2 or not re.fullmatch(r"0|(19|20)\d\d", run[0]):
            return False
        counting = run == [str(int(run[0]) + step) for step in range(len(run))]
        return counting and len(self.rows) > 4


def find_start(
    pattern: Pattern, header: bool | None, known_names: Sequence[str]
) -> tuple[Row | None, int]:
    """The header, if there is one, and the index of the first row that may hold data."""
    rows = [row for row in pattern.rows if not re.match(RULE, row.cells[0] or row.cells[-1])]
    found = None if header is False else _named(rows, known_names) or _best_heading(pattern, rows)
    if found is None:
        first = next((row for row in rows if not pattern.is_note(row)), pattern.rows[0])
        if not header:
            return None, first.index
        found = first
    for row in rows:
        if row.index > found.index and not _holds_units(pattern, row):
            return found, row.index
    return found, pattern.rows[-1].index + 1


def _holds_units(pattern: Pattern, row: Row) -> bool:
    """Whether a row has words where the data have numbers, and none of their categories."""
    words, numbers = pattern.tally(row)
    dashes = sum(row.cells[place] == "-" for place in pattern.numeric)
    if numbers or 2 * (words + dashes) <= len(pattern.numeric):
        return False
    places = [p for p, cell in enumerate(row.cells) if cell and p not in pattern.numeric]
    return all(pattern.is_new(row, place) for place in places)


def _named(rows: Sequence[Row], known_names: Sequence[str]) -> Row | None:
    """The row that holds most of the names that another file led us to expect."""
    names = known_names[:20]
    for row in rows[:20]:
        if 2 * sum(match_name(name, row.cells) is not None for name in names) > len(names):
            return row
    return None


def _best_heading(pattern: Pattern, rows: Sequence[Row]) -> Row | None:
    ranked = []
    block = 0
    for previous, row in zip([None, *rows], rows, strict=False):
        block += previous is not None and row.index > previous.index + 1
        full = row.filled >= pattern.filled and row.extent <= pattern.width
        if 2 * row.filled > pattern.filled and pattern.is_heading(row):
            fits = row.extent <= pattern.width
            on_top = any(other.index == row.index + 1 for other in rows)
            if not row.commented or (row.extent == pattern.width and on_top):
                names = min(len(set(row.cells) - {""}), pattern.width)
                ranked.append(((fits, not row.commented, names, block, -row.index), row))
            if full and not row.commented and not pattern.is_wordy(row):
                break  # among words alone, the next row may be just as new and yet be data
        elif full and not row.commented:
            break
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None

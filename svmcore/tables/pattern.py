"""What a row of data looks like in this file, and so which rows are something else."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_high

from svmcore.tables.numbers import MISSING_NUMBER, is_number

COMMENT = r"^\s*(#|//)"
RULE = r"^[\s:|+]*[-=_*]{3,}[-=_*\s:|+]*$"  # a line drawn under a header or between groups

_CELLS_TO_TELL_NUMBERS = 20


@dataclass(frozen=True)
class Row:
    """A row that is not blank. The line `a,,b,` has `width` 4, `extent` 3 and `filled` 2."""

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

    @property
    def ruled(self) -> bool:
        return bool(re.match(RULE, self.cells[0] or self.cells[-1]))


@dataclass(frozen=True)
class Pattern:
    """The usual `width` and `filled` of the file's first `rows`, and their `numeric` places."""

    rows: Sequence[Row]
    width: int
    filled: int
    numeric: tuple[int, ...]

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Pattern":
        # Titles are at the top and notes at the bottom, so the rows past the middle are surest.
        lower = rows[len(rows) // 2 :]
        widths = Counter(row.width for row in lower)
        width = max(widths, key=lambda each: (widths[each], each))
        data = [row for row in lower if row.width == width]
        numeric = tuple(place for place in range(width) if _holds_numbers(data, place))
        return cls(rows, width, median_high(row.filled for row in data), numeric)

    def numbers_in(self, row: Row) -> int:
        """How many numbers `row` has where the data have numbers."""
        return sum(is_number(row.cells[place]) for place in self.numeric)

    def words_in(self, row: Row) -> int:
        """How many words `row` has where the data have numbers."""
        present = sum(row.cells[place] not in MISSING_NUMBER for place in self.numeric)
        return present - self.numbers_in(row)

    def is_wordy(self, row: Row) -> bool:
        words, numbers = self.words_in(row), self.numbers_in(row)
        return words > numbers or words == numbers > 1

    def is_note(self, row: Row) -> bool:
        """Whether a row above or below the data is a title or a remark."""
        if self.numbers_in(row) and not self.is_wordy(row):
            return row.commented and row.width != self.width
        if row.commented:
            return True
        if row.width != self.width:
            return row.filled != self.filled
        is_one_leading_cell = row.extent == 1 < self.filled
        return is_one_leading_cell or (self.is_wordy(row) and 2 * row.filled <= self.filled)

    def is_new(self, row: Row, place: int) -> bool:
        """Whether the cell occurs in no other row, copies of this whole row aside."""
        others = [other.cells for other in self.rows if other.cells != row.cells]
        return all(cells[place] != row.cells[place] for cells in others)

    def newness_of_texts(self, row: Row) -> list[bool]:
        """For each filled cell where the data have text, whether it is none of their texts."""
        places = (place for place, cell in enumerate(row.cells) if cell)
        return [self.is_new(row, place) for place in places if place not in self.numeric]


def _holds_numbers(rows: Sequence[Row], place: int) -> bool:
    present = [row.cells[place] for row in rows if row.cells[place] not in MISSING_NUMBER]
    sample = present[:_CELLS_TO_TELL_NUMBERS]
    return sum(map(is_number, sample)) > len(sample) / 2

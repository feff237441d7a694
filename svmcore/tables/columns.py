"""Deciding whether a column holds numbers or text, and reading it as that."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from svmcore.tables import hints
from svmcore.tables.grid import mask
from svmcore.tables.names import category_key, shorten, some, tidy_text
from svmcore.tables.numbers import (
    MISSING,
    MISSING_NUMBER,
    Numbers,
    decimal_votes,
    is_number,
    parse_numbers,
)
from svmcore.tables.table import Cells, Column, Kind, NumberColumn, TextColumn
from svmcore.text import Message

MOST_CATEGORIES = 1_000
_SAMPLE_CELLS = 100
_CELLS_NAMED = 5
_DIGITS = re.compile(r"[0-9]+X?")  # X is the check digit of Chinese identity cards
_LONGEST_EXACT_NUMBER = 15  # digits


@dataclass(frozen=True, eq=False)
class ColumnReader:
    """Types one file's columns. `decimal` is the file's mark; `insist` if the user chose it."""

    row_numbers: NDArray[np.intp]
    decimal: str
    insist: bool

    def read(self, name: str, cells: Cells, kind: Kind | None) -> tuple[Column, list[Message]]:
        sample = _sample(cells)
        if kind == "text" or (kind is None and _mostly_words(sample)):
            return read_text(name, cells)
        if kind is None and _holds_codes(name, sample, cells):
            codes, notes = read_text(name, cells)
            return codes, [Message("tables.receipt.codes", column=name), *notes]
        votes = decimal_votes(sample)
        decimal = self.decimal if self.insist else _winner(votes) or self.decimal
        numbers = parse_numbers(cells, decimal)
        if kind is None and not _mostly_numbers(numbers, cells):
            return read_text(name, cells)

        notes = []
        if numbers.odd.any():
            notes.append(self._odd_cells(name, cells, np.flatnonzero(numbers.odd)))
        if numbers.unit:
            notes.append(Message("tables.receipt.unit", column=name, unit=numbers.unit))
        if not self.insist and set(votes) == {"either"}:
            notes += _doubt(name, sample, decimal)
        return NumberColumn(name, cells, numbers.values, numbers.unit), notes

    def _odd_cells(self, name: str, cells: Cells, rows: NDArray[np.intp]) -> Message:
        named = [
            Message("tables.cell", text=shorten(cells[row].as_py()), row=self.row_numbers[row])
            for row in rows[:_CELLS_NAMED]
        ]
        if len(rows) > _CELLS_NAMED:
            named.append(Message("tables.more", count=len(rows) - _CELLS_NAMED))
        return Message("tables.receipt.odd_cells", column=name, cells=named)


def find_decimal(columns: Sequence[Cells], otherwise: str) -> str:
    """The decimal mark that the file's unambiguous numbers use."""
    cells = (cell for column in columns[:100] for cell in _sample(column))
    return _winner(decimal_votes(cells)) or otherwise


def _winner(votes: Counter[str]) -> str | None:
    if votes["."] == votes[","]:
        return None
    return "." if votes["."] > votes[","] else ","


def _doubt(name: str, sample: list[str], decimal: str) -> list[Message]:
    """Say how 1,234 was read. A plain 1.234 with a decimal point surprises nobody."""
    example = next(cell for cell in sample if decimal_votes([cell]))
    if decimal == "." and "," not in example:
        return []
    value = float(parse_numbers(pa.array([example]), decimal).values[0])
    return [Message("tables.receipt.doubtful_mark", column=name, text=example, value=repr(value))]


def _sample(cells: Cells) -> list[str]:
    """Cells from all over the column, without the missing ones."""
    rows = np.linspace(0, len(cells) - 1, min(len(cells), _SAMPLE_CELLS)).astype(np.intp)
    trimmed = map(str.strip, cells.take(rows).to_pylist())
    return [cell for cell in trimmed if cell not in MISSING_NUMBER]


def _mostly_words(sample: list[str]) -> bool:
    return sum(map(is_number, sample)) < len(sample) / 4


def _holds_codes(name: str, sample: list[str], cells: Cells) -> bool:
    """Whether digits stand for something, as a postcode does, and their size means nothing."""
    digits = [cell for cell in sample if _DIGITS.fullmatch(cell)]
    if len(digits) <= 0.8 * len(sample):
        return False
    lengths = set(map(len, digits))
    is_padded = min(lengths) >= 5 and any(cell.startswith("0") for cell in digits)
    if (is_padded and len(lengths) == 1) or min(lengths) > _LONGEST_EXACT_NUMBER:
        return True
    if not hints.names_a_code(name):
        return False
    # Two codes are as good as 0 and 1. An id for each row is left out later, as what it is.
    distinct = len(cells.unique())
    return distinct > 2 and not (hints.names_an_id(name) and distinct > len(cells) / 2)


def _mostly_numbers(numbers: Numbers, cells: Cells) -> bool:
    good = numbers.values[~np.isnan(numbers.values)]
    odd = int(numbers.odd.sum())
    if not len(good):
        return False
    if not odd:
        return True
    share = odd / (odd + len(good))
    if len(np.unique(good)) <= 10:
        # In 0, 1, 2, "3+" the word is a category like the others, if it is common.
        return (odd <= 5 and share <= 0.25) or share <= 0.02
    one_marker = len(cells.filter(numbers.odd).unique()) <= 2  # such as "<0.1" or "unknown"
    return share <= (0.5 if one_marker else 0.2)


def read_text(name: str, cells: Cells) -> tuple[TextColumn, list[Message]]:
    encoded = cells.dictionary_encode()
    index = encoded.indices.to_numpy()
    spellings = pc.utf8_trim_whitespace(encoded.dictionary)
    notes: list[Message] = []
    if len(spellings) <= MOST_CATEGORIES:
        unified, notes = _unified(name, spellings.to_pylist(), np.bincount(index))
        spellings = pa.array(unified, pa.string())
    present = ~mask(pc.is_in(spellings, pa.array(sorted(MISSING))))
    levels = spellings.filter(present).unique().sort()
    codes = pc.index_in(spellings, levels).fill_null(-1).to_numpy()[index]
    return TextColumn(name, cells, codes, tuple(levels.to_pylist())), notes


def _unified(
    name: str, spellings: list[str], counts: NDArray[np.intp]
) -> tuple[list[str], list[Message]]:
    """Spell "Yes" and "yes" alike, in the commoner way."""
    spellings = [tidy_text(spelling) for spelling in spellings]
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in zip(spellings, counts, strict=True):
        if spelling not in MISSING:
            groups[category_key(spelling)][spelling] += int(count)
    usual: dict[str, str] = {}
    merged = []
    for group in groups.values():
        chosen, *others = sorted(group, key=lambda spelling: (-group[spelling], spelling))
        usual |= dict.fromkeys(others, chosen)
        if others:
            merged += [Message("tables.counts_as", other=other, usual=chosen) for other in others]
    notes = (
        [Message("tables.receipt.spellings", column=name, merged=some(merged, _CELLS_NAMED))]
        if merged
        else []
    )
    return [usual.get(spelling, spelling) for spelling in spellings], notes


def missing_marks(columns: Sequence[Column]) -> list[Message]:
    """A note of the words, such as ? and NA, that were taken for missing cells."""
    marks: set[str] = set()
    for column in columns:
        if (missing := column.missing).any():
            marks.update(map(str.strip, column.written.filter(missing).unique().to_pylist()))
    listed = sorted((marks & MISSING_NUMBER) - {""})
    return [Message("tables.receipt.missing_marks", marks=listed)] if listed else []

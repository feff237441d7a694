"""Cutting text into cells at commas, semicolons, tabs or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from svmcore.errors import InputError
from svmcore.tables.grid import Grid, blanks, columns_of
from svmcore.tables.numbers import is_number
from svmcore.tables.sizes import check_shape
from svmcore.tables.table import SEPARATORS, SPACES, Cells, Reading

_SAMPLE_LINES = 120
_SAMPLE_CHARACTERS = 500_000
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)', re.IGNORECASE)
# A cell with another separator in it, or with numbers that only spaces set apart.
_LOOKS_UNCUT = re.compile(
    r"""[,;\t|，]|\d\s+[-+]?\d| "[-+]?\d|^\d+ .* [-+]?\d+$|^[-+]?\d+\.\d+ | [-+]?\d+\.\d+$"""
)
_LARGEST_BLOCK = 2**30


def read_delimited(text: str, encoding: str, separator: str | None) -> Grid:
    lines = sample_lines(text)
    separator = separator or _find_separator(lines)
    reading = Reading("text", encoding, separator)
    width = _usual_width(_cut(lines, separator)) or 1
    check_shape(0, width)
    data, delimiter = _for_fast_parser(text, separator, lines)
    regular, misfits = _parse(data, delimiter, width)
    height = len(regular[0]) + len(misfits)
    widths = np.full(height, width)
    widths[list(misfits)] = [len(cells) for cells in misfits.values()]
    check_shape(height, int(widths.max()))
    columns = _merged(regular, misfits) if misfits else regular
    if '"' in text and _has_line_breaks(columns):
        # The fast parser lets a quote that never closes swallow the rows below it.
        for _ in _records(text, separator, strict=True):
            pass
    return Grid(tuple(columns), widths, reading)


def sample_lines(text: str) -> list[str]:
    """The first lines that are not blank."""
    lines = io.StringIO(text[:_SAMPLE_CHARACTERS], newline=None)
    return list(islice(filter(str.strip, lines), _SAMPLE_LINES))


def _find_separator(lines: list[str]) -> str:
    if (declared := _DECLARED_SEPARATOR.match(lines[0])) and declared[1] in SEPARATORS:
        return declared[1]
    lines = [line for line in lines if not line.startswith("#")] or lines
    return max(SEPARATORS, key=lambda separator: _merit(lines, separator))


def _merit(lines: list[str], separator: str) -> float:
    """High when `separator` cuts rows of equal length into cells that need no more cutting."""
    rows = _cut(lines, separator)
    width = _usual_width(rows)
    regular = [row for row in rows if len(row) == width]
    single = sum(len(row) == 1 for row in rows)
    if not regular or (separator == SPACES and len(regular) <= single):
        return 0.0
    cells = [cell.strip() for row in regular[-20:] for cell in row[:50]]
    whole = sum(is_number(cell) or not _LOOKS_UNCUT.search(cell) for cell in cells)
    return len(regular) / len(rows) * (1 + whole / len(cells))


def _cut(lines: list[str], separator: str) -> list[list[str]]:
    return list(_records("".join(lines), separator))


def _usual_width(rows: list[list[str]]) -> int | None:
    # Counted from the bottom, so that in a tie the data outweigh a title.
    counts = Counter(len(row) for row in reversed(rows) if len(row) > 1)
    return counts.most_common(1)[0][0] if counts else None


def _records(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    start = 1
    try:
        for record in reader:
            yield record
            start = reader.line_num + 1
    except csv.Error:
        raise InputError("tables.open_quote", line=start) from None


def _for_fast_parser(text: str, separator: str, lines: list[str]) -> tuple[bytes, str]:
    """The text with exactly one byte between cells, and that byte."""
    check_shape(max(text.count(end) if end in text else 0 for end in "\n\r"), 1)
    if separator == SPACES and "#" in text:
        # numpy.savetxt writes its header as "# x y label", where the mark is no cell.
        text = re.sub(r"(?m)^#[ \t]+", "#", text)
    if separator == SPACES and '"' not in text:
        return b"".join(map(_single_spaced, _blocks_of_lines(text))), SPACES
    padded_quote = re.compile(rf'{re.escape(separator)} +"(?!")')
    if separator not in (SPACES, "，") and not any(map(padded_quote.search, lines)):
        return text.encode(), separator
    out = io.StringIO()
    csv.writer(out).writerows(_records(text, separator))
    return out.getvalue().encode(), ","


def _blocks_of_lines(text: str) -> Iterator[str]:
    """Pieces small enough to stay in the processor's cache."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + 2**16) + 1 or len(text)
        yield text[start:end]
        start = end


def _single_spaced(text: str) -> bytes:
    """Drop each space that comes before a space or a line's end, then each that starts a line."""
    data = text.encode().replace(b"\t", b" ")
    codes, space = np.frombuffer(data, np.uint8), ord(SPACES)
    for spaces, neighbours in ((np.s_[:-1], np.s_[1:]), (np.s_[1:], np.s_[:-1])):
        spare = np.zeros(len(codes), dtype=bool)
        np.logical_and(codes[spaces] == space, codes[neighbours] <= space, out=spare[spaces])
        if spare.any():
            data = codes[~spare].tobytes()
            codes = np.frombuffer(data, np.uint8)
    return data.strip(b" ")


def _parse(data: bytes, separator: str, width: int) -> tuple[list[Cells], dict[int, list[str]]]:
    """The columns of the rows that have `width` cells, and every other row by its index."""
    set_aside: dict[int, str] = {}

    def set_row_aside(row: arrow_csv.InvalidRow) -> str:
        set_aside[row.number - 1] = row.text
        return "skip"

    names = [str(index) for index in range(width)]
    parsed = arrow_csv.read_csv(
        pa.BufferReader(data),
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=_LARGEST_BLOCK),
        arrow_csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_row_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    try:
        misfits = {
            index: next(csv.reader([row], delimiter=separator)) for index, row in set_aside.items()
        }
    except csv.Error:
        longest = max(set_aside, key=lambda index: len(set_aside[index]))
        raise InputError("tables.open_quote", line=longest + 1) from None
    return [_in_one_piece(column) for column in parsed.columns], misfits


def _in_one_piece(column: pa.ChunkedArray) -> Cells:
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def _merged(regular: list[Cells], misfits: dict[int, list[str]]) -> list[Cells]:
    count = len(regular[0])
    width = max(len(regular), *map(len, misfits.values()))
    regular = regular + [blanks(count)] * (width - len(regular))
    is_misfit = np.zeros(count + len(misfits), dtype=bool)
    is_misfit[list(misfits)] = True
    order = np.where(is_misfit, count + np.cumsum(is_misfit), np.cumsum(~is_misfit)) - 1
    others = columns_of(list(misfits.values()), width)
    return [pa.concat_arrays(pair).take(order) for pair in zip(regular, others, strict=True)]


def _has_line_breaks(columns: list[Cells]) -> bool:
    contents = (column.buffers()[2].to_pybytes() for column in columns)
    return any(b"\n" in content or b"\r" in content for content in contents)

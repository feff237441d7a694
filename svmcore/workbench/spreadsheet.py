"""CSV that Excel opens with the right letters, and in which no cell runs as a formula."""

import csv
import io
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

_STARTS_A_FORMULA = r"^(?:[\t\r\n]|[\s\pZ]*[=+\-@＝＋－＠])"
# A signed number, or a lone sign such as the labels + and -, is shown and not run.
_HARMLESS = r"^ *[+-](?:[.,]?[0-9][0-9.,]*(?:[eE][+-]?[0-9]+)?%?)? *$"
_ROWS_AT_A_TIME = 20_000


def spreadsheet_csv(
    headings: Sequence[str], columns: Sequence[Sequence[str]], separator: str
) -> bytes:
    """UTF-8 with a byte order mark, without which Excel guesses a legacy encoding."""
    output = io.BytesIO()
    with io.TextIOWrapper(output, encoding="utf-8-sig", newline="", write_through=True) as text:
        writer = csv.writer(text, delimiter=separator)
        writer.writerow(_as_text(headings))
        for start in range(0, len(columns[0]), _ROWS_AT_A_TIME):
            batch = [_as_text(cells[start : start + _ROWS_AT_A_TIME]) for cells in columns]
            writer.writerows(zip(*batch, strict=True))
        return output.getvalue()


def _as_text(cells: Sequence[str]) -> list[str]:
    """The cells, with an apostrophe before each that a spreadsheet would run."""
    strings = cells if isinstance(cells, pa.Array | pa.ChunkedArray) else pa.array(cells)
    formulas = pc.and_not(
        pc.match_substring_regex(strings, _STARTS_A_FORMULA),
        pc.match_substring_regex(strings, _HARMLESS),
    )
    texts: list[str] = strings.to_pylist()
    for row in pc.indices_nonzero(formulas).to_pylist():
        texts[row] = f"'{texts[row]}"
    return texts

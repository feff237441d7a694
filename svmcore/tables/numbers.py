"""Numbers as people write them: 1.5, 1,5, 1 234,50, −3, (3), $12, 40%, 5.1 cm."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from svmcore.tables.grid import mask
from svmcore.tables.table import Cells

MISSING = frozenset(
    {"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"}
)
# These may well be categories, but never numbers.
MISSING_NUMBER = MISSING | {"-", "--", "–", "—", ".", "na", "n.a.", "None", "none", "NAN"}
_LONGEST_MISSING = max(len(mark.encode()) for mark in MISSING_NUMBER)


def _magnitude(decimal: str, group: str) -> str:
    """Digits in a syntax that Python's and Arrow's regular expressions share."""
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+)"
    return rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"


_WITH_MARK = {".": _magnitude(".", ","), ",": _magnitude(",", ".")}
_OTHER_MARK = {".": ",", ",": "."}
_CURRENCY = "[$€£¥₹]"
_CHINESE_UNIT = "[万亿]?元|[万亿岁天次人个件]|千?克|公斤|(?:厘|毫|平方)?米|公里|小时|分钟|秒|个月"
_MULTIPLIERS = ("%", "‰", "k", "K", "M", "万", "亿")
_DRESSED = (
    rf"^(?P<sign>[-+(]?)(?P<currency>{_CURRENCY}?) ?(?P<inner_sign>-?)"
    rf"(?P<digits>{_WITH_MARK['.']}|{_WITH_MARK[',']})"
    rf" ?(?P<unit>{_CURRENCY}|[%‰]|{_CHINESE_UNIT}|[a-zA-Zμ°][a-zA-Z/]{{0,5}}[23]?|)(?P<end>[-)]?)$"
)
_DRESSED_NUMBER = re.compile(_DRESSED)
_READS_WITH = {mark: re.compile(pattern).fullmatch for mark, pattern in _WITH_MARK.items()}


@dataclass(frozen=True, eq=False)
class Numbers:
    """`values` is NaN for a cell that is missing, and for an `odd` one, which is no number."""

    values: NDArray[np.float64]
    odd: NDArray[np.bool_]
    unit: str = ""


def _parts(cell: str) -> re.Match[str] | None:
    return _DRESSED_NUMBER.match(unicodedata.normalize("NFKC", cell).replace("−", "-").strip())


def is_number(cell: str) -> bool:
    return _parts(cell) is not None


def decimal_votes(cells: Iterable[str]) -> Counter[str]:
    """How many cells can be read only with a decimal point, only with a comma, or "either" way.

    1,234 is either: a little over one, or over a thousand.
    """
    votes: Counter[str] = Counter()
    for parts in filter(None, map(_parts, cells)):
        digits = parts["digits"]
        if "." in digits or "," in digits:
            marks = [mark for mark, reads in _READS_WITH.items() if reads(digits)]
            votes[marks[0] if len(marks) == 1 else "either"] += 1
    return votes


def parse_plain(cells: Cells, decimal: str) -> Numbers | None:
    """The quick way, for a column of nothing but bare numbers and missing cells."""
    if decimal == ",":
        cells = _with_marks_swapped(cells)
    # A cast that fails is slow, so a few cells go first.
    if _cast(cells[:200]) is None or (values := _cast(cells)) is None:
        return None
    infinite = np.isinf(values)
    return Numbers(np.where(infinite, np.nan, values) if infinite.any() else values, infinite)


def _with_marks_swapped(cells: Cells) -> Cells:
    """Commas become points, and points become commas, which no cast accepts."""
    validity, offsets, content = cells.buffers()
    swapped = pa.py_buffer(content.to_pybytes().translate(bytes.maketrans(b",.", b".,")))
    return pa.Array.from_buffers(
        cells.type, len(cells), [validity, offsets, swapped], 0, cells.offset
    )


def _cast(cells: Cells) -> NDArray[np.float64] | None:
    # Only short cells can be missing, and marking them null in place spares a copy of the text.
    short = np.flatnonzero(mask(pc.less_equal(pc.binary_length(cells), _LONGEST_MISSING)))
    missing = short[mask(pc.is_in(cells.take(short), pa.array(sorted(MISSING_NUMBER))))]
    if len(missing):
        present = np.ones(cells.offset + len(cells), dtype=bool)
        present[cells.offset + missing] = False
        buffers = [pa.py_buffer(np.packbits(present, bitorder="little")), *cells.buffers()[1:]]
        cells = pa.Array.from_buffers(cells.type, len(cells), buffers, offset=cells.offset)
    try:
        return np.asarray(cells.cast(pa.float64()).to_numpy(zero_copy_only=False))
    except pa.ArrowInvalid:
        return None


def parse_numbers(cells: Cells, decimal: str) -> Numbers:
    """Every cell that is a number. `decimal` decides only those that could be read either way."""
    if (plain := parse_plain(cells, decimal)) is not None:
        return plain
    encoded = cells.dictionary_encode()
    spellings = pc.utf8_trim_whitespace(encoded.dictionary)
    index = encoded.indices.to_numpy()
    missing = mask(pc.is_in(spellings, pa.array(sorted(MISSING_NUMBER))))
    spellings = pc.replace_substring(pc.utf8_normalize(spellings, "NFKC"), "−", "-")
    found = pc.extract_regex(spellings, _DRESSED)
    sign, currency, inner_sign, digits, unit, end = (part.fill_null("") for part in found.flatten())

    values = _magnitudes(digits, decimal)
    opens, closes = mask(pc.equal(sign, "(")), mask(pc.equal(end, ")"))
    minuses = sum(mask(pc.equal(part, "-")).astype(int) for part in (sign, inner_sign, end)) + opens
    values = np.where(minuses == 1, -values, values)
    values[(opens != closes) | (minuses > 1) | np.isinf(values)] = np.nan

    units = pc.binary_join_element_wise(currency, unit, "")
    usual_unit = _commonest(units.take(index[~np.isnan(values)[index]]))
    # A bare number among kilograms is in kilograms. But 800 beside 1.2k is not 800k.
    multiplies = usual_unit.strip(f"{_CURRENCY}元") in _MULTIPLIERS
    agreeing = [usual_unit] if multiplies else [usual_unit, ""]
    values[~mask(pc.is_in(units, pa.array(agreeing)))] = np.nan
    return Numbers(values[index], (np.isnan(values) & ~missing)[index], usual_unit)


def _magnitudes(digits: Cells, decimal: str) -> NDArray[np.float64]:
    values = np.full(len(digits), np.nan)
    for mark in (decimal, _OTHER_MARK[decimal]):
        rows = np.flatnonzero(np.isnan(values))
        rows = rows[mask(pc.match_substring_regex(digits.take(rows), f"^{_WITH_MARK[mark]}$"))]
        bare = pc.replace_substring_regex(digits.take(rows), f"[{_OTHER_MARK[mark]} '’]", "")
        values[rows] = pc.replace_substring(bare, ",", ".").cast(pa.float64()).to_numpy()
    return values


def _commonest(cells: Cells) -> str:
    return str(pc.value_counts(cells).sort("descending", by="counts")[0][0]) if len(cells) else ""


def plain_spelling(value: float) -> str:
    """One spelling for +1, 1.0 and 1.000e+00."""
    return repr(float(value) + 0.0).removesuffix(".0")

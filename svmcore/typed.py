"""Numbers and labelled points that someone typed or pasted, read exactly and never evaluated."""

import re
from decimal import Decimal
from fractions import Fraction

from svmcore import limits
from svmcore.errors import InputError

Row = tuple[Fraction, ...]

# Together these keep every value an ordinary float, and exact arithmetic on it quick.
MAX_CHARACTERS = 40
MAX_EXPONENT = 30
MAX_COORDINATES = 10

# Unicode's own normal forms will not do: they read 2² as 22 and 1½ as 11/2.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | str.maketrans("−–—﹣⁄∕÷。、【】", "----///.,[]")

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e([+-]?\d+))?"
_NUMBER = re.compile(rf"([+-]?{_DECIMAL})(?:\s*/\s*([+-]?{_DECIMAL}))?", re.ASCII | re.IGNORECASE)
_LABELS = {Fraction(1): 1, Fraction(-1): -1, Fraction(0): -1}
_SIGNS = {"+": "+1", "-": "-1", "正": "+1", "负": "-1"}
_BRACKET = re.compile(r"[(\[{]|[)\]}](?:\^?T|ᵀ)?\s*:?")
_LOOSE_SIGN = re.compile(r"^([+-]) +(?=\d)")  # phones put a space after a symbol
_POINT_NAME = re.compile(r"\b[xy]_?[\d₀-₉]*\s*=")


def plain_marks(text: str) -> str:
    """With ASCII in place of what a Chinese keyboard types, whose dash comes as a pair."""
    return text.replace("——", "-").translate(_PLAIN)


def parse_number(text: str) -> Fraction:
    """The exact value of `3`, `-0.25`, `1e-3` or `2/3`."""
    plain = plain_marks(text).strip()
    if len(plain) > MAX_CHARACTERS:
        raise InputError("typed.too_long", text=_excerpt(plain), most=MAX_CHARACTERS)
    if not plain:
        raise InputError("typed.empty")
    if not (match := _NUMBER.fullmatch(plain)):
        raise InputError("typed.not_a_number", text=plain)
    top, top_exponent, bottom, bottom_exponent = match.groups()
    if any(abs(int(exponent or 0)) > MAX_EXPONENT for exponent in (top_exponent, bottom_exponent)):
        raise InputError("typed.exponent", text=plain, most=MAX_EXPONENT)
    if not (divisor := Fraction(bottom or 1)):
        raise InputError("typed.zero_divisor", text=plain)
    value = Fraction(top) / divisor
    if value and max(abs(value), 1 / abs(value)) >= 10 ** (MAX_EXPONENT + 1):
        raise InputError("typed.exponent", text=plain, most=MAX_EXPONENT)
    return value


def last_place(text: str) -> Fraction:
    """The unit of a decimal's last digit: 1/100 for `0.33`. It is 0 for `3` and for `1/3`."""
    plain = plain_marks(text).strip()
    if "." not in plain or "/" in plain:
        return Fraction(0)
    return Fraction(10) ** int(Decimal(plain).as_tuple().exponent)


def split_fields(line: str) -> list[str]:
    """The entries of a list such as `(1/2, -3)ᵀ`. Brackets mean nothing."""
    plain = _BRACKET.sub(" ", plain_marks(line)).strip().rstrip(",;")
    if not plain:
        return []
    # A spreadsheet that writes 1,5 for 1.5 parts its cells otherwise, and must not be misread.
    if re.search(r"[\t;]", plain):
        return [field.strip() for field in re.split(r"[\t;]", plain)]
    tight = "/".join(part.strip() for part in plain.split("/"))
    cells = (_LOOSE_SIGN.sub(r"\1", cell.strip()) for cell in tight.split(","))
    return [field for cell in cells for field in cell.split() or [""]]


def parse_points(text: str, coordinates: int | None = None) -> tuple[list[Row], list[int]]:
    """Rows and their ±1 labels, from lines such as `3, 1/2, +1` or `x₁ = (3, 1/2), y₁ = +1`.

    A label is +1, + or 正, or else -1, -, 0 or 负. Blank lines, `#` comments and a header are
    skipped. Every row has `coordinates` numbers, or as many as the first if that is None.
    """
    lines = [
        (number, fields)
        for number, line in enumerate(plain_marks(text).splitlines(), start=1)
        if (fields := split_fields(_POINT_NAME.sub("", line.partition("#")[0])))
    ]
    if lines and all(field[:1].isalpha() for field in lines[0][1]):
        del lines[0]
    if len(lines) > limits.LESSON_POINTS:
        raise InputError("typed.too_many", count=len(lines), most=limits.LESSON_POINTS)
    rows: list[Row] = []
    labels = []
    for number, fields in lines:
        try:
            rows.append(_row(fields[:-1], len(rows[0]) if rows else coordinates))
            labels.append(_label(fields[-1]))
        except InputError as error:
            raise InputError("typed.in_line", line=number, cause=error.message) from error
    return rows, labels


def _row(fields: list[str], expected: int | None) -> Row:
    if expected is not None and len(fields) != expected:
        raise InputError("typed.ragged", found=len(fields) + 1, expected=expected)
    if not 1 <= len(fields) <= MAX_COORDINATES:
        raise InputError("typed.width", found=len(fields) + 1, most=MAX_COORDINATES)
    return tuple(map(parse_number, fields))


def _label(field: str) -> int:
    try:
        return _LABELS[parse_number(_SIGNS.get(field.rstrip("类例"), field))]
    except (InputError, KeyError):
        raise InputError("typed.bad_label", text=_excerpt(field)) from None


def _excerpt(text: str) -> str:
    return text if len(text) <= MAX_CHARACTERS else f"{text[:20]}…"

"""Fractions, roots and sums, written in LaTeX as one would on paper."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from svmcore.homework.exercise import Number
from svmcore.text.formats import number, tex_number

MOST_WRITTEN_OUT = 8  # rows of a matrix or a system, past which the general form says more
MOST_TERMS = 30
SIGNED_SUM = r"\sum_i \alpha_i y_i"
_LONGEST = 10**12  # a fraction with a longer numerator or denominator is shown as a decimal
_LINE = 27  # symbols after the equals sign that fit across a phone


def is_short(value: Number) -> bool:
    return not isinstance(value, float) and max(abs(value.numerator), value.denominator) < _LONGEST


def plain(value: Number) -> str:
    return str(value).replace("-", "−") if is_short(value) else number(float(value))


def tex(value: Number) -> str:
    if isinstance(value, float) or not is_short(value):
        return tex_number(float(value))
    if value.denominator == 1:
        return str(value)
    return rf"{'-' * (value < 0)}\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def bracketed(values: Iterable[Number]) -> str:
    return rf"\left({', '.join(map(tex, values))}\right)"


def vector(values: Iterable[Number]) -> str:
    entries = list(values)
    return tex(entries[0]) if len(entries) == 1 else bracketed(entries)


def matrix(rows: Iterable[Iterable[Number]]) -> str:
    body = r" \\[2pt] ".join(" & ".join(map(tex, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def root(square: Number) -> str:
    """√square: exact where it can be, and as a decimal where that adds something."""
    decimal = tex_number(math.sqrt(square))
    if isinstance(square, float) or not is_short(square):
        return decimal
    inside, outside = square.numerator * square.denominator, 1
    for factor in (math.isqrt(inside), *range(2, 1000)):
        while factor > 1 and inside % factor**2 == 0:
            inside, outside = inside // factor**2, outside * factor
    rational = Fraction(outside, square.denominator)
    if inside == 1:
        return tex(rational)
    top = rf"{rational.numerator if rational.numerator > 1 else ''}\sqrt{{{inside}}}"
    exact = top if rational.denominator == 1 else rf"\tfrac{{{top}}}{{{rational.denominator}}}"
    return rf"{exact} \approx {decimal}"


def monomial(inputs: Sequence[int], symbol: str = "x") -> str:
    """(0, 0, 1) is x₁²x₂."""
    powers = ((k, len(list(run))) for k, run in groupby(inputs))
    return "".join(f"{symbol}_{{{k + 1}}}" + f"^{{{power}}}" * (power > 1) for k, power in powers)


def alpha_of(row: int) -> str:
    return monomial([row], r"\alpha")


def terms(pairs: Iterable[tuple[Number, str]]) -> list[str]:
    """The pieces of Σ factor × symbol, each but the first with its sign in front."""
    pieces = [
        ("- " if factor < 0 else "+ ")
        + ("" if symbol and abs(factor) == 1 else tex(max(factor, -factor)))
        + symbol
        for factor, symbol in pairs
        if factor
    ]
    return [pieces[0].removeprefix("+ "), *pieces[1:]] if pieces else ["0"]


def total(pairs: Iterable[tuple[Number, str]]) -> str:
    return " ".join(terms(pairs))


def wrapped(left: str, pieces: Iterable[str]) -> str:
    """`left` and then the pieces, over as many lines as they need."""
    lines = [""]
    for piece in pieces:
        if lines[-1] and _symbols(lines[-1] + piece) > _LINE:
            lines.append("")
        lines[-1] += f" {piece}"
    if len(lines) == 1:
        return left + lines[0]
    return aligned([f"{left} {{}}&{lines[0]}", *(f"&{{}}{line}" for line in lines[1:])])


def _symbols(formula: str) -> int:
    """Roughly how many symbols wide it is set."""
    stacked = re.sub(r"\\tfrac{(\d+)}{(\d+)}", lambda parts: max(parts.groups(), key=len), formula)
    return len(re.findall(r"\\[a-zA-Z]+|[^\s{}_^\\]", re.sub(r"\\(left|right|,|;)", "", stacked)))


def aligned(lines: Iterable[str]) -> str:
    return "\\begin{aligned}\n" + " \\\\[2pt]\n".join(lines) + "\n\\end{aligned}"

"""Reads printed LaTeX back as arithmetic, so that a formula is checked as the student sees it."""

import math
import re
from fractions import Fraction

_FACTOR = re.compile(r"\\tfrac{(\d+)}{(\d+)}|(\d+)|(\\alpha|\\xi|[xwb])(?:_{(\d+)})?(?:\^{(\d+)})?")
_LAYOUT = re.compile(r"\\(begin|end){aligned}|\\\\\[2pt\]|{}|[&\s]")


def value_of(sum_of_terms, **symbols):
    """`symbols` gives alpha, xi, x and w as sequences, and b as a number."""

    def factor(top, bottom, whole, name, index, power):
        if not name:
            return Fraction(int(top or whole), int(bottom or 1))
        symbol = symbols[name.lstrip("\\")]
        return (symbol[int(index) - 1] if index else symbol) ** int(power or 1)

    terms = re.findall(r"([+-]?)([^+-]+)", _LAYOUT.sub("", sum_of_terms))
    assert not any(_FACTOR.sub("", term) for _, term in terms), sum_of_terms
    return sum(
        int(f"{sign}1") * math.prod(factor(*parts) for parts in _FACTOR.findall(term))
        for sign, term in terms
    )


def sides_of(system, relation):
    return [line.split(relation) for line in system.split(r"\\[2pt]")]

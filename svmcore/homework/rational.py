"""The dual problem in rational arithmetic, where nothing is ever rounded.

    maximise    y·c - ½ cᵀKc        (c = αy)
    subject to  Σc = 0,  0 ≤ α ≤ C

The free rows always lie on their margins, and are affinely independent in feature space. A row
that breaks the KKT conditions is pushed, with the free rows following, until it joins them or
meets a bound. A free row that meets a bound on the way drops out.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from svmcore.homework.exercise import Numbers

_MOST_BITS = 900  # also keeps every number within reach of a float, such as infinity
_STEPS_PER_ROW = 30


class Unwieldy(Exception):
    """The fractions would fill pages."""


@dataclass(frozen=True, eq=False)
class Ray:
    """α can grow along `weights` for ever while w stays put, so the classes' hulls meet."""

    weights: Numbers


def optimal_alpha(gram: Numbers, y: Numbers, C: Fraction | None) -> Numbers | Ray:
    top = np.full(len(y), math.inf if C is None else C, dtype=object)
    lower, upper = np.where(y > 0, 0, -top), np.where(y > 0, top, 0)
    c, free, pushed = y * 0, [0], None
    for _ in range(_STEPS_PER_ROW * len(y)):
        wanted_b = y - gram @ c
        shortfall = wanted_b - wanted_b[free[0]]
        if pushed is None:
            violation = np.abs(shortfall) * np.where(shortfall > 0, c < upper, c > lower)
            if not violation.any():
                return np.asarray(c * y)
            pushed = int(violation.argmax())
        rows = [*free, pushed]
        direction = _following(gram, free, pushed) * (-1 if shortfall[pushed] < 0 else 1)
        curvature = direction @ gram[np.ix_(rows, rows)] @ direction
        to_margin = abs(shortfall[pushed]) / curvature if curvature else math.inf
        to_bound = [
            ((upper if way > 0 else lower)[row] - c[row]) / way if way else math.inf
            for row, way in zip(rows, direction, strict=True)
        ]
        if (step := min(to_margin, *to_bound)) == math.inf:
            weights = y * 0
            weights[rows] = 2 * np.abs(direction) / np.abs(direction).sum()
            return Ray(weights)
        c[rows] += step * direction
        if step < to_margin:
            rows.pop(to_bound.index(step))
        if step == to_margin or pushed not in rows or len(rows) == 1:
            free, pushed = rows, None
        else:
            free = rows[:-1]
    raise Unwieldy


def _following(gram: Numbers, free: list[int], pushed: int) -> Numbers:
    """How c changes on the free rows, and then on the pushed one, whose c rises by 1."""
    balance = [Fraction(1)] * len(free) + [Fraction(0), Fraction(-1)]
    margins = [[*gram[row, free], Fraction(1), -gram[row, pushed]] for row in free]
    return np.array([*_solve([balance, *margins])[:-1], Fraction(1)])


def _solve(equations: list[list[Fraction]]) -> list[Fraction]:
    """Bareiss elimination, in whole numbers. Each equation ends with its right-hand side."""
    scale = math.lcm(*(entry.denominator for equation in equations for entry in equation))
    rows = [[int(entry * scale) for entry in equation] for equation in equations]
    previous = 1
    for k in range(len(rows)):
        first = next(i for i in range(k, len(rows)) if rows[i][k])
        rows[k], rows[first] = rows[first], rows[k]
        pivot = rows[k]
        if pivot[k].bit_length() > _MOST_BITS:
            raise Unwieldy
        rows = [
            row
            if row is pivot
            else [(a * pivot[k] - row[k] * b) // previous for a, b in zip(row, pivot, strict=True)]
            for row in rows
        ]
        previous = pivot[k]
    return [Fraction(row[-1], previous) for row in rows]

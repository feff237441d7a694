"""What a student typed for w, b and α, and how far each entry may be from what it stands for."""

import re
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from svmcore.errors import InputError
from svmcore.homework.exercise import Exercise, Numbers, read_named
from svmcore.typed import last_place, split_fields

# 0.3 is a fair rounding beside 12.7, but says too little about a value near 1/3.
_COARSEST = Fraction(1, 20)
_FLOAT_NOISE = Fraction(1, 10**8)
# As a book prints it: α* = (1/4, 0, 1/4)ᵀ. A numbered name stays, since it may be out of order.
_TRIMMINGS = re.compile(
    r"^\s*(?:alpha|[αawb])\*?\s*[=＝]|(?<=[)）\]])(?:\^?T|ᵀ)。?\s*$|。\s*$", re.I
)


@dataclass(frozen=True, eq=False)
class Rounded:
    """The numbers within `radii` of `values`. Whole numbers and fractions have radius 0."""

    values: Numbers
    radii: Numbers

    def times(self, matrix: Numbers) -> "Rounded":
        """All that `matrix @ x` can be, entry by entry."""
        return Rounded(matrix @ self.values, np.abs(matrix) @ self.radii)

    @property
    def low(self) -> Numbers:
        return np.asarray(self.values - self.radii)

    @property
    def high(self) -> Numbers:
        return np.asarray(self.values + self.radii)

    def holds(self, values: Numbers) -> bool:
        return bool(((self.low <= values) & (values <= self.high)).all())


@dataclass(frozen=True, eq=False)
class Attempt:
    """None stands for a box left empty. `b` has one entry."""

    w: Rounded | None
    b: Rounded | None
    alpha: Rounded | None
    is_rounded: bool


def read_attempt(
    exercise: Exercise, w: str = "", b: str = "", alpha: str = "", *, is_exact: bool = True
) -> Attempt:
    """`is_exact` is false if the answer to compare with is itself in floats."""
    w, b, alpha = (_TRIMMINGS.sub("", box) for box in (w, b, alpha))
    width = 0 if exercise.features is None else exercise.features.shape[1]
    noise = Fraction(0) if is_exact else _FLOAT_NOISE
    return Attempt(
        _read(exercise, "w", w, width, noise),
        _read(exercise, "b", b, 1, noise, size=Fraction(1)),
        _read(exercise, "α", alpha, len(exercise), noise),
        is_rounded=any(last_place(field) for box in (w, b, alpha) for field in split_fields(box)),
    )


def _read(
    exercise: Exercise,
    name: str,
    text: str,
    count: int,
    noise: Fraction,
    size: Fraction = Fraction(0),
) -> Rounded | None:
    if not (fields := split_fields(text)):
        return None
    if len(fields) != count:
        raise InputError("homework.error.count", name=name, found=len(fields), expected=count)
    values = [read_named(name, field) for field in fields]
    size = max(size, *map(abs, values))
    radii = [min(last_place(field) / 2, _COARSEST * size) + noise * size for field in fields]
    return Rounded(exercise.numbers(values), exercise.numbers(radii))

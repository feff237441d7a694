"""What a student typed for w, b and α, and how far each entry may be from what it stands for."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from svmcore.errors import InputError
from svmcore.homework.exercise import Exercise, Number, Numbers, read_named
from svmcore.typed import last_place, plain_marks, split_fields

# 0.3 is a fair rounding beside 12.7, but says too little about a value near 1/3.
_COARSEST = Fraction(1, 20)
_FLOAT_NOISE = Fraction(1, 10**8)
# Books write w or ω, and α, a or λ, often with a star.
_NAME = r"(?:alpha|[αaλwωb])\*?"
_WHOLE_NAME = re.compile(rf"^\s*{_NAME}\s*=", re.IGNORECASE)
_ENTRY_NAME = re.compile(rf"{_NAME}_?([\d₀-₉]{{1,3}})\*?\s*=\s*", re.IGNORECASE)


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

    def factor_of(self, values: Numbers) -> Number | None:
        """The multiple of `values`, which are not all zero, that these numbers are, if any."""
        direction = values / np.abs(values).max()  # or tiny values would square to zero
        factor: Number = self.values @ direction / (values @ direction)
        return factor if self.holds(factor * values) else None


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
    width = 0 if exercise.features is None else exercise.features.shape[1]
    fields = _fields("w", w, width), _fields("b", b, 1), _fields("α", alpha, len(exercise))
    noise = Fraction(0) if is_exact else _FLOAT_NOISE
    return Attempt(
        _read(exercise, "w", fields[0], noise),
        _read(exercise, "b", fields[1], noise, size=Fraction(1)),
        _read(exercise, "α", fields[2], noise),
        is_rounded=any(last_place(field) for box in fields for field in box),
    )


def _fields(name: str, text: str, count: int) -> list[str]:
    """The `count` entries of a box, or none. They come as `α* = (1/4, 0, 1/4)ᵀ`, or by name."""
    text = plain_marks(text).strip().removesuffix(".")
    if _ENTRY_NAME.match(text):
        return _by_name(name, text, count)
    fields = split_fields(_WHOLE_NAME.sub("", text))
    if fields and len(fields) != count:
        raise InputError("homework.error.count", name=name, found=len(fields), expected=count)
    return fields


def _by_name(name: str, text: str, count: int) -> list[str]:
    """`α₁ = α₃ = 1/4`, in any order. As in books, an entry that is not named is 0."""
    pieces = _ENTRY_NAME.split(text)
    named: dict[int, str] = {}
    value = ""
    for index, after in reversed(list(zip(pieces[1::2], pieces[2::2], strict=True))):
        number = int(unicodedata.normalize("NFKC", index))
        if number in named or not 1 <= number <= count:
            raise InputError("homework.error.index", name=name, index=number, count=count)
        value = after.strip(" ,;") if after else value  # nothing follows the α₁ of α₁ = α₃ = 1/4
        named[number] = value
    return [named.get(number, "0") for number in range(1, count + 1)]


def _read(
    exercise: Exercise, name: str, fields: list[str], noise: Fraction, size: Fraction = Fraction(0)
) -> Rounded | None:
    if not fields:
        return None
    values = [read_named(name, field) for field in fields]
    size = max(size, *map(abs, values))
    radii = [min(last_place(field) / 2, _COARSEST * size) + noise * size for field in fields]
    return Rounded(exercise.numbers(values), exercise.numbers(radii))

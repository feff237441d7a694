"""Filling in, encoding and scaling: learnt from training rows alone, then applied to any rows.

It is kept as plain numbers and names, so that a model file can hold it and `predict` can apply it
without scikit-learn. The tests compare it with scikit-learn's transformers.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svmcore import limits
from svmcore.arrays import Floats
from svmcore.errors import InputError
from svmcore.tables.names import match_categories
from svmcore.tables.table import is_mostly_blank
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.settings import Scale

# One column for each category can make a small file into a huge matrix.
_LARGEST_MATRIX_MB = 10 * limits.FILE_MB


@dataclass(frozen=True)
class Scaling:
    """A number x becomes (x - centre) / spread, and a missing one is taken to be `fill`."""

    fill: float
    centre: float
    spread: float


@dataclass(frozen=True)
class Encoding:
    """One 0/1 feature for each of `categories`; any other category sets none of them.

    A missing cell is taken to be `fill`. Without one it too sets none.
    """

    categories: tuple[str, ...]
    fill: str | None


@dataclass(frozen=True)
class Preparation:
    """The features are the scaled numeric columns, then each categorical column's 0/1 features."""

    scalings: tuple[Scaling, ...]
    encodings: tuple[Encoding, ...]

    @classmethod
    def learn(cls, inputs: Inputs, scale: Scale) -> "Preparation":
        preparation = cls(
            tuple(_learn_scaling(values, scale) for values in inputs.numbers.T),
            tuple(map(_learn_encoding, inputs.codes.T, inputs.levels)),
        )
        if (megabytes := 8 * len(inputs) * preparation.width // 10**6) > _LARGEST_MATRIX_MB:
            raise InputError(
                "workbench.too_wide",
                features=preparation.width,
                megabytes=megabytes,
                most=_LARGEST_MATRIX_MB,
            )
        return preparation

    @cached_property
    def width(self) -> int:
        return len(self.scalings) + sum(len(encoding.categories) for encoding in self.encodings)

    @cached_property
    def scaling_arrays(self) -> tuple[Floats, Floats, Floats]:
        """The fills, the centres and the spreads."""
        table = np.array([(each.fill, each.centre, each.spread) for each in self.scalings])
        fills, centres, spreads = table.reshape(-1, 3).T.copy()
        return fills, centres, spreads

    def filled_numbers(self, inputs: Inputs) -> Floats:
        fills, _, _ = self.scaling_arrays
        return np.where(np.isnan(inputs.numbers), fills, inputs.numbers)

    def apply(self, inputs: Inputs) -> Floats:
        _, centres, spreads = self.scaling_arrays
        scaled = self.filled_numbers(inputs)
        with np.errstate(over="ignore"):
            scaled -= centres
            scaled /= spreads
        if not (finite := np.isfinite(scaled).all(axis=0)).all():
            raise InputError("workbench.too_large", column=inputs.numeric[finite.argmin()])
        if not self.encodings:
            return scaled

        X = np.zeros((len(inputs), self.width))
        start = len(self.scalings)
        X[:, :start] = scaled
        for encoding, codes, levels in zip(
            self.encodings, inputs.codes.T, inputs.levels, strict=True
        ):
            # The fill comes last, where the code of a missing cell, -1, finds it.
            spellings = [*levels, encoding.fill or ""]
            places = np.array(match_categories(spellings, encoding.categories))[codes]
            rows = np.flatnonzero(places >= 0)
            X[rows, start + places[rows]] = 1
            start += len(encoding.categories)
        return X


def _learn_scaling(values: Floats, scale: Scale) -> Scaling:
    missing = np.isnan(values)
    present = values[~missing]
    if present.size == 0:
        return Scaling(0.0, 0.0, 1.0)
    # Sums and squares of numbers near 1 cannot overflow, and a power of two divides exactly.
    low, high = float(present.min()), float(present.max())
    unit = float(np.ldexp(0.5, np.frexp(max(-low, high))[1]))
    present /= unit
    fill = float(np.median(present))
    if scale == "none":
        centre, spread = 0.0, 1.0
    elif low == high:
        centre, spread = low, 1.0
    elif scale == "minmax":
        centre, spread = high / 2 + low / 2, high / 2 - low / 2
    else:
        filled = np.append(present, np.full(missing.sum(), fill))
        centre, spread = unit * float(filled.mean()), unit * float(filled.std())
    return Scaling(unit * fill, centre, spread or 1.0)


def _learn_encoding(codes: NDArray[np.int32], levels: tuple[str, ...]) -> Encoding:
    counts = np.bincount(codes[codes >= 0], minlength=len(levels))
    seen = tuple(levels[code] for code in np.flatnonzero(counts))
    return Encoding(seen, None if is_mostly_blank(codes < 0) else levels[counts.argmax()])

"""A table's feature columns as two matrices, still in their original units."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from svmcore.arrays import Floats, Indices
from svmcore.errors import InputError
from svmcore.tables import NumberColumn, Schema, Table, TextColumn


@dataclass(frozen=True, eq=False)
class Inputs:
    """A missing number is NaN. A category is a code into its column's `levels`; -1 is missing."""

    numeric: tuple[str, ...]
    numbers: Floats
    categorical: tuple[str, ...]
    codes: NDArray[np.int32]
    levels: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, table: Table, schema: Schema) -> "Inputs":
        numbers = np.empty((table.rows, len(schema.numeric)))
        for place, name in enumerate(schema.numeric):
            if not isinstance(column := table.column(name), NumberColumn):
                raise InputError("workbench.not_numeric", column=name)
            numbers[:, place] = column.values
        codes = np.empty((table.rows, len(schema.categorical)), dtype=np.int32)
        levels = []
        for place, name in enumerate(schema.categorical):
            if not isinstance(column := table.column(name), TextColumn):
                raise InputError("workbench.not_categorical", column=name)
            codes[:, place] = column.codes
            levels.append(column.levels)
        return cls(schema.numeric, numbers, schema.categorical, codes, tuple(levels))

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, rows: Indices) -> "Inputs":
        return replace(self, numbers=self.numbers[rows], codes=self.codes[rows])

    def values(self, name: str) -> Floats | NDArray[np.int32]:
        """One column's numbers or codes, as a view."""
        if name in self.numeric:
            return self.numbers[:, self.numeric.index(name)]
        return self.codes[:, self.categorical.index(name)]

"""A file as a spreadsheet would show it: text in rows and columns, none of it interpreted."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from svmcore.tables.table import Cells, Reading
from svmcore.text import Message


@dataclass(frozen=True, eq=False)
class Grid:
    """`widths` holds how many cells each row had before short rows were padded with blanks."""

    columns: tuple[Cells, ...]
    widths: NDArray[np.intp]
    reading: Reading
    receipt: tuple[Message, ...] = ()

    @property
    def height(self) -> int:
        return len(self.widths)

    def rows(self, indices: NDArray[np.intp]) -> list[tuple[str, ...]]:
        """A few rows, their cells trimmed."""
        columns = [column.take(indices).to_pylist() for column in self.columns]
        return [tuple(map(str.strip, row)) for row in zip(*columns, strict=True)]


def columns_of(rows: Sequence[Sequence[str]], width: int) -> list[Cells]:
    """The rows as `width` columns, short rows padded with blanks."""
    columns = [pa.array(cells, pa.string()) for cells in zip_longest(*rows, fillvalue="")]
    return columns + [blanks(len(rows))] * (width - len(columns))


def blanks(count: int) -> Cells:
    return pa.repeat("", count)


def mask(flags: pa.BooleanArray) -> NDArray[np.bool_]:
    return np.asarray(flags.to_numpy(zero_copy_only=False), dtype=np.bool_)

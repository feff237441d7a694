"""A table, and the choices that went into reading it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Literal, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from svmcore.errors import InputError
from svmcore.tables.names import match_name, some
from svmcore.text import Message

Kind = Literal["number", "text"]
Cells: TypeAlias = pa.StringArray

# The encodings that are told apart unaided. Any that Python knows can be asked for.
ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "big5hkscs",
    "cp1252",
)
SPACES = " "
SEPARATORS = (",", ";", "\t", "|", "，", SPACES)
DECIMALS = (".", ",")


@dataclass(frozen=True)
class ReadOptions:
    """What the user knows about a file. Whatever is left at None is worked out."""

    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None
    decimal: str | None = None
    sheet: str | None = None
    kinds: Mapping[str, Kind] = field(default_factory=dict)

    def __post_init__(self) -> None:
        choices = {"separator": SEPARATORS, "decimal": DECIMALS}
        for option, allowed in choices.items():
            if (value := getattr(self, option)) not in (None, *allowed):
                spelled = [repr(choice) for choice in allowed]
                raise InputError("tables.bad_option", option=option, value=value, allowed=spelled)


@dataclass(frozen=True)
class Reading:
    """How a file was read, whether chosen or worked out."""

    format: Literal["text", "xlsx", "libsvm"]
    encoding: str | None = None
    separator: str | None = None
    header: bool = False
    decimal: str = "."
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    skipped_rows: int = 0


@dataclass(frozen=True, eq=False)
class Written:
    """A column exactly as the file has it."""

    heading: str
    cells: Cells


@dataclass(frozen=True, eq=False)
class NumberColumn:
    """`values` are finite, or NaN where a cell is missing."""

    kind: ClassVar[Kind] = "number"
    name: str
    written: Cells
    values: NDArray[np.float64]
    unit: str = ""

    @property
    def missing(self) -> NDArray[np.bool_]:
        return np.isnan(self.values)

    @cached_property
    def distinct(self) -> NDArray[np.float64]:
        return np.unique(self.values[~self.missing])

    @property
    def distinct_count(self) -> int:
        return len(self.distinct)

    @property
    def is_whole(self) -> bool:
        return np.array_equal(self.distinct, np.round(self.distinct))

    def take(self, rows: NDArray[np.intp]) -> "NumberColumn":
        return replace(self, written=self.written.take(rows), values=self.values[rows])


@dataclass(frozen=True, eq=False)
class TextColumn:
    """`codes` index the sorted `levels`, or are -1 where a cell is missing."""

    kind: ClassVar[Kind] = "text"
    name: str
    written: Cells
    codes: NDArray[np.int32]
    levels: tuple[str, ...]

    @property
    def missing(self) -> NDArray[np.bool_]:
        return self.codes < 0

    @cached_property
    def distinct_count(self) -> int:
        """Fewer than the levels, once rows have been left out."""
        return int(np.count_nonzero(np.bincount(self.codes + 1)[1:]))

    def take(self, rows: NDArray[np.intp]) -> "TextColumn":
        return replace(self, written=self.written.take(rows), codes=self.codes[rows])


Column = NumberColumn | TextColumn


@dataclass(frozen=True, eq=False)
class Table:
    """Typed columns, beside the file's own `cells` and a `receipt` of all that reading changed.

    `row_numbers` count from 1, as a spreadsheet would show the file.
    """

    columns: tuple[Column, ...]
    cells: tuple[Written, ...]
    row_numbers: NDArray[np.intp]
    reading: Reading
    receipt: tuple[Message, ...]

    @property
    def rows(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def column(self, name: str) -> Column:
        return self.columns[self.names.index(require_name(name, self.names))]

    def take(self, rows: NDArray[np.intp]) -> "Table":
        return replace(
            self,
            columns=tuple(column.take(rows) for column in self.columns),
            cells=tuple(Written(own.heading, own.cells.take(rows)) for own in self.cells),
            row_numbers=self.row_numbers[rows],
        )


def is_mostly_blank(missing: NDArray[np.bool_]) -> bool:
    """Among categories, so common a blank is an answer, like an unticked box, and no gap."""
    return bool(missing.mean() > 0.5)


def require_name(name: str, names: tuple[str, ...]) -> str:
    if (found := match_name(name, names)) is None:
        raise InputError("tables.no_such_column", name=name, names=some(names, 30))
    return found

"""Reading a second file so that its columns mean what they meant in the first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from svmcore.errors import InputError
from svmcore.tables.columns import read_text
from svmcore.tables.names import match_name, some
from svmcore.tables.numbers import MISSING_NUMBER
from svmcore.tables.reader import AUTOMATIC, read_body, typed
from svmcore.tables.roles import Roles
from svmcore.tables.table import Column, Kind, NumberColumn, Reading, ReadOptions, Table
from svmcore.text import Message


@dataclass(frozen=True)
class Schema:
    """The training file's `columns`, which of them a model uses, and how the file was written."""

    columns: tuple[str, ...]
    numeric: tuple[str, ...]
    categorical: tuple[str, ...]
    label: str
    header: bool
    decimal: str
    units: tuple[tuple[str, str], ...] = ()  # the numeric columns that had one, each with it

    @classmethod
    def of(cls, table: Table, roles: Roles) -> "Schema":
        header, decimal = table.reading.header, table.reading.decimal
        columns = map(table.column, roles.numeric)
        units = tuple((c.name, c.unit) for c in columns if isinstance(c, NumberColumn) and c.unit)
        return cls(
            table.names, roles.numeric, roles.categorical, roles.label, header, decimal, units
        )

    @property
    def kinds(self) -> dict[str, Kind]:
        """Each feature's kind, in file order."""
        kinds: dict[str, Kind] = dict.fromkeys(self.numeric, "number")
        kinds |= dict.fromkeys(self.categorical, "text")
        return {name: kinds[name] for name in self.columns if name in kinds}


def read_like(data: bytes, schema: Schema, options: ReadOptions = AUTOMATIC) -> Table:
    """The schema's features, and its label if the file has one, under the schema's names."""
    body = read_body(data, options, schema.columns if schema.header else ())
    if not schema.header and options.header is None and body.reading.header:
        # A single row, or rows of words alone, can pass for a header.
        has_numbers = bool(schema.numeric)
        body = body if has_numbers else read_body(data, replace(options, header=False))
    sources, notes = _sources(schema, body.names, body.reading)
    kinds = schema.kinds
    table = typed(
        body,
        {source: kinds[name] for name, source in sources.items() if name in kinds},
        options.decimal,
        schema.decimal if schema.decimal == "," and body.reading.separator == ";" else None,
    )

    columns = []
    for name in schema.columns:
        if name in sources and (name in kinds or name == schema.label):
            columns.append(_checked(replace(table.column(sources[name]), name=name)))
        elif name in kinds:
            columns.append(_zeros(name, kinds[name], table.rows))
    notes += _changes_of_unit(schema, columns)
    unused = set(table.names) - {sources.get(column.name) for column in columns}
    receipt = [note for note in table.receipt if note.values.get("column") not in unused]
    return replace(table, columns=tuple(columns), receipt=(*receipt, *notes))


def _changes_of_unit(schema: Schema, columns: list[Column]) -> Iterator[Message]:
    """Bare numbers are taken to be in the old unit; but in place of 40% they may well say 0.4."""
    units = dict(schema.units)
    for column in columns:
        if isinstance(column, NumberColumn) and (was := units.get(column.name)):
            if column.unit not in (was, ""):
                yield Message("tables.other_unit", column=column.name, was=was, now=column.unit)
            elif was == "%" and not column.unit and not column.missing.all():
                yield Message("tables.bare_percentages", column=column.name)


def _sources(
    schema: Schema, names: tuple[str, ...], reading: Reading
) -> tuple[dict[str, str], list[Message]]:
    """For each of the schema's columns that the file has, its name in the file."""
    features = list(schema.kinds)
    unlabelled = [name for name in schema.columns if name != schema.label]
    if reading.format == "libsvm":
        return _libsvm_sources([schema.label, *unlabelled], names)

    if reading.header:
        found = {name: match_name(name, names) for name in [*features, schema.label]}
        # One column cannot stand for both "x" and "X": it goes to the name it equals.
        sources = {
            name: source
            for name, source in found.items()
            if source is not None and (source == name or source not in schema.columns)
        }
        absent = [name for name in features if name not in sources]
        if not absent:
            return sources, []
        if schema.header or sources:
            raise InputError("tables.missing_columns", names=some(absent), found=some(names, 30))

    for layout in (schema.columns, unlabelled):
        if len(layout) == len(names):
            by_position = schema.header or reading.header or layout is unlabelled
            notes = [Message("tables.receipt.by_position", names=some(layout))]
            return dict(zip(layout, names, strict=True)), notes if by_position else []
    raise InputError("tables.wrong_column_count", found=len(names), expected=len(schema.columns))


def _libsvm_sources(
    layout: list[str], names: tuple[str, ...]
) -> tuple[dict[str, str], list[Message]]:
    extra = names[len(layout) :]
    notes = [Message("tables.receipt.extra_columns", names=some(extra))] if extra else []
    return dict(zip(layout, names, strict=False)), notes


def _checked(column: Column) -> Column:
    """A column of nothing but words, where numbers are due, is the wrong column."""
    if isinstance(column, NumberColumn) and column.missing.all():
        words = read_text(column.name, column.written)[0].levels
        if any(word not in MISSING_NUMBER for word in words) and len(column.values) > 1:
            raise InputError("tables.no_numbers", column=column.name, cells=some(words, 3))
    return column


def _zeros(name: str, kind: Kind, rows: int) -> Column:
    """A column that a LIBSVM file never mentions."""
    cells = pa.repeat("0", rows)
    return (
        read_text(name, cells)[0] if kind == "text" else NumberColumn(name, cells, np.zeros(rows))
    )

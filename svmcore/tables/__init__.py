"""From a file's bytes to a table, and what each column is for."""

from svmcore.tables.labels import Labels, check_labels, read_labels, without_strays
from svmcore.tables.names import match_name
from svmcore.tables.reader import read_table
from svmcore.tables.roles import Roles, column_roles
from svmcore.tables.samples import SAMPLES, sample_csv
from svmcore.tables.schema import Schema, read_like
from svmcore.tables.sizes import check_size
from svmcore.tables.suggestion import suggest_label
from svmcore.tables.table import (
    DECIMALS,
    ENCODINGS,
    SEPARATORS,
    Column,
    Kind,
    NumberColumn,
    Reading,
    ReadOptions,
    Table,
    TextColumn,
    Written,
)

__all__ = [
    "DECIMALS",
    "ENCODINGS",
    "SAMPLES",
    "SEPARATORS",
    "Column",
    "Kind",
    "Labels",
    "NumberColumn",
    "ReadOptions",
    "Reading",
    "Roles",
    "Schema",
    "Table",
    "TextColumn",
    "Written",
    "check_labels",
    "check_size",
    "column_roles",
    "match_name",
    "read_labels",
    "read_like",
    "read_table",
    "sample_csv",
    "suggest_label",
    "without_strays",
]

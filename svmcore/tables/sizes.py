"""Refusing a file that is too large, before the work of reading it."""

from svmcore import limits
from svmcore.errors import InputError

_MB = 2**20
_LEAST_BYTES_PER_CELL = 2  # a digit and a separator

# Titles, a header and notes are not rows of data. Until they are told apart, allow for them.
SPARE_ROWS = 100


def check_size(byte_count: int) -> None:
    if byte_count > limits.FILE_MB * _MB:
        raise InputError("tables.too_large", limit=limits.FILE_MB)


def check_unpacked_size(byte_count: int) -> None:
    if byte_count > limits.FILE_MB * _MB:
        raise InputError("tables.too_large_unpacked", limit=limits.FILE_MB)


def check_shape(rows: int, columns: int, spare_rows: int = SPARE_ROWS) -> None:
    if rows > limits.ROWS + spare_rows:
        raise InputError("tables.too_many_rows", limit=limits.ROWS)
    if columns > limits.COLUMNS:
        raise InputError("tables.too_many_columns", count=columns, limit=limits.COLUMNS)
    # A sparse file may be small, and yet fill the memory once every cell is written out.
    check_unpacked_size(rows * columns * _LEAST_BYTES_PER_CELL)

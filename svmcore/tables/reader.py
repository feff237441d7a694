"""The way from bytes to a `Table`: decode, cut into cells, tidy, type."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import chardet

from svmcore.errors import InputError
from svmcore.tables.columns import ColumnReader, find_decimal, missing_marks, read_text
from svmcore.tables.delimited import read_delimited, sample_lines
from svmcore.tables.libsvm import is_libsvm, read_libsvm
from svmcore.tables.numbers import is_number
from svmcore.tables.sizes import check_size
from svmcore.tables.table import ENCODINGS, Kind, ReadOptions, Table, require_name
from svmcore.tables.tidy import Body, tidy
from svmcore.tables.workbook import ZIP_SIGNATURE, read_workbook
from svmcore.threads import share_out

AUTOMATIC = ReadOptions()

_BYTES_TO_TELL_ENCODING = 16 * 2**20


def read_table(data: bytes, options: ReadOptions = AUTOMATIC) -> Table:
    """Read delimited text, xlsx or LIBSVM, told apart by content and not by a file's name."""
    body = read_body(data, options)
    kinds = {require_name(name, body.names): kind for name, kind in options.kinds.items()}
    return typed(body, kinds, options.decimal)


def read_body(data: bytes, options: ReadOptions, known_names: Sequence[str] = ()) -> Body | Table:
    """The file's data before typing; or a table at once, if the format allows only numbers."""
    check_size(len(data))
    if data.startswith(ZIP_SIGNATURE):
        return tidy(read_workbook(data, options.sheet), options.header, known_names)
    text, encoding = _decode(data, options.encoding)
    if not (lines := sample_lines(text)):
        raise InputError("tables.empty")
    if options.separator is None and is_libsvm(lines):
        return read_libsvm(text, encoding)
    if lines[0].lstrip().lower().startswith(("{", "<!doctype", "<html", "<?xml")):
        raise InputError("tables.not_a_table")
    return tidy(read_delimited(text, encoding, options.separator), options.header, known_names)


def _decode(data: bytes, chosen: str | None) -> tuple[str, str]:
    encoding = (
        chosen
        or chardet.detect(
            data,
            max_bytes=_BYTES_TO_TELL_ENCODING,
            include_encodings=("ascii", *ENCODINGS),
            compat_names=False,
        )["encoding"]
    )
    if encoding == "ascii":  # only the start was looked at, and UTF-8 reads that alike
        encoding = "utf-8"
    if encoding is None:
        raise InputError("tables.binary")
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        raise InputError("tables.no_such_encoding", encoding=encoding) from None
    except UnicodeError:
        raise InputError("tables.wrong_encoding", encoding=encoding) from None


def typed(
    body: Body | Table, kinds: Mapping[str, Kind], decimal: str | None, usual: str | None = None
) -> Table:
    """Give each column its kind. `usual` is the decimal mark where nothing in the file tells."""
    if isinstance(body, Table):
        retyped = tuple(
            read_text(column.name, column.written)[0]
            if kinds.get(column.name) == "text"
            else column
            for column in body.columns
        )
        return replace(body, columns=retyped)

    written = [own.cells for own in body.cells]
    mark = decimal or find_decimal(written, usual or _customary_decimal(body))
    reader = ColumnReader(body.row_numbers, mark, insist=decimal is not None)
    read = share_out(
        lambda named, _: reader.read(*named, kinds.get(named[0])),
        list(zip(body.names, written, strict=True)),
    )
    columns = tuple(column for column, _ in read)
    receipt = (
        *body.receipt,
        *(note for _, notes in read for note in notes),
        *missing_marks(columns),
    )
    reading = replace(body.reading, decimal=mark)
    return Table(columns, body.cells, body.row_numbers, reading, receipt)


def _customary_decimal(body: Body) -> str:
    """Semicolons come from countries with a decimal comma: believe that if the cells have any."""
    if body.reading.separator in (",", None):
        return "."
    first_cells = (cell for own in body.cells for cell in own.cells[:20].to_pylist())
    return "," if any("," in cell and is_number(cell) for cell in first_cells) else "."

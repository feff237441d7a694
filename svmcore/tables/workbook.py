"""Reading one sheet of an xlsx workbook."""

import io
import re
import zipfile
import zlib

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from svmcore.errors import InputError
from svmcore.tables.grid import Grid, columns_of
from svmcore.tables.names import some
from svmcore.tables.sizes import check_shape, check_unpacked_size
from svmcore.tables.table import Reading
from svmcore.text import Message

ZIP_SIGNATURE = b"PK\x03\x04"

_CELL_LETTERS = re.compile(rb"""\sr=["']([A-Za-z]+)\d""")
_CELL_ROW = re.compile(rb"""\sr=["'][A-Za-z]*(\d{1,12})""")
_DAMAGE = (zipfile.BadZipFile, zlib.error, CalamineError, EOFError, OSError, RuntimeError)


def read_workbook(data: bytes, sheet: str | None) -> Grid:
    """The named sheet, or else the fullest one on show."""
    try:
        _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        names = tuple(about.name for about in sheets)
        if sheet is not None and sheet not in names:
            raise InputError("tables.no_such_sheet", name=sheet, names=some(names))
        visible = [about.name for about in sheets if about.visible == SheetVisibleEnum.Visible]
        wanted = visible if sheet is None else [sheet]
        candidates = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
        chosen = max(candidates, key=lambda each: each.height * each.width, default=None)
        if chosen is None or chosen.start is None:
            raise InputError("tables.empty")
        rows = chosen.to_python(skip_empty_area=False)
    except InputError:
        raise
    except (*_DAMAGE, ValueError):
        raise InputError("tables.damaged_workbook") from None

    margin = chosen.start[1]
    columns = columns_of([[_spelled(cell) for cell in row[margin:]] for row in rows], chosen.width)
    note = Message("tables.receipt.sheet", sheet=chosen.name, names=some(names))
    return Grid(
        tuple(columns),
        np.full(len(rows), len(columns)),
        Reading("xlsx", sheet=chosen.name, sheets=names),
        (note,) if len(names) > 1 else (),
    )


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("tables.binary")
        check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            # Unpacking also proves that the declared size was true.
            content = archive.read(member)
            if b"sheetData" in content:
                _check_extent(content)


def _check_extent(sheet: bytes) -> None:
    """One stray cell far from the rest makes the library allocate all the cells between them."""
    letters = max(set(_CELL_LETTERS.findall(sheet)), key=lambda s: (len(s), s.upper()), default=b"")
    columns = 0
    for letter in letters[:5].upper():
        columns = 26 * columns + letter - ord("A") + 1
    check_shape(max(map(int, set(_CELL_ROW.findall(sheet))), default=0), columns)


def _spelled(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)

import datetime
import io
import zipfile

import openpyxl
import pytest

from svmcore import InputError, limits
from svmcore.tables import ReadOptions, read_table

ROWS = [["x", "n", "ok", "day"]] + [
    [0.1 * i, i, i % 2 == 0, datetime.date(2024, 1, i)] for i in range(1, 7)
]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def repacked(data, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return out.getvalue()


def test_a_table_is_found_anywhere_on_the_fullest_sheet():
    placed = [[], [None, "Results"], [], *([None, *row] for row in ROWS)]
    table = read_table(workbook(about=[["Read me"]], data=placed))
    assert table.names == ("x", "n", "ok", "day")
    assert table.column("x").values == pytest.approx([0.1, 0.2, 0.3, 0.4, 0.5, 0.6], rel=1e-15)
    assert table.cells[1].cells.to_pylist() == list("123456")
    assert table.column("ok").levels == ("FALSE", "TRUE")
    assert table.row_numbers[0] == 5
    assert "Read the sheet data, out of about, data" in table.receipt[0].plain()


def test_a_sheet_can_be_chosen():
    data = workbook(train=ROWS, test=ROWS[:3])
    assert read_table(data, ReadOptions(sheet="test")).rows == 2
    with pytest.raises(InputError, match="Its sheets are train, test"):
        read_table(data, ReadOptions(sheet="other"))


def test_empty_and_damaged_workbooks_and_other_archives_are_refused():
    data = workbook(data=ROWS)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("data.csv", "a,b\n1,2\n")
    for bad, cause in [
        (workbook(data=[]), "is empty"),
        (data[: len(data) // 2], "damaged"),
        (repacked(data, lambda sheet: sheet[: len(sheet) // 2]), "damaged"),
        (archive.getvalue(), "Unpack it"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_table(bad)


def test_the_size_limit_holds_for_the_unpacked_workbook(monkeypatch):
    monkeypatch.setattr(limits, "FILE_MB", 1)
    data = repacked(workbook(data=ROWS), lambda sheet: sheet + b" " * 2**21)
    assert len(data) < 20_000
    with pytest.raises(InputError, match=r"Unpacked.*1 MB"):
        read_table(data)


def test_a_stray_cell_in_the_far_corner_is_refused_before_it_fills_the_memory():
    def move_last_cell(sheet):
        return sheet.replace(b'r="D7"', b'r="ZZ1000000"')

    with pytest.raises(InputError, match="Unpacked"):
        read_table(repacked(workbook(data=ROWS), move_last_cell))

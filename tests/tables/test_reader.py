"""Messy files read like the clean one, or are refused with the cause."""

import gzip
import pickle

import numpy as np
import pytest

from svmcore import InputError, limits
from svmcore.tables import ReadOptions, read_table

HEADER = ["length", "weight", "kind"]
ROWS = [
    ["1.5", "20", "pear"],
    ["-2.25", "35", "fig"],
    ["3", "41", "pear"],
    ["0.125", "18", "fig"],
    ["7.75", "52", "pear"],
    ["4.5", "27", "fig"],
]
CLEAN = [[float(a) for a, _, _ in ROWS], [float(b) for _, b, _ in ROWS], [c for *_, c in ROWS]]


def lines(rows=(HEADER, *ROWS), separator=",", cell="{}"):
    return "".join(separator.join(map(cell.format, row)) + "\n" for row in rows)


def read(text, **options):
    return read_table(text.encode() if isinstance(text, str) else text, ReadOptions(**options))


def contents(table):
    return [
        [None if np.isnan(value) else value for value in column.values]
        if column.kind == "number"
        else [None if code < 0 else column.levels[code] for code in column.codes]
        for column in table.columns
    ]


def receipt(table):
    return " ".join(note.plain() for note in table.receipt)


TOP, BOTTOM = lines([HEADER, *ROWS[:3]]), lines(ROWS[3:])
MESSY = {
    "clean": (lines(), ""),
    "semicolons": (lines(separator=";"), ""),
    "decimal commas": (lines(separator=";").replace(".", ","), ""),
    "quoted decimal commas": (lines(cell='"{}"').replace(".", ","), ""),
    "tabs": (lines(separator="\t"), ""),
    "bars": (lines(separator="|"), ""),
    "full-width commas": (lines(separator="，"), ""),
    "aligned": (lines(separator=" ", cell="{:>9}"), ""),
    "aligned, decimal commas": (lines(separator=" ", cell="{:<9}").replace(".", ","), ""),
    "spaces and quotes": (lines(separator=" ", cell='"{}"'), ""),
    "uneven tabs": (lines(separator="\t").replace("\t35", "\t\t35"), ""),
    "space after comma": (lines(separator=", "), ""),
    "space before quote": (lines(separator=", ", cell='"{}"'), ""),
    "windows": (lines().replace("\n", "\r\n"), ""),
    "old mac": (lines().replace("\n", "\r"), ""),
    "no last newline": (lines().strip(), ""),
    "trailing separators": (lines().replace("\n", ",\n"), ""),
    "trailing separator in header": (lines().replace("\n", ",\n", 1), ""),
    "trailing separators in data": (lines([HEADER]) + lines(ROWS).replace("\n", ",\n"), ""),
    "true minus": (lines().replace("-", "−"), ""),
    "brackets": (lines().replace("-2.25", "(2.25)"), ""),
    "savetxt": ("# " + lines(), ""),
    "savetxt with spaces": ("# " + lines(separator=" "), ""),
    "sep line": ("sep=;\n" + lines(separator=";"), "above the table: row 1."),
    "title": ("Fruit, as weighed\n\n" + lines(), "above the table: row 1."),
    "padded title": ("Fruit,,\nYear,2024,\n,,\n" + lines(), "above the table: rows 1, 2."),
    "wordy title": ("All the fruit we weighed\n" + lines(separator=" "), "above the table: row 1."),
    "comments": ("# a, b, c\n# d\n" + lines(), "above the table: rows 1, 2."),
    "group headings": ("size,size,\n" + lines(), "above the table: row 1."),
    "units": (lines([HEADER, ["cm", "g", ""], *ROWS]), "second line of the header: row 2."),
    "units and dashes": (lines([HEADER, ["cm", "-", "-"], *ROWS]), "of the header: row 2."),
    "full stop": (lines().replace("pear", "pear.", 1), "pear. counts as pear"),
    "blank rows": (TOP + "\n,,\n  \n" + BOTTOM + "\n\n", "as blank: rows 5, 6, 7."),
    "comment between": (TOP + "# second day\n" + BOTTOM, "repeats of the header: row 5."),
    "ruled line": (TOP + "---,---,---\n" + BOTTOM, "repeats of the header: row 5."),
    "joined files": (TOP + lines([HEADER]) + BOTTOM, "repeats of the header: row 5."),
    "total": (lines() + "Total,193,\n", "under the table: row 8."),
    "source": (lines() + "\nSource: the market\n", "under the table: row 9."),
    "empty column": (lines().replace(",", ",,"), "nor a value: columns 2, 4."),
    "letter case": (lines().replace("pear", " Pear", 1), "Pear counts as pear"),
}


@pytest.mark.parametrize("name", MESSY)
def test_a_messy_file_reads_like_the_clean_one_and_the_receipt_says_what_changed(name):
    text, note = MESSY[name]
    table = read(text)
    assert list(table.names) == HEADER
    assert contents(table) == CLEAN
    assert note in receipt(table) if note else not table.receipt


@pytest.mark.parametrize("above", ["", "Fruit\n", "# weighed, in 2024\n\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "  "])
def test_columns_without_a_header_are_named_by_position(separator, above):
    table = read(above + lines(ROWS, separator))
    assert table.names == ("c1", "c2", "c3")
    assert contents(table) == CLEAN


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8", ["长度", "重量", "种类", "苹果", "香蕉"]),
        ("utf-8-sig", ["长度", "重量", "种类", "苹果", "香蕉"]),
        ("utf-16", ["长度", "重量", "种类", "苹果", "香蕉"]),
        ("gb18030", ["长度", "重量", "种类", "苹果", "香蕉"]),
        ("big5hkscs", ["長度", "重量", "種類", "蘋果", "香蕉"]),
        ("cp1252", ["Größe", "Maß", "Variété", "pêche", "mûre"]),
    ],
)
def test_encodings(encoding, words):
    text = lines([words[:3], *ROWS]).replace("pear", words[3]).replace("fig", words[4])
    table = read(text.encode(encoding))
    assert table.reading.encoding == encoding
    assert list(table.names) == words[:3]
    assert set(table.columns[2].levels) == set(words[3:])


def test_the_only_accent_may_come_late_in_a_long_file():
    table = read((lines() + lines(ROWS) * 4000 + "1,2,pêche mûre\n").encode("cp1252"))
    assert "pêche mûre" in table.column("kind").levels


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("colour,size\nred,big\nblue,small\nred,small\nblue,big\n", True),
        ("red,big\nblue,small\nred,small\nblue,big\n", False),
        ("0,1,2\n" + "0.5,1.5,1\n2.5,3.5,0\n" * 3, True),
        ("2019,2020,kind\n" + "5,15,a\n25,35,b\n" * 3, True),
        ("0,1,a\n" + "5,15,a\n25,35,b\n" * 3, False),
        ("?,20,pear\n" + lines(ROWS), False),
        ("oops,20,pear\n" + lines(ROWS), False),
    ],
)
def test_a_header_is_told_from_a_first_row_of_data(text, header):
    table = read(text)
    assert table.reading.header == header
    assert table.rows == text.count("\n") - header


def test_each_assumption_can_be_overruled():
    assert read(lines(), header=False).rows == 7
    assert read(lines(ROWS), header=True).names == ("1.5", "20", "pear")
    assert read(lines(), separator=";").names == ("length,weight,kind",)
    assert read("é,b\n1,2\n", encoding="cp1252").names[0] == "Ã©"
    assert read("вес,b\n1,2\n".encode("cp1251"), encoding="cp1251").names[0] == "вес"
    assert read(lines(), kinds={" WEIGHT": "text"}).column("weight").levels[0] == "18"
    assert contents(read("a;b\n1.234;x\n2.500;y\n", decimal=","))[0] == [1234, 2500]


def test_repeated_and_empty_names_become_unique_and_stay_as_written():
    table = read("x,x,,x_2\n1,2,3,4\n5,6,7,8\n")
    assert table.names == ("x", "x_3", "c3", "x_2")
    assert [own.heading for own in table.cells] == ["x", "x", "", "x_2"]
    assert "Column 2 repeats the name x" in receipt(table)


def test_row_names_written_by_r_get_a_column_of_their_own():
    table = read('"x" "a b"\n"1" 0.5 "p q"\n"2" 1.5 "r"\n"3" 2.5 "r"\n')
    assert table.names == ("c1", "x", "a b")
    assert contents(table)[1:] == [[0.5, 1.5, 2.5], ["p q", "r", "r"]]


def test_cells_stay_as_written():
    table = read('zip,x,note\n00501, 1.50,"two\nlines, ""quoted"""\n00502,?,5" pipe\n')
    assert [own.cells.to_pylist() for own in table.cells] == [
        ["00501", "00502"],
        [" 1.50", "?"],
        ['two\nlines, "quoted"', '5" pipe'],
    ]


def test_row_numbers_are_those_of_the_file():
    table = read("Fruit\n" + TOP + "\n" + BOTTOM)
    assert table.row_numbers.tolist() == [3, 4, 5, 7, 8, 9]
    assert table.take(np.array([3])).row_numbers.tolist() == [7]


def test_a_short_row_is_padded_and_named():
    table = read(TOP + "9,9\n" + BOTTOM)
    assert [column[3] for column in contents(table)] == [9, 9, None]
    assert "count as missing: row 5." in receipt(table)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b" \n\n", "is empty"),
        (b",,\n,,\n", "is empty"),
        (lines([HEADER]), "no rows of data"),
        (gzip.compress(lines().encode(), mtime=0), "binary"),
        (pickle.dumps(np.arange(100)), "binary"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        ('{"a": 1, "b": 2}\n', "JSON"),
        ("<!DOCTYPE html>\n<p>Not found, sorry</p>", "web page"),
        (TOP + "1,5,20,fig\n" + BOTTOM, "Row 5 has 4 cells where 3"),
        (lines([HEADER]) + "1,5,20,5,fig\n" * 4, "Row 2 has 5 cells where 3"),
        (TOP + '1,2,"fig\n' + BOTTOM, "line 5"),
        (TOP + '1,"2,fig\n' + BOTTOM * 9000, "line 5"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_wrong_options_are_refused():
    with pytest.raises(InputError, match="not valid utf-8"):
        read("é,b\n1,2\n".encode("cp1252"), encoding="utf-8")
    with pytest.raises(InputError, match="no encoding called utf-9"):
        read(lines(), encoding="utf-9")
    with pytest.raises(InputError, match="separator cannot be x"):
        read(lines(), separator="x")
    with pytest.raises(InputError, match="The columns are length, weight, kind"):
        read(lines(), kinds={"height": "text"})


@pytest.mark.parametrize(
    ("limit", "value", "text", "cause"),
    [
        ("FILE_MB", 1, "1,2\n" * 300_000, "limit of 1 MB"),
        ("FILE_MB", 1, "a," * 999 + "\n" + "1,2\n" * 1000, "Unpacked"),
        ("ROWS", 5, lines(), "limit of 5"),
        ("ROWS", 5, "1 2\n" * 500, "limit of 5"),
        ("COLUMNS", 2, lines(), "3 columns, and the limit is 2"),
    ],
    ids=["bytes", "padded", "rows", "aligned rows", "columns"],
)
def test_limits(monkeypatch, limit, value, text, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_file_right_at_the_limits_is_read(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 6)
    monkeypatch.setattr(limits, "COLUMNS", 3)
    assert read("Fruit\n" + lines()).rows == 6

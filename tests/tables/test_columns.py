import numpy as np
import pytest

from svmcore.tables import ReadOptions, read_table


def read_column(cells, separator=";"):
    rows = [f'"{cell}"{separator}{"ab"[index % 2]}' for index, cell in enumerate(cells)]
    table = read_table("\n".join([f"x{separator}kind", *rows]).encode())
    return table.column("x"), " ".join(note.plain() for note in table.receipt)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["+1", "1e3", ".5", "2."], [1, 1000, 0.5, 2]),
        (["1,234.5", "12", "1,000", "2,000,000"], [1234.5, 12, 1000, 2e6]),
        (["1.234,5", "12", "1.000", "0,25"], [1234.5, 12, 1000, 0.25]),
        (["1 234,5", "1\u00a0000", "1'000"], [1234.5, 1000, 1000]),
        (["−3", "(4)", "5-", "１２"], [-3, -4, -5, 12]),
        (["$1,200.50", "-$3", "$-4", "5"], [1200.5, -3, -4, 5]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["1.5万", "20万"], [1.5, 20]),
        (["3次", "12次", "4"], [3, 12, 4]),
        (["5.1 cm", "4cm", "3"], [5.1, 4, 3]),
        (["1", "?", "NA", "", "-", "n/a", "2"], [1, *[np.nan] * 5, 2]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    column, receipt = read_column(cells)
    np.testing.assert_array_equal(column.values, values)
    assert "not usable" not in receipt


@pytest.mark.parametrize("odd", ["12..5", "oops", "<0.1", "inf", "1e999", "#DIV/0!", "7 kg", "(3"])
def test_an_odd_cell_is_named_and_the_column_stays_numeric(odd):
    column, receipt = read_column(["1.5", "2.5", odd, "3.5", "4.5", "5.5"])
    np.testing.assert_array_equal(column.values, [1.5, 2.5, np.nan, 3.5, 4.5, 5.5])
    assert f"{odd} (row 4)" in receipt


def test_a_value_in_another_unit_is_not_taken_for_the_usual_one():
    column, receipt = read_column(["5 cm", "6 cm", "70 mm", "8 cm", "9 cm"])
    np.testing.assert_array_equal(column.values, [5, 6, np.nan, 8, 9])
    assert "70 mm (row 4)" in receipt
    assert "without the unit cm" in receipt


@pytest.mark.parametrize(("separator", "value"), [(",", 1234.0), (";", 1.234)])
def test_a_number_with_two_readings_is_never_guessed_silently(separator, value):
    column, receipt = read_column(["1,234", "2,500"], separator)
    assert column.values[0] == value
    assert f"1,234 could be read two ways and is taken as {value}" in receipt


def test_each_column_keeps_its_own_decimal_mark():
    table = read_table(b"a;b;c\n1,5;0.25;7,5\n2,5;1.234;8,5\n")
    assert table.column("a").values.tolist() == [1.5, 2.5]
    assert table.column("b").values.tolist() == [0.25, 1.234]


@pytest.mark.parametrize(
    "cells",
    [["0", "1", "2", "3+"] * 10, ["1st", "2nd", "3rd"] * 3, ["A1", "A2"] * 3, ["+", "-"] * 3],
)
def test_categories_that_resemble_numbers_stay_categories(cells):
    column, _ = read_column(cells)
    assert [column.levels[code] for code in column.codes] == cells


def test_none_is_a_category_and_a_question_mark_is_not():
    column, receipt = read_column(["None", "Some", "?", "None"])
    assert column.levels == ("None", "Some")
    assert column.missing.tolist() == [False, False, True, False]
    assert "Cells that say ? count as missing" in receipt


def test_letter_case_tells_short_codes_apart_but_not_words():
    assert read_column(["AA", "Aa", "aa"] * 2)[0].levels == ("AA", "Aa", "aa")
    assert read_column(["yes", "Yes", "no", "NO", "yes", "no"])[0].levels == ("no", "yes")


def test_invisible_characters_make_no_new_category():
    rows = "".join(f"{i},{city}\n" for i, city in enumerate(["Lyon", "Nice", "Lyon\u200b"] * 3))
    assert read_table(f"n,city\n{rows}".encode()).column("city").levels == ("Lyon", "Nice")


@pytest.mark.parametrize("amount", ["{}k", "${}M", "{}万元"])
def test_a_bare_number_is_not_taken_to_share_a_multiplier(amount):
    column, receipt = read_column([*map(amount.format, (1.2, 3, 4.5, 6, 7)), "800"])
    np.testing.assert_array_equal(column.values, [1.2, 3, 4.5, 6, 7, np.nan])
    assert "800 (row 7)" in receipt


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("Supplier ZIP", ["2134", "10001", "60614"], "text"),
        ("邮编", ["100000", "200000", "510000"], "text"),
        ("store_id", ["1", "2", "17"], "text"),
        ("area", ["01067", "80331", "20095"], "text"),
        ("card", ["6222020200112233445", "6222020200112233446"], "text"),
        ("area", ["1067", "80331", "20095"], "number"),
        ("month", ["01", "02", "12"], "number"),
        ("sex code", ["1", "2"], "number"),
    ],
)
def test_codes_are_categories_and_the_user_can_say_otherwise(name, cells, kind):
    data = "\n".join([f"{name},kind", *(f"{cell},a" for cell in cells * 4)]).encode()
    table = read_table(data)
    assert table.column(name).kind == kind
    assert ("read as codes" in " ".join(map(str, table.receipt))) == (kind == "text")
    assert read_table(data, ReadOptions(kinds={name: "number"})).column(name).kind == "number"

import pytest

from svmcore import InputError
from svmcore.tables import read_labels, read_table, suggest_label

GOOD = "+1 1:0.5 3:2\n-1 2:1e-1\n"


def test_omitted_values_are_zero_and_the_label_comes_first():
    table = read_table(f"# made by hand\n{GOOD}\n-1\r\n+1 3:4 # last\n".encode())
    assert [column.values.tolist() for column in table.columns[1:]] == [
        [0.5, 0, 0, 0],
        [0, 0.1, 0, 0],
        [2, 0, 0, 4],
    ]
    assert table.row_numbers.tolist() == [2, 3, 5, 6]
    assert read_labels(table, suggest_label(table)).counts == {"-1": 2, "1": 2}


@pytest.mark.parametrize("line", ["1 2:x", "1 3:1 2:1", "cat 1:1", "1 1:nan", "1 1:1e999", "1 2"])
def test_a_bad_line_is_named(line):
    with pytest.raises(InputError, match=f"Line 3 .*{line}"):
        read_table(f"{GOOD}{line}\n{GOOD}".encode())


def test_a_huge_index_is_refused_before_any_column_is_made():
    with pytest.raises(InputError, match="limit is 5,000"):
        read_table(f"{GOOD}1 900000000:1\n".encode())


def test_times_of_day_are_not_index_value_pairs():
    assert read_table(b"1 10:30 a\n2 11:45 b\n").reading.format == "text"

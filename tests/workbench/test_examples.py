import pytest

from svmcore import InputError
from tests.workbench_cases import examples_of, mixed_rows


def test_a_row_counter_stays_out_when_some_rows_have_no_label():
    header, *body = mixed_rows(60)
    body[0][-1] = body[30][-1] = ""
    rows = [["line", *header], *([line, *row] for line, row in enumerate(body, start=1))]
    assert examples_of(rows).roles.ignored["line"].key == "tables.reason.row_number"


def test_a_stray_label_is_left_out_of_a_large_file_and_refused_in_a_small_one():
    rows = mixed_rows(200)
    rows[7][-1] = "ab"
    examples = examples_of(rows)
    assert [examples.classes[code] for code in examples.y] == [r[-1] for r in rows[1:7] + rows[8:]]
    assert any("ab (row 8)" in str(note) for note in examples.receipt)
    with pytest.raises(InputError, match="ab"):
        examples_of(rows[:40])

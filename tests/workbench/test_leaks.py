from svmcore.workbench.leaks import leaks_in
from svmcore.workbench.training import train
from tests.workbench_cases import examples_of, mixed_rows

HEADER, *BODY = mixed_rows(100)


def leaks(rows):
    return [str(note) for note in leaks_in(examples_of(rows))]


def test_the_label_under_another_name_is_pointed_out():
    rows = [["code", *HEADER], *([ord(row[-1]), *row] for row in BODY)]
    assert any(
        "code has one value for each class" in str(n) for n in train(examples_of(rows)).notes
    )
    rows[1][0] = ord("a") + ord("b") - rows[1][0]
    assert not leaks(rows)


def test_copied_rows_are_counted():
    [note] = leaks([HEADER, *BODY, *BODY[:40]])
    assert note.startswith("40 rows repeat")


def test_rows_that_repeat_because_the_columns_are_coarse_are_no_leak():
    assert not leaks([["x", "z", "label"], *([i % 3, i % 5, "ab"[i % 2]] for i in range(200))])

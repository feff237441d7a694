from itertools import cycle

import pytest

from svmcore.workbench.leaks import leaks_in
from svmcore.workbench.training import train
from tests.workbench_cases import examples_of, mixed_rows

HEADER, *BODY = mixed_rows(100)


def leaks(rows):
    return [str(note) for note in leaks_in(examples_of(rows))]


def test_the_label_under_another_name_is_pointed_out():
    rows = [["code", *HEADER], *([ord(row[-1]), *row] for row in BODY)]
    assert any(
        "Each value of code occurs in one class" in str(n) for n in train(examples_of(rows)).notes
    )
    rows[1][0] = ord("a") + ord("b") - rows[1][0]
    assert not leaks(rows)


def test_copied_rows_are_counted():
    [note] = leaks([HEADER, *BODY, *BODY[:40]])
    assert note.startswith("40 rows repeat")


def test_rows_that_repeat_because_the_columns_are_coarse_are_no_leak():
    assert not leaks([["x", "z", "label"], *([i % 3, i % 5, "ab"[i % 2]] for i in range(200))])


@pytest.mark.parametrize(
    ("in_a", "in_b", "warning"),
    [
        (["price", "service"], [""], "blank or zero except in class a"),
        ([0], [3, 12.5, 40], "blank or zero except in class b"),
        (["won", "renewed"], ["lost", "expired"], "Each value of extra occurs in one class"),
        (["price", "service", ""], [""], None),
        ([3, 12.5, 40], [0, 0, 7], None),
        ([1, 2, 3], [4, 5, 6], None),
    ],
)
def test_a_column_that_follows_from_the_outcome_is_pointed_out(in_a, in_b, warning):
    cells = {"a": cycle(in_a), "b": cycle(in_b)}
    body = [*BODY, *[row for row in mixed_rows(20, seed=1)[1:] if row[-1] == "b"]]
    found = leaks([["extra", *HEADER], *([next(cells[row[-1]]), *row] for row in body)])
    assert len(found) == bool(warning)
    assert all(warning in note for note in found)


def test_a_column_that_is_blank_for_one_of_several_classes_is_pointed_out():
    header, *body = mixed_rows(150, classes=3)
    rows = [["" if row[-1] == "c" else place % 7 + 1, *row] for place, row in enumerate(body)]
    [note] = leaks([["renewal", *header], *rows])
    assert "renewal is blank or zero in class c" in note

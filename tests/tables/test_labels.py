import pytest

from svmcore import InputError
from svmcore.tables import check_labels, read_labels, read_table


def labels_of(values):
    text = "x;y\n" + "".join(f"{index};{value}\n" for index, value in enumerate(values))
    return read_labels(read_table(text.encode()), "y")


@pytest.mark.parametrize(
    ("values", "classes"),
    [
        (["10", "9"], ("9", "10")),
        (["fail", "approve"], ("approve", "fail")),
        (["+1", "-1", "1.000e+00", "−1"], ("-1", "1")),
        (["1,0", "0,5"], ("0.5", "1")),
        (["4G", "3G"], ("3G", "4G")),
        (["10", "9", "9.0", "10", "other"], ("9", "10", "other")),
        (["10", "9", "other", "unsure"], ("9", "10", "other", "unsure")),
    ],
)
def test_classes_are_spelled_plainly_and_numbers_are_ordered_as_numbers(values, classes):
    assert labels_of(values * 2).classes == classes


def test_rows_without_a_label_are_named():
    labels = labels_of(["a", "", "b", "?", "a", "b"])
    assert labels.codes.tolist() == [0, -1, 1, -1, 0, 1]
    assert labels.receipt[0].plain() == "Left out because y is missing: rows 3, 5."


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("aaaa", "column y has only one class, a"),
        ("aaaaaab", "only one row: b"),
        (range(100, 800, 100), "y looks like a measurement or an id"),
        ([round(0.37 * i % 9, 1) for i in range(120)], "measurement"),
        (list(range(101)) * 2, "101 classes, and the limit is 100"),
        (["?", "?"], "is empty"),
    ],
)
def test_labels_that_cannot_be_learnt_are_refused(values, cause):
    with pytest.raises(InputError, match=cause):
        check_labels(labels_of(values))


def test_small_classes_pass_and_a_test_file_may_have_one_class():
    labels = labels_of("aaaabbb")
    check_labels(labels)
    assert labels.counts == {"a": 4, "b": 3}
    assert labels_of("aaaa").counts == {"a": 4}

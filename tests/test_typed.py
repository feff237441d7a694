import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmcore import InputError, limits
from svmcore.typed import last_place, parse_number, parse_points, split_fields


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3", "3"),
        (" -0.25 ", "-1/4"),
        ("0.1", "1/10"),
        (".5", "1/2"),
        ("2.", "2"),
        ("+2 / 3", "2/3"),
        ("1/-4", "-1/4"),
        ("1.5/2", "3/4"),
        ("1E-3", "1/1000"),
        ("−5/3", "-5/3"),
        ("－１２．５", "-25/2"),
        ("１／３", "1/3"),
        ("0。5", "1/2"),
        ("—1÷4", "-1/4"),
        ("——2", "-2"),
    ],
)
def test_numbers_are_read_exactly(text, value):
    assert parse_number(text) == Fraction(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing"),
        ("1/0", "zero"),
        ("1e999999999", "exponent"),
        ("1/1e-31", "exponent"),
        ("1e30/1e-30", "exponent"),
        ("9" * 41, "too long"),
        *[(text, "not a number") for text in ["nan", "inf", "1+1", "2**3", "1_000", "2²", "1½"]],
        ("__import__('os')", "not a number"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(text)


@pytest.mark.parametrize(
    "text",
    [
        "3, 1/2, +1\n-1, 0.25, -1",
        "x1\tx2\tlabel\r\n3\t0.5\t1\r\n-1\t0.25\t0\r\n",
        "(3, 1 / 2) +\n\n(-1, .25) -  # the other class",
        "（３，１／２），＋１\n（－１，0.25），−1",
        "x1=（3，0。5），y1=+ 1\nx₂＝（- 1，1÷4），y₂＝——1",
        "（3，0.5）：正例\n(-1, 0.25)^T 负",
        "3;0.5;1.0\n-1;0.25;-1.0",
        "3 0.5 1\n-1   0.25 -1,",
    ],
)
def test_every_usual_spelling_gives_the_same_points(text):
    assert parse_points(text) == ([(3, Fraction(1, 2)), (-1, Fraction(1, 4))], [1, -1])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1, 1", "Expected 2"),
        ("1, 1, 2", "label"),
        ("1, , 1", "missing"),
        ("1 + 2, 1", "Expected 2"),
        ("1, a, 1", "not a number"),
        ("1,5\t2,5\t1", "not a number"),
    ],
)
def test_an_error_names_its_line(line, cause):
    with pytest.raises(InputError, match=f"Line 3: .*{cause}") as caught:
        parse_points(f"0, 0, -1\n\n{line}")
    assert caught.value.message.plain("zh").startswith("第 3 行")


def test_the_number_of_coordinates_can_be_required():
    assert parse_points("7, -1") == ([(7,)], [-1])
    with pytest.raises(InputError, match="Line 1: Expected 2"):
        parse_points("7, -1", coordinates=2)


def test_no_text_is_no_points_and_too_many_are_refused():
    assert parse_points(" \n") == ([], [])
    with pytest.raises(InputError, match="at most"):
        parse_points("1, 1\n" * (limits.LESSON_POINTS + 1))


def test_a_list_splits_with_or_without_brackets():
    assert split_fields("(1/2, -3)") == split_fields("1 / 2  -3") == ["1/2", "-3"]


@given(st.fractions(-1000, 1000, max_denominator=10**6))
def test_a_fraction_survives_being_written(value):
    assert parse_number(str(value)) == value


def test_random_text_is_read_or_refused_and_nothing_else():
    chance = random.Random(0)
    pieces = [*"0123456789+-./,;e \t\n()#x−，１²\x00٣", "1, ", "-1\n", "e30"]
    read = 0
    for _ in range(5000):
        try:
            rows, labels = parse_points("".join(chance.choices(pieces, k=chance.randint(1, 9))))
        except InputError as error:
            assert error.message.markdown("zh")
        else:
            read += bool(rows)
            assert len(rows) == len(labels)
            assert set(labels) <= {1, -1}
    assert read > 10


@pytest.mark.parametrize(
    ("text", "unit"), [("0.33", "0.01"), ("－1.50e3", "10"), ("3", "0"), ("1.5/2", "0")]
)
def test_only_a_decimal_has_a_last_place(text, unit):
    assert last_place(text) == Fraction(unit)

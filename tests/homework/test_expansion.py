import pytest

from svmcore.homework.expansion import decision_function
from tests.homework.exercises import LOPSIDED, textbook, typed
from tests.homework.reading import value_of


@pytest.mark.parametrize(
    ("name", "f"),
    [
        ("xor", "x_{1}x_{2}"),
        (
            "seven_points",
            r"\tfrac{8}{9}x_{1}^{2} + \tfrac{2}{3}x_{2}^{2} - \tfrac{16}{9}x_{1} - \tfrac{5}{3}",
        ),
    ],
)
def test_a_polynomial_model_is_multiplied_out(name, f):
    assert " ".join(decision_function(textbook(name))) == f


def test_the_printed_polynomial_gives_each_point_its_margin():
    answer = typed(LOPSIDED, kernel="poly", gamma="1/2", coef0="2", degree=3)
    f, exercise = " ".join(decision_function(answer)), answer.exercise
    assert list(exercise.y * [value_of(f, x=x) for x in exercise.rows]) == list(answer.margins)

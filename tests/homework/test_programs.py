import pytest

from svmcore.homework import programs
from svmcore.homework.document import Formula
from tests.homework.exercises import LOPSIDED, textbook, typed
from tests.homework.reading import sides_of, value_of

SOFT = typed(LOPSIDED, C="1/2")


def formulas(blocks):
    return [block.tex for block in blocks if isinstance(block, Formula)]


@pytest.mark.parametrize("answer", [textbook("five_points"), textbook("xor"), SOFT])
def test_the_printed_dual_reaches_the_primal_optimum(answer):
    _, objective = formulas(programs.dual(answer.exercise))[-1].split("=")
    assert value_of(objective, alpha=answer.alpha) == answer.objective


def test_the_printed_primal_charges_C_and_is_tight_at_the_support_vectors():
    program, constraints = formulas(programs.primal(SOFT.exercise))
    assert r"+ \tfrac{1}{2}\sum_i \xi_i" in program
    spare = [
        value_of(left, w=SOFT.w, b=SOFT.b) - value_of(right, xi=SOFT.slack)
        for left, right in sides_of(constraints, r"\ge")
    ]
    assert spare == [max(0, margin - 1) for margin in SOFT.margins]


@pytest.mark.parametrize(
    ("settings", "kernel"),
    [
        ({"kernel": "rbf", "gamma": "1/2"}, r"\exp\left(- \tfrac{1}{2}\lVert x - z\rVert^2\right)"),
        (
            {"kernel": "poly", "gamma": "2", "coef0": "5", "degree": 3},
            r"(2\,x \cdot z + 5\right)^{3}",
        ),
    ],
)
def test_the_question_states_its_kernel(settings, kernel):
    assert kernel in programs.task(typed(LOPSIDED, **settings).exercise).plain()

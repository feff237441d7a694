import math

import numpy as np
import pytest

from svmcore import RBF, Linear, Polynomial, Problem, enclosing_ball, solve
from svmcore.capacity.leave_one_out import can_leave_one_out, leave_one_out_errors
from tests.exact_cases import problem_named


@pytest.mark.parametrize(
    ("kernel", "C"), [(Linear(), 0.01), (Linear(), 1), (Polynomial(2), 10), (RBF(1), math.inf)]
)
def test_it_equals_refitting_for_every_point(kernel, C):
    chance = np.random.default_rng(3)
    y = np.resize([1, -1], 24)
    X = chance.normal(size=(24, 2)) + 0.6 * y[:, None]
    refits = [solve(Problem(np.delete(X, i, 0), np.delete(y, i), kernel, C)) for i in range(24)]
    wrong = [y[i] * refit.decision(X[[i]])[0] <= 0 for i, refit in enumerate(refits)]
    assert any(wrong)
    assert leave_one_out_errors(solve(Problem(X, y, kernel, C))).tolist() == wrong


def test_the_tetrahedron_makes_more_errors_than_its_ratio():
    solution = solve(problem_named("tetrahedron"))
    assert (enclosing_ball(solution.problem.X).radius / solution.margin) ** 2 == pytest.approx(3)
    assert leave_one_out_errors(solution).sum() == 4


def test_a_class_of_one_cannot_be_left_out():
    assert not can_leave_one_out(problem_named("on_margin_zero_alpha"))
    assert can_leave_one_out(problem_named("textbook_four"))

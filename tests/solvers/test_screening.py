import math

import numpy as np
import pytest

from svmcore import InputError, Linear, NotSeparable, Paraboloid, Polynomial, Problem, solve
from svmcore.solution import Route
from tests.audit import audited_gap, overlapping


def assert_exact(problem):
    solution = solve(problem)
    assert solution.route is Route.INTERIOR_POINT
    assert solution.kkt.worst < 1e-6
    assert abs(solution.duality_gap) < 1e-6 * solution.objective
    return solution


@pytest.mark.parametrize("kernel", [Linear(), Paraboloid(), Polynomial(2)])
@pytest.mark.parametrize("C", [1e-3, 1, 1e4])
def test_it_agrees_with_cvxpy(kernel, C):
    weights = np.random.default_rng(0).uniform(0.2, 3, 2500)
    problem = Problem(*overlapping(2500, 3), kernel, C, weights)
    solution, exact = assert_exact(problem), solve(problem, "primal")
    assert list(solution.support) == list(exact.support)
    assert solution.decision(problem.X) == pytest.approx(exact.decision(problem.X), abs=1e-6)
    assert audited_gap(problem, solution.alpha) < 1e-4


def test_several_levels_of_sampling_on_sorted_rows():
    X, y = overlapping(60_000, 8)
    order = np.argsort(y)
    assert_exact(Problem(X[order], y[order], C=1.0))


def test_unscaled_distant_and_repeated_columns():
    X, y = overlapping(5000, 3)
    assert_exact(Problem(X[:, [0, 1, 2, 2]] * [1, 1e5, 1e-2, 1e-2] + [0, 0, 1e4, 7], y, C=100.0))


def test_a_huge_constant_column_changes_nothing():
    X, y = overlapping(5000, 3)
    padded = assert_exact(Problem(np.column_stack([X, np.full(5000, 1e40 / 3)]), y, C=1.0))
    assert padded.w == pytest.approx([*solve(Problem(X, y, C=1.0)).w, 0])


def test_few_distinct_rows():
    X, y = overlapping(8000, 3)
    assert_exact(Problem(X.round(), y, C=1.0))


@pytest.mark.parametrize("rare", [1, 400])
def test_a_rare_class_that_no_line_helps_gives_w_zero(rare):
    X, _ = overlapping(8000, 3)
    X[:rare] /= 4
    solution = assert_exact(Problem(X, np.where(np.arange(8000) < rare, 1, -1), C=1.0))
    assert solution.margin == math.inf and solution.b == pytest.approx(-1)


def test_without_a_free_row_b_is_the_middle_of_its_range():
    X, _ = overlapping(4000)
    solution = assert_exact(Problem(X, np.where(X[:, 0] > np.median(X[:, 0]), 1, -1), C=1e-6))
    low, high = solution.b_interval
    assert high - low > 1 and solution.b == pytest.approx((low + high) / 2)


def test_a_hard_margin():
    X, _ = overlapping(30_000, 10)
    assert len(assert_exact(Problem(X, np.sign(X.sum(axis=1)))).support) == 11


def test_one_stray_row_makes_a_hard_margin_impossible():
    X, _ = overlapping(30_000, 3)
    X[12_345] = 0.5
    y = np.sign(X.sum(axis=1))
    y[12_345] = -1
    with pytest.raises(NotSeparable) as raised:
        solve(Problem(X, y))
    witness = raised.value.witness
    assert 12_345 in witness.rows
    for label in 1, -1:
        mean = (witness.weights * (y[witness.rows] == label)) @ X[witness.rows]
        assert mean == pytest.approx(witness.point)


@pytest.mark.parametrize("C", [1.0, math.inf])
def test_overflow_names_the_cure(C):
    X, y = overlapping(3000)
    with pytest.raises(InputError, match=r"Scale the columns.*degree"):
        solve(Problem(X * 1e100, y, Polynomial(4), C))

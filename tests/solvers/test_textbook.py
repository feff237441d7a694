"""Answers printed in textbooks, and small inputs on which common libraries go wrong."""

import math

import numpy as np
import pytest
from pytest import approx

from svmcore import RBF, NotSeparable, Polynomial, Problem, TooCloseToDecide, solve
from svmcore.solution import Route

pytestmark = pytest.mark.parametrize("method", ["auto", "primal", "dual"])


@pytest.mark.parametrize(
    ("X", "y", "w", "b", "alpha"),
    [
        ([[0, 0], [2, 2], [2, 0], [3, 0]], [-1, -1, 1, 1], [1, -1], -1, [0.5, 0.5, 1, 0]),
        ([[3, 3], [4, 3], [1, 1]], [1, 1, -1], [0.5, 0.5], -2, [0.25, 0, 0.25]),
        ([[1, 2], [2, 3], [3, 3], [2, 1], [3, 2]], [1, 1, 1, -1, -1], [-1, 2], -2,
         [0.5, 0, 2, 0, 2.5]),
    ],
    ids=["Learning From Data 8.2", "Li Hang example 7.1", "Li Hang exercise 7.2"],
)  # fmt: skip
def test_published_line(X, y, w, b, alpha, method):
    solution = solve(Problem(X, y), method)
    assert (solution.w, solution.b, solution.alpha) == (approx(w), approx(b), approx(alpha))
    assert list(solution.support) == list(np.flatnonzero(alpha))
    routes = {"auto": Route.ACTIVE_SET, "primal": Route.PRIMAL, "dual": Route.DUAL}
    assert solution.route == routes[method]


def test_learning_from_data_final_exam(method):
    X = [[1, 0], [0, 1], [0, -1], [-1, 0], [0, 2], [0, -2], [-2, 0]]
    solution = solve(Problem(X, [-1, -1, -1, 1, 1, 1, 1], Polynomial(2)), method)
    assert (solution.b, solution.objective) == (approx(-5 / 3), approx(38 / 27))
    assert solution.on_margin.sum() == 5
    assert not solution.alpha_is_unique


def test_unscaled_columns(method):
    age = [22, 25, 31, 35, 41, 46, 52, 58]
    income = [21000, 83000, 40000, 120000, 30000, 95000, 26000, 140000]
    problem = Problem(np.column_stack([age, income]), [-1, -1, 1, 1, -1, 1, 1, -1], C=100)
    solution = solve(problem, method)
    assert solution.objective == approx(677.716, abs=1e-3)
    assert solution.w == approx([0.065714, 5.714e-6], rel=1e-4)
    assert solution.b == approx(-2.5657, abs=1e-4)


def test_xor_needs_a_kernel(method):
    X, y = [[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1]
    with pytest.raises(NotSeparable, match="convex hulls"):
        solve(Problem(X, y), method)
    solution = solve(Problem(X, y, Polynomial(2)), method)
    assert (solution.alpha, solution.b) == (approx([10 / 3, 2, 8 / 3, 8 / 3]), approx(-1))


def test_equal_rows_are_named(method):
    X, y = [[0, 0], [1, 1], [1, 1], [2, 2]], [-1, -1, 1, 1]
    with pytest.raises(NotSeparable, match="rows 2 and 3") as raised:
        solve(Problem(X, y, RBF()), method)
    assert list(raised.value.witness.rows) == [1, 2]
    soft = solve(Problem(X, y, C=1), method)
    assert (soft.w, soft.b) == (approx([0.5, 0.5]), approx(-1))


def test_high_degree_on_large_numbers(method):
    X = [[1000, 2000], [2000, 1000], [3000, 4000], [4000, 3000]]
    solution = solve(Problem(X, [-1, -1, 1, 1], Polynomial(6), C=1), method)
    assert list(np.sign(solution.decision(X))) == [-1, -1, 1, 1]


@pytest.mark.parametrize(
    "problem",
    [
        Problem(np.linspace(0, 1, 12)[:, None], [1, -1] * 6, RBF(1.0), math.inf),
        Problem([[0, 2.0**-70], [1, 1], [-1, 0], [1, 0], [0, -1]], [1, 1, -1, -1, -1]),
        Problem([[-6e-15, 8e-15], [0.2, 1.4], [-0.8, -0.6], [0.8, 0.6]], [1, 1, -1, -1]),
    ],
    ids=["alternating points", "a gap of 1e-21", "a slanting gap of 1e-14"],
)
@pytest.mark.filterwarnings("ignore:Solution may be inaccurate")
def test_a_gap_beyond_float64_is_never_called_overlap(problem, method):
    with pytest.raises(TooCloseToDecide):
        solve(problem, method)

import math
import tracemalloc

import numpy as np
import pytest
from scipy.optimize import nnls

from svmcore import RBF, InputError, Linear, Paraboloid, Polynomial, enclosing_ball
from tests.exact_cases import cases_with, problem_of


@cases_with("ok", "not separable", "w is zero")
def test_the_radius_matches_exact_arithmetic(case):
    problem = problem_of(case)
    ball = enclosing_ball(problem.X, problem.kernel)
    assert ball.radius**2 == pytest.approx(case["expected"]["R2"], rel=1e-9, abs=0)


def test_the_centre_is_not_the_mean():
    ball = enclosing_ball([[0, 0], [1, 0], [1.5, 0.5], [10, 0]])
    assert ball.centre == pytest.approx([5, 0])
    assert ball.support.tolist() == [0, 3]
    assert ball.distances(np.array([[5.0, 2.0]])) == pytest.approx([2])


@pytest.mark.parametrize("kernel", [Linear(), Paraboloid(), Polynomial(3), RBF(0.1), RBF(3.0)])
def test_the_centre_lies_in_the_hull_of_the_farthest_points(kernel):
    X = np.random.default_rng(0).normal(size=(400, 2))
    ball, K = enclosing_ball(X, kernel), kernel(X, X)
    squared = K.diagonal() - 2 * K @ ball.weights + ball.weights @ K @ ball.weights
    assert ball.weights.min() >= 0
    assert ball.weights.sum() == pytest.approx(1)
    assert squared.max() == pytest.approx(ball.radius**2, rel=1e-9)
    assert squared[ball.support] == pytest.approx(ball.radius**2, rel=1e-8)


def test_points_on_one_circle():
    angles = np.linspace(0, 2 * math.pi, 300, endpoint=False)
    X = 3 * np.column_stack([np.cos(angles), np.sin(angles)])
    ball = enclosing_ball(X)
    assert ball.radius == pytest.approx(3)
    assert nnls(np.vstack([X.T, np.ones(300)]), [*ball.centre, 1])[1] < 1e-9


def test_one_point_has_radius_zero():
    assert enclosing_ball([[3, 4]]).radius == enclosing_ball([[3, 4]] * 99, RBF()).radius == 0


def test_when_every_point_touches_the_radius_is_bracketed():
    ball = enclosing_ball(np.arange(500.0)[:, None], RBF(1e6))
    assert ball.least_radius - 1e-12 <= math.sqrt(1 - 1 / 500) <= ball.radius + 1e-12
    assert ball.radius == pytest.approx(ball.least_radius, rel=1e-4)


def test_many_rows_need_no_kernel_matrix():
    X = np.random.default_rng(1).normal(size=(20_000, 4))
    tracemalloc.start()
    ball = enclosing_ball(X, RBF(0.1))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6
    assert ball.radius == pytest.approx(ball.least_radius, rel=1e-4)


@pytest.mark.parametrize(
    ("X", "kernel", "cause"),
    [
        ([], Linear(), "shape"),
        ([[0, math.nan]], Linear(), "NaN"),
        ([[0, 1]], "sigmoid", "sigmoid"),
        ([[1e200, 0], [0, 0]], Polynomial(3), "large"),
    ],
)
def test_bad_input_is_named(X, kernel, cause):
    with pytest.raises(InputError, match=cause):
        enclosing_ball(X, kernel)

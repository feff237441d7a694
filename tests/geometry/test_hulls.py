import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

from svmcore import Problem, solve
from svmcore.datasets import sample
from svmcore.geometry.hulls import hull, hull_cap, nearest_points


def test_hull_of_a_square_a_segment_and_a_point():
    square = np.array([[0, 0], [1, 0], [0.5, 0.5], [1, 1], [0, 1]])
    assert sorted(hull(square).tolist()) == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert hull(np.array([[0, 1], [0, 3], [0, 2]])).tolist() == [[0, 1], [0, 3]]
    assert hull(np.array([[2, 2]])).tolist() == [[2, 2], [2, 2]]


@pytest.mark.parametrize("cap", [0.9, 0.3, 0.11, 0.1])
def test_reduced_hull_reaches_as_far_as_a_linear_program(cap):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(10, 2))
    corners = hull(X, cap)
    for direction in rng.normal(size=(15, 2)):
        best = linprog(-X @ direction, A_eq=np.ones((1, 10)), b_eq=[1], bounds=(0, cap))
        assert (corners @ direction).max() == approx(-best.fun)


@pytest.mark.parametrize(("name", "C"), [("blobs", np.inf), ("overlap", 0.1)])
def test_no_pair_of_hull_points_is_nearer_than_the_duals(name, C):
    X, y = sample(name)
    solution = solve(Problem(X, y, C=C))
    positive, negative = nearest_points(solution)
    bridge, cap = positive - negative, hull_cap(solution)
    assert (hull(X[y > 0], cap) @ bridge).min() == approx(positive @ bridge)
    assert (hull(X[y < 0], cap) @ bridge).max() == approx(negative @ bridge)

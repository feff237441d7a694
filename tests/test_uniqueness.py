import numpy as np
import pytest

from svmcore import Problem
from svmcore.uniqueness import another_alpha

# Three points a side, on the margins x₂ = ±1. Each side's α add up to ½, and their means agree.
X = np.array([[x, side] for side in (1, -1) for x in (-1.0, 0.5, 3.0)])
Y = X[:, 1]


@pytest.mark.parametrize("C", [0.18, 0.3, np.inf])
def test_the_trade_goes_as_far_as_a_bound_and_changes_nothing_else(C):
    alpha = np.full(6, 1 / 6)
    other = another_alpha(Problem(X, Y, C=C), alpha, on_margin=np.ones(6, bool))
    assert (other * Y) @ X == pytest.approx([0, 1])
    assert other @ Y == pytest.approx(0)
    assert other.min() >= 0 and other.max() <= C
    assert other.min() == 0 or other.max() == pytest.approx(C)


def test_points_that_depend_on_nothing_cannot_trade():
    problem = Problem(X[[0, 2, 4]], Y[[0, 2, 4]])
    assert another_alpha(problem, np.array([5 / 16, 3 / 16, 0.5]), np.ones(3, bool)) is None

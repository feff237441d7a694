import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmcore import (
    InputError,
    Problem,
    count_dichotomies,
    enclosing_ball,
    solve,
    vc_bound,
    vc_dimension,
)
from svmcore.capacity.dichotomies import dichotomies
from svmcore.capacity.dimension import shatter_threshold, simplex_from_the_side


@pytest.mark.parametrize("count", range(2, 10))
def test_the_simplex_attains_each_step_of_the_staircase(count):
    simplex = np.eye(count)
    radius, margin = enclosing_ball(simplex).radius, dichotomies(simplex).shattering_margin
    assert (radius / margin) ** 2 == pytest.approx(float(shatter_threshold(count)))
    assert vc_dimension(radius, margin, math.inf) == count
    assert vc_dimension(radius, margin * 1.000001, math.inf) == count - 1
    assert vc_dimension(radius, margin, count - 1) == count


def test_the_triangle_breaks_the_bound_without_its_ceiling():
    angles = np.radians([90, 210, 330])
    assert count_dichotomies(np.column_stack([np.cos(angles), np.sin(angles)]), 0.75) == 8
    assert vc_dimension(1, 0.75, 2) == vc_bound(1, 0.75, 2) == 3 > 1 / 0.75**2 + 1


@pytest.mark.parametrize(
    ("margin", "exact", "bound"),
    [(1e-300, 3, 3), (0.76, 2, 3), (1, 2, 2), (1.01, 1, 2), (math.inf, 1, 1)],
)
def test_the_unit_disc(margin, exact, bound):
    assert (vc_dimension(1, margin, 2), vc_bound(1, margin, 2)) == (exact, bound)


def test_rounding_does_not_climb_a_step():
    assert vc_bound(1, 1 / math.sqrt(7), math.inf) == 8
    assert vc_bound(np.float32(2), np.int64(1), np.int64(50)) == 5


@given(st.floats(0, 1e200), st.floats(1e-200, 1e200), st.sampled_from([1, 2, 5, 100, math.inf]))
def test_the_bound_is_at_most_one_above_the_exact_value(radius, margin, dimension):
    assert vc_bound(radius, margin, dimension) - vc_dimension(radius, margin, dimension) in (0, 1)


@pytest.mark.parametrize("function", [vc_bound, vc_dimension])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *[((radius, 1, 2), "radius") for radius in (-1, math.inf, math.nan, "1")],
        *[((1, margin, 2), "margin") for margin in (0, -1, math.nan, None)],
        *[((1, 1, dimension), "dimension") for dimension in (0, 2.5, math.nan, "2")],
    ],
)
def test_bad_input_is_named(function, arguments, cause):
    with pytest.raises(InputError, match=cause):
        function(*arguments)


@pytest.mark.parametrize("count", range(2, 8))
def test_the_simplex_from_the_side_keeps_its_true_street(count):
    X, y = simplex_from_the_side(count, radius=3.0)
    assert (3 / solve(Problem(X, y)).margin) ** 2 == pytest.approx(float(shatter_threshold(count)))
    assert np.linalg.norm(X, axis=1).max() <= 3 + 1e-12

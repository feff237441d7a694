import math
from dataclasses import replace

import numpy as np
import pytest

from svmcore import RBF, Linear, Problem, enclosing_ball, solve
from svmcore.capacity import bounds
from svmcore.capacity.leave_one_out import leave_one_out_errors
from tests.audit import overlapping
from tests.exact_cases import problem_named


@pytest.mark.parametrize(
    ("n", "vc", "rademacher", "compression"),
    [(20, 2.167, 7.693, 0.7665), (100, 1.094, 3.441, 0.202), (10_000, 0.139, 0.344, 0.004)],
)
def test_the_added_terms(n, vc, rademacher, compression):
    assert bounds.vc_term(n, 2, 0.05) == pytest.approx(vc, abs=5e-4)
    assert bounds.rademacher_term(n, 4, 0.05) == pytest.approx(rademacher, abs=5e-4)
    assert bounds.compression_term(n, 3, 0.05) == pytest.approx(compression, abs=5e-4)


@pytest.mark.parametrize(
    ("name", "unmet"),
    [
        ("textbook_four", [None, "no_ball", None, None, None]),
        ("huge_C_overlap", [None, "no_ball", "slack", None, "slack"]),
        ("xor_rbf", ["infinite", None, "all_support", None, None]),
    ],
)
def test_a_bound_is_given_only_under_its_conditions(name, unmet):
    solution = solve(problem_named(name))
    found = bounds.error_bounds(solution, 0.05) + bounds.leave_one_out_bounds(solution, 1.0)
    assert [bound.unmet for bound in found] == unmet
    assert [bound.value is None for bound in found] == [cause is not None for cause in unmet]


def test_a_margin_wider_than_the_ball_has_no_rademacher_bound():
    problem = problem_named("xor_rbf")
    solution = solve(Problem(problem.X, problem.y, problem.kernel, C=0.01))
    assert bounds.error_bounds(solution, 0.05)[1].unmet == "outside_ball"


def test_a_plane_that_misses_the_ball_has_no_rademacher_bound():
    solution = solve(problem_named("xor_rbf"))
    planes = [replace(solution, offset=distance / solution.margin) for distance in (0.9, 1.1)]
    assert [bounds.error_bounds(plane, 0.05)[1].unmet for plane in planes] == [None, "outside_ball"]


def test_a_bound_of_one_says_nothing():
    said = [bounds.Bound("vc", value).says_something for value in (0.99, 1.0, None)]
    assert said == [True, False, False]


@pytest.mark.parametrize("seed", range(5))
def test_real_leave_one_out_error_obeys_its_bounds(seed):
    y = np.resize([1, -1], 20)
    X = np.random.default_rng(seed).normal(size=(20, 2)) + y[:, None]
    solution = solve(Problem(X, y, RBF(0.5), math.inf))
    error = leave_one_out_errors(solution).mean()
    for bound in bounds.leave_one_out_bounds(solution, enclosing_ball(X, RBF(0.5)).radius):
        assert error <= bound.value


def values_of(found):
    return {bound.name: bound.value for bound in found}


def test_the_textbook_example_by_hand():
    """Four points, three support vectors, ρ² = 1/2 and R = 2; Cover's count for 8 points is 58."""
    solution = solve(problem_named("textbook_four"))
    assert values_of(bounds.leave_one_out_bounds(solution, 2.0)) == pytest.approx(
        {"support": 3 / 4, "radius_margin": 8}
    )
    found = values_of(bounds.error_bounds(solution, 0.05))
    assert found["vc"] == pytest.approx(math.sqrt(2 * math.log(4 * 58 / 0.05)))
    assert found["compression"] == pytest.approx(math.log(4 * 4 / 0.05))


def test_mistakes_and_violations_are_added_to_the_terms():
    X, y = overlapping(100)
    for kernel, name in (Linear(), "vc"), (RBF(1.0), "rademacher"):
        solution = solve(Problem(X, y, kernel, C=1.0))
        margins = y * solution.decision(X)
        expected = {
            "vc": np.mean(margins <= 0) + bounds.vc_term(100, 2, 0.05),
            "rademacher": np.mean((1 - margins).clip(0, 1))
            + bounds.rademacher_term(100, 1 / solution.margin, 0.05),
        }
        assert values_of(bounds.error_bounds(solution, 0.05))[name] == pytest.approx(expected[name])

import numpy as np
import pytest

from svmcore import RBF, Linear, Polynomial, Problem, solve
from svmcore.solution import Route
from svmcore.solvers.exact import solve_exactly
from svmcore.solvers.head_start import head_start
from tests.audit import overlapping

ROUTES = [
    (Linear(), Route.INTERIOR_POINT),
    (Polynomial(3, 0.5), Route.INTERIOR_POINT),
    (RBF(2.0), Route.SMO_AND_ACTIVE_SET),
]


def finished(problem, estimate):
    steps = []
    return solve_exactly(problem, estimate, on_step=lambda: steps.append(1)), len(steps)


@pytest.mark.parametrize(("kernel", "route"), ROUTES, ids=repr)
def test_a_head_start_saves_most_steps_and_changes_no_answer(kernel, route):
    problem = Problem(*overlapping(300), kernel, 3.0)
    cold, cold_steps = finished(problem, None)
    warm, warm_steps = finished(problem, head_start(problem, lambda: None)[0])
    assert warm_steps < cold_steps / 4
    assert np.array_equal(warm.support, cold.support)
    assert warm.alpha == pytest.approx(cold.alpha, abs=1e-6)
    assert solve(problem).route is route


@pytest.mark.parametrize("C", [1e-12, 1e-3, 1e5])
@pytest.mark.parametrize("kernel", [Linear(), RBF(2.0)], ids=repr)
def test_repeated_points_and_extreme_costs(kernel, C):
    X, y = overlapping(300)
    problem = Problem(X.round(1), y, kernel, C)
    assert solve(problem).objective == pytest.approx(solve_exactly(problem).objective, rel=1e-7)

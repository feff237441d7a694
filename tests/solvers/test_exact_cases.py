import math

import numpy as np
import pytest

from svmcore import InputError, NotSeparable, solve
from tests.exact_cases import cases_with, problem_of

pytestmark = pytest.mark.parametrize("method", ["auto", "primal", "dual"])


def vector(expected):
    return pytest.approx(expected, abs=1e-6 * np.abs(expected).max(), rel=0)


def relative(expected):
    return pytest.approx(expected, rel=1e-6, abs=0)


def of_order_one(expected):
    return pytest.approx(expected, rel=1e-6, abs=1e-6)


@cases_with("ok", "w is zero")
def test_solvable(case, method):
    expected, solution = case["expected"], solve(problem_of(case), method)
    assert solution.objective == relative(expected["objective"])
    assert solution.dual_objective == relative(expected["objective"])
    assert solution.alpha.sum() == relative(expected["alpha_sum"])
    assert solution.margin == relative(expected["rho"] or math.inf)
    assert solution.decision(case["X"]) == of_order_one(expected["decision_values"])
    assert solution.w is None if expected["w"] is None else solution.w == vector(expected["w"])
    assert solution.b_interval == of_order_one(expected["b_interval"])
    assert solution.b == of_order_one(np.mean(expected["b_interval"]))
    assert solution.alpha_is_unique == (expected["alpha"] is not None)
    if solution.alpha_is_unique:
        assert solution.alpha == vector(expected["alpha"])
        assert list(solution.support) == list(np.flatnonzero(expected["alpha"]))


@cases_with("not separable")
def test_not_separable(case, method):
    problem = problem_of(case)
    with pytest.raises(NotSeparable) as raised:
        solve(problem, method)
    witness = raised.value.witness
    assert witness.point == of_order_one(case["expected"]["common_hull_point"])
    for label in (1, -1):
        weights = witness.weights * (problem.y[witness.rows] == label)
        assert weights.min() >= 0
        assert weights.sum() == pytest.approx(1)
        assert weights @ problem.X[witness.rows] == of_order_one(witness.point)


@cases_with("one class", "kernel not PSD")
def test_refused(case, method):
    cause = {"one class": "one class", "kernel not PSD": "not positive semidefinite"}
    with pytest.raises(InputError, match=cause[case["expected"]["status"]]):
        solve(problem_of(case), method)

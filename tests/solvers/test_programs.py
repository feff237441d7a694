"""The cvxpy programs on their own, since the exact finish would mend a mistake in them."""

import math

import numpy as np
import pytest
from pytest import approx

from svmcore import Problem, solve
from svmcore.datasets import sample
from svmcore.solvers.clarabel import estimate_alpha
from svmcore.solvers.programs import dual_qp, primal_qp

pytestmark = pytest.mark.parametrize(
    "problem",
    [Problem(*sample("blobs"), C=math.inf), Problem(*sample("overlap"), C=0.5)],
    ids=["hard", "soft"],
)


def test_primal(problem):
    exact = solve(problem)
    w, b, alpha = primal_qp(problem.X, problem.y, problem.costs)
    assert np.hstack([w, b, alpha]) == approx(np.hstack([exact.w, exact.b, exact.alpha]), abs=1e-4)


def test_dual(problem):
    assert dual_qp(problem.X, problem.y, problem.costs) == approx(solve(problem).alpha, abs=1e-4)


@pytest.mark.parametrize("method", ["primal", "dual"])
def test_scaling_for_the_solver_is_undone(problem, method):
    assert estimate_alpha(problem, method) == approx(solve(problem).alpha, abs=1e-4)

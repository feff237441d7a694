"""Laws that every solution obeys, on seeded random problems."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog
from sklearn.svm import SVC

from svmcore import RBF, Linear, NotSeparable, Paraboloid, Polynomial, Problem, solve

seeds = st.integers(0, 2**32 - 1)
costs = st.sampled_from([0.01, 1.0, 100.0])
kernels = st.sampled_from([Linear(), Paraboloid(), Polynomial(3, 0.5, 1.0), RBF(0.7)])
distance_kernels = st.sampled_from([Linear(), RBF(0.7)])


@st.composite
def clouds(draw, on_grid=False):
    rng = np.random.default_rng(draw(seeds))
    count = draw(st.integers(2, 30))
    y = np.resize([1, -1], count)
    X = rng.normal(size=(count, 2)) + np.outer(y, [draw(st.sampled_from([0.3, 1, 3])), 0])
    return (X.round() if on_grid else X), y


def same(values):
    return approx(values, rel=1e-6, abs=1e-6)


@given(st.one_of(clouds(), clouds(on_grid=True)), kernels, costs)
def test_primal_equals_dual(cloud, kernel, C):
    primal, dual, auto = (solve(Problem(*cloud, kernel, C), m) for m in ("primal", "dual", "auto"))
    assert primal.objective == approx(dual.dual_objective, rel=1e-7)
    assert primal.decision(cloud[0]) == same(dual.decision(cloud[0]))
    assert auto.decision(cloud[0]) == same(dual.decision(cloud[0]))


@given(clouds(), kernels, costs, seeds)
def test_shuffling_shuffles_alpha(cloud, kernel, C, seed):
    X, y = cloud
    order = np.random.default_rng(seed).permutation(len(y))
    before, after = solve(Problem(X, y, kernel, C)), solve(Problem(X[order], y[order], kernel, C))
    assert after.decision(X) == same(before.decision(X))
    if before.alpha_is_unique:
        assert after.alpha == same(before.alpha[order])


@given(clouds(), kernels, costs, st.floats(0, 2 * math.pi))
def test_rotating_turns_the_model_along(cloud, kernel, C, angle):
    X, y = cloud
    turned = X @ [[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]
    expected = solve(Problem(X, y, kernel, C)).decision(X)
    assert solve(Problem(turned, y, kernel, C)).decision(turned) == same(expected)


@given(clouds(), distance_kernels, costs, st.floats(-1e5, 1e5))
def test_shifting_carries_the_model_along(cloud, kernel, C, shift):
    X, y = cloud
    expected = solve(Problem(X, y, kernel, C)).decision(X)
    assert solve(Problem(X + shift, y, kernel, C)).decision(X + shift) == same(expected)


@given(clouds(), costs, st.sampled_from([1e-8, 0.3, 7.0, 1e9]))
def test_rescaling_scales_the_margin(cloud, C, factor):
    X, y = cloud
    before, after = solve(Problem(X, y, C=C)), solve(Problem(factor * X, y, C=C / factor**2))
    assert after.margin == approx(factor * before.margin, rel=1e-6, abs=0)


@given(clouds(), kernels, costs)
def test_agrees_with_scikit_learn(cloud, kernel, C):
    X, y = cloud
    peer = SVC(C=C, kernel=kernel, tol=1e-9).fit(X, y)
    assert solve(Problem(X, y, kernel, C)).decision(X) == approx(
        peer.decision_function(X), rel=2e-3, abs=2e-3
    )


@given(clouds(on_grid=True))
def test_hard_margin_exists_exactly_when_a_linear_program_is_feasible(cloud):
    X, y = cloud
    rows = y[:, None] * np.column_stack([X, np.ones(len(y))])
    if linprog(np.zeros(3), A_ub=-rows, b_ub=-np.ones(len(y)), bounds=(None, None)).success:
        solution = solve(Problem(X, y))
        assert solution.functional_margins.min() == approx(1)
        assert solution.alpha.sum() == approx(solution.margin**-2)
    else:
        with pytest.raises(NotSeparable) as raised:
            solve(Problem(X, y))
        witness = raised.value.witness
        assert (witness.weights * y[witness.rows]) @ X[witness.rows] == same([0, 0])


@given(clouds(), kernels, costs, costs)
def test_a_warm_start_changes_nothing(cloud, kernel, before, C):
    X, y = cloud
    last = solve(Problem(X[::-1], y, kernel, before))
    problem = Problem(X, y, kernel, C)
    assert solve(problem, near=last).decision(X) == same(solve(problem).decision(X))

import math
import pickle
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info

from svmcore import (
    RBF,
    InputError,
    Linear,
    NotConverged,
    NotSeparable,
    Polynomial,
    Problem,
    TooCloseToDecide,
    solve,
)
from svmcore.solution import Route
from svmcore.solvers import decomposition
from svmcore.solvers.decomposition import Decomposition
from svmcore.solvers.large import solution_of
from svmcore.threads import ignore
from tests.audit import audited_gap, overlapping


@given(
    seed=st.integers(0, 1000),
    rows=st.integers(12, 70),
    kernel=st.sampled_from([Linear(), Polynomial(3, 0.5), RBF(0.2), RBF(5.0)]),
    C=st.sampled_from([0.01, 1, 100]),
    on_a_grid=st.booleans(),
)
def test_it_agrees_with_cvxpy_on_small_problems(seed, rows, kernel, C, on_a_grid):
    X, y = overlapping(rows, 3, seed)
    y[:2] = 1, -1
    weights = np.random.default_rng(seed).uniform(0.5, 2, rows)
    problem = Problem(X.round() if on_a_grid else X, y, kernel, C, weights)
    found = solution_of(problem, Decomposition(problem, 1e-7).solve(problem, ignore))
    exact = solve(problem, "dual")
    assert found.dual_objective == pytest.approx(exact.objective, rel=1e-7)
    assert found.decision(problem.X) == pytest.approx(exact.decision(problem.X), abs=1e-4)


@pytest.mark.parametrize(
    ("rows", "columns", "kernel", "C", "tol"),
    [
        (5000, 2, RBF(1.0), 1, 1e-3),
        (5000, 2, RBF(1.0), 1e3, 1e-3),
        (3000, 2, RBF(1.0), 1e4, 1e-3),
        (3000, 2, RBF(1000.0), 100, 1e-3),
        (3000, 2, RBF(1000.0), 1e4, 1e-3),
        (2000, 2, RBF(1.0), 1e6, 1e-3),
        (3000, 2, RBF(1e-4), 1e3, 1e-3),
        (4000, 30, RBF(0.03), 10, 1e-3),
        (3000, 30, RBF(0.03), 10, 1e-8),
        (3000, 8, Polynomial(3, 0.2), 1, 1e-3),
        (600, 400, Linear(), 1, 1e-3),
        (2500, 10, RBF(0.3), math.inf, 1e-3),
    ],
)
def test_tol_holds_in_an_independent_audit(rows, columns, kernel, C, tol):
    problem = Problem(*overlapping(rows, columns), kernel, C)
    solution = solve(problem, tol=tol)
    gap = audited_gap(problem, solution.alpha)
    assert solution.route is Route.SMO
    assert gap < tol
    assert solution.kkt_gap == pytest.approx(gap, abs=tol / 100)
    assert solution.kkt.worst < tol


def test_repeated_rows_whose_rounding_errors_add_up():
    X, y = overlapping(6000)
    problem = Problem(X.round(), y, RBF(0.3), 1e3)
    assert audited_gap(problem, solve(problem).alpha) < 1e-3


def test_a_start_from_a_similar_solution():
    X, y = overlapping(3000)
    problem = Problem(X, y, RBF(1.1), 2.0)
    solution = solve(problem, near=solve(Problem(X, y, RBF(1.0), 1.0)))
    assert audited_gap(problem, solution.alpha) < 1e-3


def test_memory_does_not_grow_with_the_square_of_the_rows():
    problem = Problem(*overlapping(30_000), RBF(1.0), 1.0)
    solve(Problem(*overlapping(3000), RBF(1.0), 1.0))  # compiling takes memory too
    tracemalloc.start()
    solve(problem)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6  # the kernel matrix would take 3,600e6


def test_running_out_of_work_is_an_error_with_the_true_gap(monkeypatch):
    monkeypatch.setattr(decomposition, "_WORK_FOR_ANY_FIT", 1e8)
    monkeypatch.setattr(decomposition, "_MOST_PASSES", 0)
    problem = Problem(*overlapping(8000), RBF(1.0), 100.0)
    with pytest.raises(NotConverged, match="has not converged") as raised:
        solve(problem)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.gap > 1e-3
    assert error.gap == pytest.approx(audited_gap(problem, error.solution.alpha))


def test_an_unscaled_polynomial_is_not_passed_off_as_solved():
    X, y = overlapping(2500, 7)
    with pytest.raises(NotConverged, match="Scale the columns") as raised:
        solve(Problem(np.exp(3 * X), y, Polynomial(2), 1e3))
    assert raised.value.solution.dual_objective > 0  # the way it made is kept


@pytest.mark.parametrize("kernel", [Linear(), RBF(1.0)])
@pytest.mark.parametrize("C", [1e-300, 1e300])
def test_a_C_beyond_float64(kernel, C):
    with pytest.raises(InputError, match="C nearer to 1"):
        solve(Problem(*overlapping(600), kernel, C))


def test_a_tol_beyond_float64_is_not_claimed():
    with pytest.raises(NotConverged):
        solve(Problem(*overlapping(600), RBF(1.0), 100.0), tol=1e-18)


def test_a_hard_margin_on_overlapping_classes_ends():
    X, y = overlapping(3000)
    with pytest.raises((NotConverged, TooCloseToDecide), match="soft margin"):
        solve(Problem(X, y, RBF(0.5)))
    with pytest.raises(NotSeparable, match="convex hulls"):
        solve(Problem(*overlapping(3000, 5), Polynomial(3, 0.2)))
    X[2000], y[2000] = X[10], -y[10]
    with pytest.raises(NotSeparable, match="rows 11 and 2001"):
        solve(Problem(X, y, RBF(0.5)))


def test_overflow_names_the_cure():
    X, y = overlapping(600, 6)
    with pytest.raises(InputError, match=r"Scale the columns.*degree"):
        solve(Problem(X * 1e30, y, Polynomial(6), 1.0))


@pytest.mark.parametrize("tol", [0, -1, 2, math.nan, "small"])
def test_bad_tol(tol):
    with pytest.raises(InputError, match="tol must be"):
        solve(Problem([[0], [1]], [1, -1]), tol=tol)


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.1)])
@pytest.mark.parametrize("rows", [100, 6000])
def test_progress_rises_to_one_and_cancels_by_raising(rows, kernel):
    problem, told = Problem(*overlapping(rows, 10), kernel, 1.0), []
    solve(problem, progress=lambda done: told.append((done, threading.get_ident())))
    fractions, threads = zip(*told, strict=True)
    assert list(fractions) == sorted(fractions) and (fractions[0], fractions[-1]) == (0, 1)
    assert set(threads) == {threading.get_ident()}
    calls = iter(range(5))
    with pytest.raises(StopIteration):
        solve(problem, progress=lambda _: next(calls))


def test_visitors_do_not_change_each_other():
    kernels = [RBF(0.1), Polynomial(2, 0.1), Linear(), RBF(0.1)]
    problems = [Problem(*overlapping(4000, 10), kernel, 1.0) for kernel in kernels]
    alone, settings = [solve(problem).alpha for problem in problems], threadpool_info()

    def watch_settings(done):
        assert done < 0.5 or threadpool_info() == settings

    with ThreadPoolExecutor(4) as visitors:
        together = list(visitors.map(lambda p: solve(p, progress=watch_settings).alpha, problems))
    assert all(map(np.array_equal, alone, together))

import numpy as np
import pytest

from svmcore import RBF, Linear, Paraboloid, Polynomial, Problem, solve
from svmcore.solvers import batch
from svmcore.workbench import pairs
from svmcore.workbench.one_against_one import fit_machines
from tests.audit import audited_gap, blobs

KERNELS = [Linear(), Paraboloid(), Polynomial(2, 0.3), Polynomial(4, 0.2), RBF(0.5)]
CS = [0.01, 0.3, 10.0]
TOL = 1e-6


def assert_each_pair_is_optimal(X, labels, kernel, Cs, weights):
    for C, machine in zip(Cs, fit_machines(X, labels, kernel, Cs, weights, tol=TOL), strict=True):
        assert machine.converged
        scores = machine.pair_scores(X)
        for pair, (a, b) in enumerate(machine.pairs):
            rows = np.isin(labels, [a, b]) & (weights > 0)
            problem = Problem(X[rows], np.where(labels[rows] == b, 1, -1), kernel, C, weights[rows])
            alpha = np.zeros(len(X))
            alpha[machine.support] = np.abs(machine.coefficients(pair))
            assert audited_gap(problem, alpha[rows]) < TOL
            assert scores[rows, pair] == pytest.approx(solve(problem).decision(X[rows]), abs=1e-3)


@pytest.fixture
def solved_alone(monkeypatch):
    """The values of C that were left to the solvers of one problem at a time."""
    left, solve_path = [], pairs.solve_path

    def noting(X, y, kernel, Cs, *rest):
        left.append(list(Cs))
        return solve_path(X, y, kernel, Cs, *rest)

    monkeypatch.setattr(pairs, "solve_path", noting)
    return left


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_small_pairs_are_solved_in_batches(kernel, solved_alone):
    X, labels = blobs(100, 5)
    weights = np.random.default_rng(0).choice([0, 0.5, 1, 2], len(X))
    assert_each_pair_is_optimal(X + 0.5, labels, kernel, CS, weights)
    assert sum(map(len, solved_alone)) <= 3  # of 30


def test_a_batch_hands_on_only_what_it_could_not_finish(solved_alone):
    X, labels = blobs(150, 3, columns=2)
    assert_each_pair_is_optimal(X, labels, Linear(), [0.1, 1e6], np.ones(len(X)))
    assert solved_alone and all(Cs == [1e6] for Cs in solved_alone)


def test_large_and_small_pairs_meet_in_one_machine(monkeypatch, solved_alone):
    monkeypatch.setattr(pairs, "LARGEST_MATRIX", batch.matrix_work(np.array(60), 4))
    X, labels = blobs(150, 10)
    assert_each_pair_is_optimal(X, labels.clip(max=3), RBF(0.5), CS, np.ones(len(X)))
    assert solved_alone == [CS] * 3


def test_points_far_from_zero_keep_their_digits():
    X, labels = blobs(200, 4)
    near, far = (
        next(fit_machines(X + shift, labels, Linear(), [1], tol=TOL)) for shift in (0, 1e7)
    )
    assert far.pair_scores(X + 1e7) == pytest.approx(near.pair_scores(X), abs=1e-4)

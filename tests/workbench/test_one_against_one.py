import math
import threading

import numpy as np
import pytest

from svmcore import RBF, InputError, Linear, NotSeparable, Polynomial, Problem
from svmcore.solvers import decomposition
from svmcore.workbench.one_against_one import fit_machine, fit_machines, predict_along_C
from tests.audit import audited_gap, blobs, overlapping

CS = [0.01, 0.3, 10.0, 300.0, 1e4]


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3, 0.1), RBF(0.01), RBF(1.0)], ids=repr)
def test_every_C_on_a_path_meets_tol(kernel):
    X, y = overlapping(700, 4)
    weights = np.random.default_rng(0).uniform(0.5, 2, len(y))
    for C, machine in zip(CS, fit_machines(X, y > 0, kernel, CS, weights), strict=True):
        alpha = np.zeros(len(y))
        alpha[machine.support] = np.abs(machine.coefficients(0))
        assert machine.converged
        assert audited_gap(Problem(X, y, kernel, C, weights), alpha) < 1e-3


@pytest.mark.parametrize("room", [0, 1 << 30], ids=["tiles", "shared matrix"])
def test_a_path_predicts_as_separate_fits_do(monkeypatch, room):
    monkeypatch.setattr(decomposition, "_LARGEST_MATRIX_BYTES", room)
    X, labels = blobs(4000, 3)
    training, Cs = (X[:3600], labels[:3600], RBF(0.3)), CS[:3]
    for C, trial in zip(Cs, predict_along_C(*training, Cs, X[3600:], tol=1e-6), strict=True):
        assert trial.converged
        assert np.array_equal(
            trial.predicted, fit_machine(*training, C, tol=1e-6).predict(X[3600:])
        )


def test_progress_comes_from_the_calling_thread_and_rises():
    told = []
    machines = fit_machines(
        *blobs(900, 5), RBF(0.3), CS, progress=lambda f: told.append((f, threading.get_ident()))
    )
    assert len(list(machines)) == len(CS)
    fractions, threads = zip(*told, strict=True)
    assert list(fractions) == sorted(fractions) and fractions[-1] == 1 and len(set(fractions)) > 5
    assert set(threads) == {threading.get_ident()}


def test_a_proof_of_overlap_names_rows_of_the_whole_set():
    with pytest.raises(NotSeparable, match="rows 3 and 5") as raised:
        fit_machine([[0], [1], [5], [6], [5]], [0, 0, 1, 1, 2], RBF(1.0), math.inf)
    assert list(raised.value.witness.rows) == [2, 4]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"labels": [0, 0, 0]}, "at least two"),
        ({"labels": [0, 2, 2]}, "numbered 0, 1, 2"),
        ({"labels": [0, 1, 0.5]}, "numbered 0, 1, 2"),
        ({"labels": [0, 1]}, "each of the 3 rows"),
        ({"weights": [1, -1, 1]}, "not negative"),
        ({"weights": [0, 1, 1]}, "weight is above zero"),
        ({"Cs": [2, 1]}, "smallest to the largest"),
        ({"Cs": [0]}, "C must be"),
        ({"kernel": "rbf"}, "not a kernel"),
    ],
)
def test_bad_input(change, cause):
    good = {"X": [[0], [1], [2]], "labels": [0, 1, 1], "kernel": Linear(), "Cs": [1]}
    with pytest.raises(InputError, match=cause):
        next(fit_machines(**good | change))

import json
from dataclasses import replace

import numpy as np
import pytest

from svmcore import RBF, InputError, Linear, Paraboloid, Polynomial
from svmcore.workbench.machine import Machine
from svmcore.workbench.one_against_one import fit_machine
from svmcore.workbench.pair_sums import PairSums
from tests.audit import blobs

X, LABELS = blobs(300, 4)
NEW = np.random.default_rng(1).normal(0, 3, size=(3000, 4))
KERNELS = [Linear(), Paraboloid(), Polynomial(2, 0.3), Polynomial(4, 0.2), RBF(0.5)]


@pytest.fixture(scope="module", params=KERNELS, ids=repr)
def machine(request):
    return fit_machine(X, LABELS, request.param, 1.0)


def test_scores_are_the_sums_that_the_fields_describe(machine):
    coefficients = np.array([machine.coefficients(pair) for pair in range(6)])
    expected = machine.kernel(NEW, X[machine.support]) @ coefficients.T + machine.offsets
    assert machine.pair_scores(NEW) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("float32_first", [False, True])
def test_one_rule_settles_ties(machine, monkeypatch, float32_first):
    monkeypatch.setattr(PairSums, "is_worth_float32", lambda *_: float32_first)
    votes, predicted = machine.votes(machine.pair_scores(NEW)), machine.predict(NEW)
    most = votes.max(axis=1)
    assert ((votes == most[:, None]).sum(axis=1) > 1).any()
    assert np.array_equal(predicted, machine.class_scores(NEW).argmax(axis=1))
    assert np.array_equal(votes[np.arange(len(NEW)), predicted], most)


def test_float32_never_decides_a_close_call(monkeypatch):
    monkeypatch.setattr(PairSums, "is_worth_float32", lambda *_: True)
    machine = fit_machine(X, LABELS % 2, RBF(0.5), 100.0)
    near = NEW[0] + 1e-9 * NEW
    machine = replace(machine, offsets=machine.offsets - machine.pair_scores(NEW[:1])[0])
    expected = machine.pair_scores(near)[:, 0] > 0
    assert 0.3 < expected.mean() < 0.7
    assert np.array_equal(machine.predict(near), expected)


def test_json_gives_the_same_machine(machine):
    rebuilt = Machine.from_dict(json.loads(json.dumps(machine.to_dict(), allow_nan=False)))
    assert rebuilt.kernel == machine.kernel and rebuilt.converged
    assert np.array_equal(rebuilt.pair_scores(NEW), machine.pair_scores(NEW))


@pytest.mark.parametrize("damage", [None, "text", [], [[1, 2], [3]], [float("nan")], {"name": 1}])
def test_damage_is_named(damage):
    saved = fit_machine(X, LABELS, Linear(), 1.0).to_dict()
    for part in saved:
        with pytest.raises(InputError, match=f"damaged: its {part} "):
            Machine.from_dict(saved | {part: damage})


def test_bad_points(machine):
    with pytest.raises(InputError, match="fitted on 4 columns"):
        machine.predict(NEW[:, :3])
    with pytest.raises(InputError, match="NaN in row 1, column 2"):
        machine.predict([[0, np.nan, 0, 0]])


def test_scores_that_overflow_are_refused():
    with pytest.raises(InputError, match="too large"):
        fit_machine(X, LABELS, Polynomial(4, 0.2), 1.0).predict(1e100 * NEW)

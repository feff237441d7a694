"""A solver's claim is never passed on unchecked."""

import numpy as np
import pytest

from svmcore import RBF, Linear, Problem, TooCloseToDecide, solve
from svmcore.datasets import sample
from svmcore.solvers import active_set


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.5)])
def test_a_slightly_wrong_optimum_is_refused(kernel, monkeypatch):
    maximise = active_set.maximise

    def slightly_off(*arguments):
        found = maximise(*arguments)
        return active_set.Optimum(1.0001 * found.c, 1.0001 * found.w)

    monkeypatch.setattr(active_set, "maximise", slightly_off)
    with pytest.raises(TooCloseToDecide):
        solve(Problem(*sample("blobs"), kernel))


def test_a_false_claim_of_overlap_is_refused(monkeypatch):
    monkeypatch.setattr(active_set, "maximise", lambda *_: active_set.Unbounded(np.arange(4)))
    with pytest.raises(TooCloseToDecide):
        solve(Problem(*sample("blobs")))

import math

import numpy as np
import pytest

from svmcore import RBF, InputError, Problem, enclosing_ball, solve
from svmcore.capacity.experiment import (
    REPEATS,
    Setting,
    fresh_samples,
    random_splits,
    run_experiment,
)

MOONS = fresh_samples("moons", 0.15, seed=0)


def test_an_infinite_feature_space_generalises_only_while_the_margin_is_wide():
    wide, thin = run_experiment(MOONS, Setting(), "gamma", [1, 300])
    assert wide.dimension == thin.dimension == math.inf
    assert wide.measures.test_error < 0.1 < thin.measures.test_error
    assert wide.measures.support < 0.5 < thin.measures.support
    for trial in (wide, thin):
        assert trial.measures.leave_one_out <= trial.measures.support


def test_a_trial_is_the_mean_over_its_samples():
    (trial,) = run_experiment(MOONS, Setting(RBF(2.0), n=20), "C", [3])
    ratios = [
        (enclosing_ball(s.X, RBF(2.0)).radius / solve(Problem(s.X, s.y, RBF(2.0), 3)).margin) ** 2
        for s in (MOONS(20, repeat) for repeat in range(REPEATS))
    ]
    assert len(set(ratios)) == REPEATS
    assert trial.measures.ratio == pytest.approx(np.mean(ratios))


def test_degree_and_size_can_be_swept():
    assert [t.dimension for t in run_experiment(MOONS, Setting(n=12), "degree", [1, 3])] == [2, 9]
    few, many = run_experiment(MOONS, Setting(), "n", [10, 80])
    assert many.measures.test_error < few.measures.test_error


def test_progress_rises_to_one_and_can_cancel():
    heard = []
    run_experiment(MOONS, Setting(n=10), "C", [1, 10], heard.append)
    assert heard == sorted(heard)
    assert (heard[0], heard[-1]) == (0, 1)

    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_experiment(MOONS, Setting(), "C", [1], cancel)


def test_own_points_are_split_without_overlap():
    X, y = np.arange(20.0)[:, None], np.array([1] * 4 + [-1] * 16)
    for n in (4, 10, 100):
        split = random_splits(X, y, seed=0)(n, 0)
        assert sorted([*split.X[:, 0], *split.test_X[:, 0]]) == X[:, 0].tolist()
        assert (split.y > 0).sum() >= 2
        assert set(split.test_y) == {1, -1}
    with pytest.raises(InputError, match="at least 4"):
        random_splits(X[1:], y[1:], seed=0)

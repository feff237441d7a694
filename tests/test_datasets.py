import numpy as np
import pytest

from svmcore import Problem, solve
from svmcore.datasets import PRESETS, sample


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("size", [2, 25, 500])
def test_a_preset_is_seeded_and_fits_the_board(name, size):
    X, y = sample(name, size, noise=1.0, seed=3)
    assert X.shape == (size, 2)
    assert set(y) == {1, -1}
    assert np.abs(X).max() < 3
    assert np.array_equal(X, sample(name, size, noise=1.0, seed=3)[0])
    assert not np.array_equal(X, sample(name, size, noise=1.0, seed=4)[0])


@pytest.mark.parametrize("seed", range(5))
def test_blobs_are_separable_at_any_noise(seed):
    assert solve(Problem(*sample("blobs", 200, noise=1.0, seed=seed))).margin > 0.05


def test_the_outlier_pinches_the_street():
    margins = {name: solve(Problem(*sample(name))).margin for name in ("blobs", "outlier")}
    assert margins["outlier"] < margins["blobs"] / 4

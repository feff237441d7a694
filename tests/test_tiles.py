import numpy as np
import pytest

from svmcore import RBF, Linear, Paraboloid, Polynomial, tiles
from svmcore.lanes import aligned
from svmcore.tiles import Tiler

precisions = pytest.mark.parametrize("precision", [np.float32, np.float64])


def matrix_of(tiler, points):
    matrix = aligned(len(points), len(points), points.dtype)
    tiler.fill(matrix, points, np.arange(len(points)))
    return matrix[:, : len(points)]


@precisions
@pytest.mark.parametrize("kernel", [RBF(0.05), RBF(30.0), Polynomial(1), Polynomial(5, 0.1, 0.0)])
@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (7, 2), (66, 9), (131, 70)])
def test_every_value_is_within_the_stated_rounding(kernel, rows, columns, precision):
    X = np.random.default_rng(0).normal(1, 1, size=(rows, columns))
    tiler = Tiler.of(kernel, X)
    points, truth = tiler.points(X, precision), kernel(X, X)
    allowed = tiler.rounding(points) * np.sqrt(np.outer(truth.diagonal(), truth.diagonal()))
    assert allowed.max() <= 1e3 * np.finfo(precision).eps * truth.max()
    assert tiler.diagonal(points) == pytest.approx(truth.diagonal(), rel=1e-5)
    assert (np.abs(matrix_of(tiler, points) - truth) <= allowed).all()
    assert (
        np.abs(tiler.sums(points, np.arange(rows), points, np.eye(rows)) - truth) <= allowed
    ).all()


@pytest.mark.parametrize("kernel", [Linear(), Paraboloid()])
def test_centring_a_linear_kernel_only_shifts_a_balanced_sum(kernel):
    X, c = np.random.default_rng(0).normal(5, 1, size=(40, 3)), np.array([2.0, -0.5, -1.5])
    tiler = Tiler.of(kernel, X)
    points = tiler.points(X, np.float64)
    sums = tiler.sums(points, np.arange(40), points[:3], c[None])[0]
    assert np.ptp(sums - kernel(X, X[:3]) @ c) < 1e-10


def test_distant_data_keep_their_digits():
    X = np.random.default_rng(0).normal(size=(50, 10)) + 1e9
    tiler = Tiler.of(RBF(0.1), X)
    matrix = matrix_of(tiler, tiler.points(X, np.float32))
    assert matrix == pytest.approx(RBF(0.1)(X, X), abs=1e-5)


def test_sums_do_not_depend_on_how_the_rows_are_shared_out(monkeypatch):
    random = np.random.default_rng(0)
    X, weights = random.normal(size=(1000, 12)), random.normal(size=(2, 301))
    tiler, rows = Tiler.of(RBF(0.1), X), random.permutation(1000)[:777]
    points = tiler.points(X, np.float32)
    alone = tiler.sums(points, rows, points[:301], weights)
    monkeypatch.setattr(tiles, "_WORTH_THREADS", 0)
    assert np.array_equal(tiler.sums(points, rows, points[:301], weights), alone)
    assert alone == pytest.approx(weights @ RBF(0.1)(X[:301], X[rows]), abs=1e-4)

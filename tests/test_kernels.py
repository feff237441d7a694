import numpy as np
import pytest
from pytest import approx

from svmcore import RBF, Linear, NotSeparable, Paraboloid, Polynomial, Problem, solve
from svmcore.embedding import embed

X = np.random.default_rng(0).normal(size=(12, 3))


@pytest.mark.parametrize(
    ("kernel", "constant"),
    [(Linear(), 0), (Paraboloid(), 0), (Polynomial(3, 0.5, 0.0), 0), (Polynomial(4, 0.3, 2.0), 16)],
)
def test_the_kernel_is_the_inner_product_of_its_features(kernel, constant):
    features = kernel.features(X)
    assert features.shape[1] == kernel.dimension(3)
    assert features @ features.T + constant == approx(kernel(X, X))


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3), RBF(0.5), Polynomial(20, 0.05)])
def test_an_embedding_keeps_distances_and_fits_the_unit_ball(kernel):
    embedding, gram = embed(X, kernel), kernel(X, X)
    gaps = embedding.scale * (embedding.points[:, None] - embedding.points)
    assert np.square(gaps).sum(axis=2) == approx(
        np.add.outer(*[gram.diagonal()] * 2) - 2 * gram, abs=1e-9
    )
    assert 0.5 <= np.linalg.norm(embedding.points, axis=1).max() <= 1


@pytest.mark.parametrize("degree", [1, 2, 5])
def test_a_polynomial_splits_one_more_point_on_a_line_than_its_degree(degree):
    kernel, line = Polynomial(degree), np.linspace(-1, 1, degree + 2)[:, None]
    signs = np.resize([1, -1], degree + 2)
    assert kernel.separates_any(degree + 1) and not kernel.separates_any(degree + 2)
    assert solve(Problem(line[1:], signs[1:], kernel)).margin > 0
    with pytest.raises(NotSeparable):
        solve(Problem(line, signs, kernel))

from fractions import Fraction

import numpy as np
import pytest

from svmcore import Polynomial
from svmcore.geometry.expansion import Cost, cost_of_inner_product, written_out


@pytest.mark.parametrize("degree", [1, 2, 5])
def test_the_products_add_up_to_the_kernel(degree):
    x, z = pair = np.array([[1.5, -0.4, 2], [0.3, 2.2, -1]])
    expansion = written_out(x, z, degree)
    assert expansion.by_features == expansion.by_kernel
    assert float(expansion.by_kernel) == pytest.approx(Polynomial(degree)(pair, pair)[0, 1])
    for term in expansion.terms:
        assert term.at_x == pytest.approx(np.sqrt(term.weight) * (x**term.powers).prod())
        assert term.at_x * term.at_z == pytest.approx(float(term.product))


def test_the_sum_keeps_its_digits_where_the_terms_cancel():
    expansion = written_out(np.array([1.0, 2]), np.array([-0.5, -0.2501]), 5)
    assert expansion.by_features == Fraction("-0.0002") ** 5


def test_the_cost_counts_the_terms_that_are_written_out():
    terms = written_out(np.ones(4), np.ones(4), 3).terms
    assert cost_of_inner_product(4, 3) == Cost(features=len(terms), by_kernel=6)
    assert cost_of_inner_product(784, 4).features == 788 * 787 * 786 * 785 // 24

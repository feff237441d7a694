import pytest

from svmcore import RBF, Linear, Polynomial, Problem, solve
from svmcore.solution import Route
from tests.audit import overlapping


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), RBF(2.0)])
@pytest.mark.parametrize("C", [1e6, 1e8])
def test_a_large_C_still_goes_through_the_dual_program(kernel, C):
    assert solve(Problem(*overlapping(40), kernel, C), "dual").route is Route.DUAL

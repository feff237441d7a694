import math
from itertools import pairwise

import numpy as np
import pytest

from svmcore import RBF, Linear, NotSeparable, Paraboloid, Polynomial, Problem, solve
from svmcore.lanes import padded
from svmcore.solvers import smo
from svmcore.solvers.replay import model_after, replay
from tests.audit import audited_gap, overlapping


@pytest.mark.parametrize(
    ("kernel", "C"),
    [(Linear(), 1), (Paraboloid(), 1), (Polynomial(2), 0.5), (RBF(1.0), 5), (RBF(3.0), math.inf)],
)
def test_it_ends_at_the_cvxpy_answer(kernel, C):
    X, y = overlapping(24)
    problem = Problem(X + 1, y, kernel, C)
    last, exact = replay(problem, 50_000)[-1], solve(problem, "dual")
    assert last.converged
    assert last.after == pytest.approx(exact.alpha, abs=1e-5)
    assert last.dual_objective == pytest.approx(exact.objective, rel=1e-9)
    assert last.offset == pytest.approx(exact.b, abs=1e-6)
    assert model_after(problem, last).decision(X) == pytest.approx(exact.decision(X), abs=1e-6)


def test_each_step_tells_the_truth():
    problem = Problem(*overlapping(30), RBF(0.5), 1.0)
    steps = replay(problem, 40)
    assert len(steps) == 40
    assert {step.clipped for step in steps} == {True, False}
    for earlier, later in pairwise(steps):
        assert np.array_equal(later.before, earlier.after)
        assert later.dual_objective > earlier.dual_objective
    for step in steps:
        pair = [step.i, step.j]
        assert set(np.flatnonzero(step.after != step.before)) == set(pair)
        assert ((step.after - step.before) * problem.y)[pair] == pytest.approx(
            [step.step, -step.step]
        )
        assert (step.after[pair] == pytest.approx(step.unclipped_pair)) != step.clipped
        assert step.gap == pytest.approx(audited_gap(problem, step.after))
        assert step.dual_objective == pytest.approx(model_after(problem, step).dual_objective)


def test_the_compiled_solver_takes_the_same_steps():
    problem = Problem(*overlapping(70), RBF(0.5), 1.0)
    K = np.zeros((70, padded(70)))
    K[:, :70] = problem.kernel.varying_part(problem.X, problem.X)
    c, work_of_ten_steps = np.zeros(70), 9.5 * smo.step_cost(K, 70)
    smo.optimise(K, problem.y.copy(), c, problem.box, 1e-9, work_of_ten_steps)
    assert np.abs(c) == pytest.approx(replay(problem, 10)[-1].after, abs=1e-12)


def test_a_hard_margin_on_overlapping_points_never_converges():
    xor = Problem([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1])
    steps = replay(xor, 100)
    assert len(steps) == 100 and steps[-1].gap > 1


def test_equal_rows_with_opposite_labels():
    X, y = [[1.0, 1.0], [1.0, 1.0]], [1, -1]
    (step,) = replay(Problem(X, y, C=2.0), 10)
    assert step.unclipped == math.inf and list(step.after) == [2, 2]
    with pytest.raises(NotSeparable):
        replay(Problem(X, y), 10)
